"""Making a study: drawing its sample, and dealing the items out to its annotators."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from curation.actions.bulk import Row, batches, insert
from curation.actions.history import change_set
from curation.models import (
    Draw,
    Evidence,
    Item,
    Judgment,
    Panelist,
    Phase,
    Pivot,
    Project,
    Run,
    Statement,
    Strata,
    Study,
    User,
    Verb,
)
from curation.models.studies import Kind
from curation.permissions import Actor, Permission, is_blind, require
from curation.queries.entailment import learned_pivots
from curation.queries.populations import Member, Pair, Population, edges_of, quotations, templates_of
from curation.queries.runs import finished_runs
from pipeline.corpus.documents import Credit
from pipeline.corpus.readers.characters import one_line
from pipeline.errors import UserError
from pipeline.evaluation.sampling import draw, shuffled


@dataclass(frozen=True)
class Design:
    """`size` edges are drawn from each run, or else that many templates from each of `pivots`."""

    title: str
    runs: Sequence[Run]
    annotators: Sequence[User]
    size: int
    judges_per_item: int
    seed: int
    strata: str = Strata.NONE
    pilot_size: int = 0
    shows_quotations: bool = True
    guidelines: str = ""
    pivots: Sequence[Pivot] = ()


def create_study(project: Project, design: Design, *, actor: Actor) -> Study:
    require(actor, project, Permission.MANAGE)
    _check(project, design)
    populations = _populations(project, design)
    pilot = shuffled({pair for each in populations for pair in each.members}, design.seed, "pilot")
    pilot = pilot[: design.pilot_size]
    samples = {each: _sample(each, set(pilot), design) for each in populations}
    # Shuffled again, so that not even the items' numbers tell which run or stratum they came from.
    main = shuffled({pair for sample in samples.values() for pair in sample}, design.seed, "items")
    if not main:
        raise UserError(f"Those verbs have no templates to sample{' once the pilot is taken out' if pilot else ''}.")

    study = project.studies.create(
        title=one_line(design.title),
        kind=Kind.TEMPLATES if design.pivots else Kind.EDGES,
        guidelines=design.guidelines,
        seed=design.seed,
        strata=design.strata,
        judges_per_item=design.judges_per_item,
        shows_quotations=design.shows_quotations,
    )
    try:
        pilot_items, items = (_write_items(study, pairs, populations, pairs is pilot) for pairs in (pilot, main))
        for population, sample in samples.items():
            _write_source(study, population, {pair: items[pair] for pair in sample})
        panel = _write_panel(study, design)
        for batch in batches(_assignments(design, panel, list(pilot_items.values()), list(items.values())), 2000):
            insert(Judgment, batch)
        with change_set(project, actor, Verb.STUDY, Permission.MANAGE) as changes:
            changes.update(study, phase=Phase.PILOT if pilot else Phase.OPEN)
            changes.describe(f"started the study “{study.title}”")
    except BaseException:
        study.delete()
        raise
    return study


def _check(project: Project, design: Design) -> None:
    if design.pivots:
        if design.runs or design.strata != Strata.NONE:
            raise UserError("A study of templates takes no runs and no strata.")
        if set(design.pivots) - set(learned_pivots(project)):
            raise UserError("Choose verbs whose templates are on show: finished, and not learned again since.")
    elif not design.runs or set(design.runs) - set(finished_runs(project)):
        raise UserError("Choose at least one of this project's finished runs.")
    if project.memberships.filter(user__in=design.annotators).count() != len(design.annotators):
        raise UserError("Every annotator must be a member of the project.")
    if not 1 <= design.judges_per_item <= len(design.annotators):
        noun = "template" if design.pivots else "edge"
        raise UserError(
            f"Each {noun} is to have {design.judges_per_item} judges, so choose at least as many annotators."
        )


def _populations(project: Project, design: Design) -> list[Population]:
    if design.pivots:
        return [templates_of(pivot) for pivot in sorted(set(design.pivots), key=lambda pivot: pivot.wording)]
    keys = dict(project.terms.values_list("pk", "key"))
    return [edges_of(run, keys, design.strata) for run in sorted(design.runs, key=lambda run: run.number)]


def _sample(population: Population, pilot: set[Pair], design: Design) -> list[Pair]:
    """A verb with no templates has an empty sample, which counts in the mean yield."""
    strata = {pair: member.stratum for pair, member in population.members.items() if pair not in pilot}
    if population.run and not strata:
        once = " once the pilot is taken out" if population.members else ""
        raise UserError(f"{population.name} has no edges to sample{once}.")
    if design.size < len(set(strata.values())):
        raise UserError(f"The sample is too small to have an edge from each of {population.name.lower()}'s strata.")
    return draw(strata, design.size, design.seed)


def _write_items(study: Study, pairs: list[Pair], populations: list[Population], is_pilot: bool) -> dict[Pair, int]:
    ids: dict[Pair, int] = {}
    runs = [each.run for each in populations if each.run]
    for batch in batches(pairs):
        members = [next(each.members[pair] for each in populations if pair in each.members) for pair in batch]
        texts = _credited_quotations(runs, members) if study.shows_quotations else [""] * len(members)
        rows = [
            Item(
                study=study,
                is_pilot=is_pilot,
                number=number,
                child=member.child,
                parent=member.parent,
                edge_id=member.edge_id,
                template_id=member.template_id,
                quotation=quotation,
            )
            for number, (member, quotation) in enumerate(zip(members, texts, strict=True), start=len(ids))
        ]
        ids.update(zip(batch, (row.pk for row in Item.objects.bulk_create(rows)), strict=True))
    return ids


def _credited_quotations(runs: list[Run], members: list[Member]) -> list[str]:
    """A wiki's licence holds on a card too."""
    sentences: list[QuerySet] = [
        Evidence.objects.filter(run__in=runs, child__in=[each.terms[0] for each in members]),
        Statement.objects.filter(finding__template__in=[each.template_id for each in members], position=0),
    ]
    credits = {
        text: Credit(**credit)
        for rows in sentences
        for text, credit in rows.exclude(document__page=None)
        .order_by("-pk")
        .values_list("quotation", "document__page__credit")
    }
    return [credits[text].after(text) if text in credits else text for text in quotations(runs, members)]


