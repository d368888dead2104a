"""A study's answers, as the evaluation takes them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from django.db.models import Count, Q, QuerySet

from curation.models import Answer, Draw, Item, Judgment, Panelist, Phase, Project, Study
from curation.models.studies import Kind
from pipeline.evaluation.ratings import Ratings
from pipeline.evaluation.report import NONE, Drawn, Report, Sample, Vote, report

VOTES = {answer.value: Vote[answer.name].value for answer in Answer}
JUDGMENT_HEADER = ("item", "annotator", "label", "reason", "child", "parent", "sources", "adjudicated")


@dataclass(frozen=True)
class Answers:
    """Those of the pilot while it lasts, and afterwards those of the main sample alone."""

    ratings: Ratings
    rulings: np.ndarray
    assigned: int

    @property
    def counts(self) -> np.ndarray:
        return self.ratings.counts(len(self.rulings), len(Vote))


def shown_studies(project: Project) -> QuerySet[Study]:
    return project.studies.exclude(phase=Phase.DRAWING)


def current_items(study: Study) -> QuerySet[Item]:
    return study.items.filter(is_pilot__in=[study.phase == Phase.PILOT]).order_by("number")


def current_judgments(panelist: Panelist) -> QuerySet[Judgment]:
    return panelist.judgments.filter(is_pilot__in=[panelist.study.phase == Phase.PILOT]).order_by("position")


def with_progress(panel: QuerySet[Panelist], pilot: bool) -> QuerySet[Panelist]:
    assigned = Q(judgments__is_pilot=pilot)
    return panel.annotate(
        assigned=Count("judgments", filter=assigned),
        done=Count("judgments", filter=assigned & ~Q(judgments__answer="")),
    ).order_by("number")


def answers(study: Study) -> Answers:
    panel = list(study.panel.all())
    items = list(current_items(study).values_list("pk", "ruling"))
    numbers = {pk: number for number, (pk, _) in enumerate(items)}
    assigned = [(each.number, list(current_judgments(each).values_list("item", "answer"))) for each in panel]
    given = [(numbers[item], number, VOTES[answer]) for number, rows in assigned for item, answer in rows if answer]
    columns = np.array(given, dtype=int).reshape(-1, 3).T
    return Answers(
        Ratings(columns[0], columns[1], columns[2], [each.code for each in panel]),
        np.array([VOTES.get(ruling, NONE) for _, ruling in items], dtype=int),
        sum(len(rows) for _, rows in assigned),
    )


def study_report(study: Study) -> Report:
    """A pilot has agreement, but no precision: its items are no sample of anything."""
    samples = [
        Sample(
            source.name,
            source.sizes,
            [
                Drawn(*row)
                for row in source.draws.values_list("item__number", "stratum", "depth", "confidence", "basis", "rank")
            ],
        )
        for source in study.sources.order_by("pk")
        if study.phase != Phase.PILOT
    ]
    found = answers(study)
    return report(samples, found.ratings, found.rulings, found.assigned, study.kind == Kind.TEMPLATES)


def judgment_header(study: Study) -> Sequence[str]:
    names = {"child": "template", "parent": "pivot"} if study.kind == Kind.TEMPLATES else {}
    return [names.get(name, name) for name in JUDGMENT_HEADER]


def anonymous_judgments(study: Study) -> Iterator[Sequence[object]]:
    """Comments and times are left out, because either can give an annotator away."""
    sources: dict[int, list[str]] = {}
    for pk, name in Draw.objects.filter(source__study=study).order_by("source").values_list("item", "source__name"):
        sources.setdefault(pk, []).append(name)
    codes = {each.pk: (each.number, each.code) for each in study.panel.all()}
    items = {item.pk: item for item in current_items(study).defer("quotation")}
    rows = Judgment.objects.filter(panelist__in=list(codes)).values_list("item", "panelist", "answer", "reason")
    for pk, panelist, answer, reason in sorted(rows, key=lambda row: (row[0], codes[row[1]])):
        if item := items.get(pk):
            drawn_from = "|".join(sources.get(pk, ()))
            yield item.number + 1, codes[panelist][1], answer, reason, item.child, item.parent, drawn_from, item.ruling
