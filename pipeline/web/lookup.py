"""Looking up the terms, then their new hypernyms, round by round (Velardi, Faralli and Navigli 2013, section 3.2)."""

from collections.abc import Set
from dataclasses import replace
from itertools import islice

from pipeline.ontolearn.method import harvest_from
from pipeline.progress import Progress, Stage
from pipeline.proposal import Count, Method, Origin, Relation, Settings
from pipeline.start import Start
from pipeline.terms.selection import Named, label_at
from pipeline.web.search import Search
from pipeline.web.senses import Domain
from pipeline.web.wiki import Wiki

MOST_TERMS = 5000
_TERMS_AT_ONCE = 200


def look_up(wiki: Wiki, withdrawn: Set[str], start: Start, settings: Settings, progress: Progress) -> Start:
    """`start` with the leads that fit the domain as reference documents. `withdrawn` are names of pages."""
    progress(Stage.WEB, 0)
    search = Search(wiki, withdrawn, start, Domain(start, settings.domain_threshold))
    pending = {key: named for key, named in start.terms.items() if key not in start.roots}
    asked: dict[str, Named] = {}
    rounds, widened = 0, start
    while pending and rounds < _rounds(start, settings) and len(asked) < MOST_TERMS:
        rounds += 1
        while pending and (some := dict(islice(pending.items(), min(_TERMS_AT_ONCE, MOST_TERMS - len(asked))))):
            progress(Stage.WEB, len(asked) / (len(asked) + len(pending)))
            search.add({key: named.label for key, named in some.items()})
            asked |= some
            pending = {key: named for key, named in pending.items() if key not in some}
        widened = search.widened()
        pending |= {key: each for key, each in _hypernyms(widened, settings).items() if key not in asked}
    new = {key: named for key, named in asked.items() if key not in start.terms}
    counts = [
        Count(Stage.WEB, "terms looked up", len(asked) - len(new)),
        Count(Stage.WEB, "new broader terms looked up", len(new)),
        Count(Stage.WEB, "pages used", len(search.used)),
        Count(Stage.WEB, "pages left out as off the subject", len(search.seen - search.used.keys())),
        Count(Stage.WEB, "rounds", rounds),
    ]
    return replace(
        widened,
        counts=[*start.counts, *counts],
        defined_hypernyms={key: named for key, named in new.items() if key in search.defined},
        warning=_warning(wiki, bool(search.used), len(pending) if len(asked) >= MOST_TERMS else 0),
    )


def _rounds(start: Start, settings: Settings) -> int:
    """A run that can take no new concept has no use for new hypernyms, so they need not leave the machine."""
    is_closed = settings.method is not Method.ONTOLEARN and start.terminology.only_given and start.roots
    return 1 if is_closed or settings.relation is not Relation.IS_A else settings.iterations


def _hypernyms(start: Start, settings: Settings) -> dict[str, Named]:
    found, upper = harvest_from(start, settings)
    return {
        key: Named(label_at(*place, key, start.extraction), Origin.HYPERNYM)
        for key, place in found.first_seen.items()
        if key in found.graph and key not in upper and key not in start.terms and key not in start.terminology.unwanted
    }


def _warning(wiki: Wiki, has_pages: bool, left_out: int) -> str:
    if wiki.trouble:
        what = "only the pages that it already had" if has_pages else "no definitions from the Web"
        return f"{wiki.trouble}, so this run used {what}. Learn again later for the rest."
    return f"A run looks up {MOST_TERMS:,} terms at most, which left out {left_out:,}." if left_out else ""