def _write_source(study: Study, population: Population, items: dict[Pair, int]) -> None:
    sizes = Counter(member.stratum for member in population.members.values())
    source = study.sources.create(run=population.run, name=population.name, sizes=sizes)
    drawn = ((item, population.members[pair]) for pair, item in items.items())
    for batch in batches(drawn):
        Draw.objects.bulk_create(
            Draw(
                source=source,
                item_id=item,
                stratum=member.stratum,
                depth=member.depth,
                confidence=member.confidence,
                basis=member.basis,
                rank=member.rank,
            )
            for item, member in batch
        )


def _write_panel(study: Study, design: Design) -> list[Panelist]:
    """Codes go out in an order that the seed can't reproduce, or publishing the seed would undo the anonymity."""
    memberships = list(study.project.memberships.filter(user__in=design.annotators).select_related("user"))
    random.SystemRandom().shuffle(memberships)
    return Panelist.objects.bulk_create(
        Panelist(
            study=study,
            user=each.user,
            name=each.user.username,
            number=number,
            is_blind=is_blind(each),
        )
        for number, each in enumerate(memberships)
    )


def _assignments(design: Design, panel: list[Panelist], pilot: list[int], main: list[int]) -> Iterator[Row]:
    """Everyone judges the whole pilot. Each other item goes to those with least so far, in ever-changing company."""
    chance = random.Random(design.seed)
    shares: list[list[int]] = [[] for _ in panel]
    for item in main:
        for share in sorted(shares, key=lambda share: (len(share), chance.random()))[: design.judges_per_item]:
            share.append(item)
    for panelist, share in zip(panel, shares, strict=True):
        for is_pilot, items in ((True, pilot), (False, share)):
            for position, item in enumerate(chance.sample(items, len(items)), start=1):
                place = dict(panelist_id=panelist.pk, item_id=item, is_pilot=is_pilot, position=position)
                yield place | dict(answer="", reason="", comment="")
