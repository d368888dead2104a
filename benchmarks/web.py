"""What looking up terms adds when a fifth of the animal articles are the corpus, and a local wiki holds the rest.

python -m benchmarks.web DATA [--seed N] [--set animals]
"""

import argparse
import random
import re
import tempfile
import time
from functools import partial
from itertools import cycle, product
from pathlib import Path

from benchmarks.local_wiki import local_wiki
from benchmarks.scorers import row, score
from benchmarks.wiki_pages import read_articles, title, wikitext
from curation.formats.proposals import proposed_vocabulary
from curation.formats.tables import edge_table
from pipeline.corpus.corpus import Corpus, analyse_corpus
from pipeline.corpus.documents import Document, in_run_order
from pipeline.corpus.readers.term_lists import read_term_list
from pipeline.learning import learn
from pipeline.progress import silent
from pipeline.proposal import Method, Proposal, Settings, Terminology
from pipeline.start import begin
from pipeline.web.connection import Connection
from pipeline.web.lookup import look_up
from pipeline.web.wiki import Wiki

MEASURES = ("coverage", "ancestor_f1", "edge_f1", "precision")


def scored(folder: Path, proposal: Proposal, corpus: Corpus) -> list[str]:
    vocabulary = proposed_vocabulary(proposal, Settings.relation, corpus.documents, "")
    with tempfile.TemporaryDirectory() as scratch:
        (output := Path(scratch, "out.tsv")).write_bytes(edge_table(vocabulary))
        found = score(folder.parent.parent, "score_taxonomy.py", folder, output)
    return [f"{found[name]:.3f}" for name in MEASURES]


def compare(folder: Path, corpus: Corpus, given: Terminology, api: str) -> None:
    row("Terms", "Method", "Look-up", *MEASURES, "Pages", "Requests", "Seconds")
    terminologies = {"given": given, "extracted": Terminology(roots=given.roots)}
    for name, method, is_on in product(terminologies, (Method.COMBINED, Method.ONTOLEARN), (False, True)):
        connection, started = Connection(api), time.perf_counter()
        looking = partial(look_up, Wiki(connection), set()) if is_on else None
        proposal = learn(corpus, terminologies[name], Settings(method), look_up=looking)
        if proposal.warning:
            raise SystemExit(proposal.warning)
        costs = len(proposal.pages), connection.requests, round(time.perf_counter() - started)
        row(name, method, "with" if is_on else "without", *scored(folder, proposal, corpus), *costs)


def wrong_senses(corpus: Corpus, given: Terminology, others: list[Document]) -> None:
    """Articles on other subjects, each renamed throughout after one of the terms. None ought to get in."""
    pages = {
        term: re.sub(re.escape(title(article).partition(" (")[0]), term.capitalize(), wikitext(article), flags=re.I)
        for article, term in zip(others, cycle(term for term in given.given if term not in given.roots))
    }
    with local_wiki(pages) as api:
        found = look_up(Wiki(Connection(api)), set(), begin(corpus, given, Settings()), Settings(), silent)
    print(f"Pages on other subjects let in: {len(found.corpus.documents) - len(corpus.documents)} of {len(pages)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--set", default="animals", choices=["animals", "food"])
    options = parser.parse_args()
    folder = options.data / "taxonomy" / options.set
    terms, roots = (tuple(read_term_list(name, (folder / name).read_bytes())) for name in ("terms.txt", "roots.txt"))
    given, articles = Terminology(terms, roots, only_given=True), read_articles(folder / "corpus.zip")
    random.Random(options.seed).shuffle(articles)
    own, rest = articles[: len(articles) // 5], articles[len(articles) // 5 :]
    print(f"{len(own)} articles in the corpus, {len(rest)} in the wiki")
    corpus = analyse_corpus(in_run_order(own))
    with local_wiki({title(each): wikitext(each) for each in rest}) as api:
        compare(folder, corpus, given, api)
    # Some of those articles are on drinks, which are no wrong sense of a food.
    if options.set == "animals":
        wrong_senses(corpus, given, read_articles(options.data / "term-roles" / "corpus.zip"))


if __name__ == "__main__":
    main()
