"""Making a study: drawing its sample, and dealing the items out to its annotators."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from curation.actions.bulk import Row, batches, insert
from curation.actions.history import change_set
from curation.models import Draw, Evidence, Item, Judgment, Panelist, Phase, Project, Run, Strata, Study, User, Verb
from curation.permissions import Actor, Permission, is_blind, require
from curation.queries.runs import RunEdge, finished_runs, run_edges, run_hierarchy
from pipeline.corpus.readers.characters import one_line
from pipeline.errors import UserError
from pipeline.evaluation.hierarchy import matching_key
from pipeline.evaluation.sampling import confidence_band, depth_band, draw, shuffled
from pipeline.proposal import Basis

# The keys of a child and a parent, which are the same in every run and every database.
Pair = tuple[str, str]


@dataclass(frozen=True)
class Design:
    """`size` edges are drawn from each run."""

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


@dataclass(frozen=True)
class _Member:
    edge: RunEdge
    depth: int
    stratum: str


def create_study(project: Project, design: Design, *, actor: Actor) -> Study:
    require(actor, project, Permission.MANAGE)
    _check(project, design)
    keys = dict(project.terms.values_list("pk", "key"))
    populations = {
        run: _population(run, keys, design.strata) for run in sorted(design.runs, key=lambda run: run.number)
    }
    pilot = shuffled({pair for members in populations.values() for pair in members}, design.seed, "pilot")
    pilot = pilot[: design.pilot_size]
    samples = {run: _sample(run, members, set(pilot), design) for run, members in populations.items()}
    # Shuffled again, so that not even the items' numbers tell which run or stratum they came from.
    main = shuffled({pair for sample in samples.values() for pair in sample}, design.seed, "items")

    study = project.studies.create(
        title=one_line(design.title),
        guidelines=design.guidelines,
        seed=design.seed,
        strata=design.strata,
        judges_per_item=design.judges_per_item,
        shows_quotations=design.shows_quotations,
    )
    try:
        pilot_items, items = (_write_items(study, pairs, populations, pairs is pilot) for pairs in (pilot, main))
        for run, sample in samples.items():
            _write_source(study, run, populations[run], {pair: items[pair] for pair in sample})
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
    if not design.runs or set(design.runs) - set(finished_runs(project)):
        raise UserError("Choose at least one of this project's finished runs.")
    if project.memberships.filter(user__in=design.annotators).count() != len(design.annotators):
        raise UserError("Every annotator must be a member of the project.")
    if not 1 <= design.judges_per_item <= len(design.annotators):
        raise UserError(f"Each edge is to have {design.judges_per_item} judges, so choose at least as many annotators.")


def _population(run: Run, keys: dict[int, str], strata: str) -> dict[Pair, _Member]:
    edges = run_edges(run)
    depths = run_hierarchy(run, edges).depths
    members = {}
    # What people had accepted before the run is not its work.
    for edge in (each for each in edges if each.basis != Basis.DECIDED):
        depth = depths[matching_key(edge.parent)] + 1
        bands: dict[str, str] = {
            Strata.DEPTH: depth_band(depth),
            Strata.CONFIDENCE: confidence_band(edge.confidence),
            Strata.EVIDENCE: edge.basis,
        }
        members[keys[edge.child_term], keys[edge.parent_term]] = _Member(edge, depth, bands.get(strata, "all"))
    return members


def _sample(run: Run, members: dict[Pair, _Member], pilot: set[Pair], design: Design) -> list[Pair]:
    strata = {pair: member.stratum for pair, member in members.items() if pair not in pilot}
    if not strata:
        raise UserError(f"Run {run.number} has no edges to sample{' once the pilot is taken out' if members else ''}.")
    if design.size < len(set(strata.values())):
        raise UserError(f"The sample is too small to have an edge from each of run {run.number}'s strata.")
    return draw(strata, design.size, design.seed)


def _write_items(
    study: Study, pairs: list[Pair], populations: dict[Run, dict[Pair, _Member]], is_pilot: bool
) -> dict[Pair, int]:
    ids: dict[Pair, int] = {}
    for batch in batches(pairs):
        edges = [next(members[pair].edge for members in populations.values() if pair in members) for pair in batch]
        quotations = _quotations(list(populations), edges) if study.shows_quotations else [""] * len(edges)
        rows = [
            Item(
                study=study,
                is_pilot=is_pilot,
                number=number,
                child=edge.child,
                parent=edge.parent,
                edge_id=edge.edge_id,
                quotation=quotation,
            )
            for number, (edge, quotation) in enumerate(zip(edges, quotations, strict=True), start=len(ids))
        ]
        ids.update(zip(batch, (row.pk for row in Item.objects.bulk_create(rows)), strict=True))
    return ids


def _quotations(runs: list[Run], edges: list[RunEdge]) -> list[str]:
    """One sentence for each edge, supporting it or else showing its child: their number would hint at confidence."""
    rows = Evidence.objects.filter(run__in=runs, child__in=[edge.child_term for edge in edges]).order_by("-pk")
    found: dict[tuple[int, int | None], str]
    found = {(child, parent): text for child, parent, text in rows.values_list("child", "parent", "quotation")}
    return [found.get((edge.child_term, edge.parent_term)) or found.get((edge.child_term, None), "") for edge in edges]


def _write_source(study: Study, run: Run, members: dict[Pair, _Member], items: dict[Pair, int]) -> None:
    sizes = Counter(member.stratum for member in members.values())
    source = study.sources.create(run=run, name=f"Run {run.number}", sizes=sizes)
    drawn = ((item, members[pair]) for pair, item in items.items())
    for batch in batches(drawn):
        Draw.objects.bulk_create(
            Draw(
                source=source,
                item_id=item,
                stratum=member.stratum,
                depth=member.depth,
                confidence=member.edge.confidence,
                basis=member.edge.basis,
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
