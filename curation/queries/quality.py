"""Checks of a vocabulary's quality, in the manner of qSKOS (Mader, Haslhofer and Isaac 2012)."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from curation.formats.vocabulary import Flaw
from curation.models import LIVE, Label, Note, Project, Related, State
from curation.queries.evidence import by_concept, current_evidence
from curation.queries.layers import Layer
from curation.queries.runs import supporting


@dataclass(frozen=True)
class Finding:
    """The card, and perhaps the dialog on it, where it is put right."""

    text: str
    concept: int
    edge: int = 0
    dialog: str = ""


@dataclass(frozen=True)
class Check:
    key: str
    title: str
    fix: str
    findings: list[Finding]


def checks(project: Project, only: str = "") -> list[Check]:
    draft = _Draft(project)
    return [
        Check(key, title, fix, list(find(draft))) for key, (title, fix, find) in CHECKS.items() if only in ("", key)
    ]


class _Draft:
    def __init__(self, project: Project) -> None:
        self.project, shown = project, project.concepts.filter(visible=True)
        rows = sorted(
            shown.values_list("folded", "pk", "label", "language", "flaw", "is_top", "whole_count", "part_count")
        )
        self.concepts = {row[1]: row for row in rows}
        self.edges = list(Layer(project).edges.filter(state__in=LIVE).values_list("child", "parent", "pk", "state"))
        self.above: dict[int, list[int]] = defaultdict(list)
        for child, parent, *_ in self.edges:
            self.above[child].append(parent)

    def name(self, concept: int) -> str:
        return f"“{self.concepts[concept][2]}”"

    def ancestors(self, starts: list[int]) -> set[int]:
        """Those above any of these."""
        found, pending = set[int](), list(starts)
        while pending:
            new = set(self.above.get(pending.pop(), ())) - found
            found |= new
            pending += new
        return found

    @cached_property
    def accepted(self) -> list[tuple[int, int]]:
        return [(child, parent) for child, parent, _, state in self.edges if state == State.ACCEPTED]


def _held(draft: _Draft) -> Iterator[Finding]:
    for edge in draft.project.edges.filter(state=State.HELD).select_related("child", "parent").order_by("pk"):
        yield Finding(str(edge), edge.child_id, edge.pk)


def _orphans(draft: _Draft) -> Iterator[Finding]:
    """An unplaced term that only a run speaks of is no fault of the vocabulary: releases leave it out."""
    known = draft.project.concepts.filter(Q(curated=True) | Q(released=True) | Q(imported__isnull=False))
    loose = set(known.values_list("pk", flat=True)) - {end for edge in draft.edges for end in edge[:2]}
    return (Finding(draft.name(pk), pk) for pk, row in draft.concepts.items() if pk in loose and not any(row[5:]))


def _redundant(draft: _Draft) -> Iterator[Finding]:
    implied = {child: draft.ancestors(parents) for child, parents in draft.above.items() if len(parents) > 1}
    for child, parent, edge, _ in draft.edges:
        if parent in implied.get(child, ()):
            yield Finding(f"{draft.name(child)} under {draft.name(parent)}", child, edge)


def _clashing(draft: _Draft) -> Iterator[Finding]:
    having: dict[tuple[str, str], list[int]] = defaultdict(list)
    others = Label.objects.filter(concept__project=draft.project, kind=Label.Kind.PREFERRED).order_by("pk")
    own = ((pk, row[0], row[3] or draft.project.language) for pk, row in draft.concepts.items())
    for concept, folded, language in (*own, *others.values_list("concept", "folded", "language")):
        having[folded, language] += [concept] if concept in draft.concepts else []
    for (folded, language), concepts in having.items():
        yield from (
            Finding(f"{draft.name(each)}: “{folded}” ({language})", each, dialog="details") for each in concepts[1:]
        )


def _flawed(flaw: Flaw) -> Callable[[_Draft], Iterator[Finding]]:
    return lambda draft: (
        Finding(draft.name(pk), pk, dialog="details") for pk, row in draft.concepts.items() if row[4] == flaw
    )


def _related_in_line(draft: _Draft) -> Iterator[Finding]:
    for link in Related.objects.filter(first__project=draft.project).order_by("pk").values_list("first", "second"):
        for lower, upper in (each for each in (link, link[::-1]) if each[1] in draft.ancestors([each[0]])):
            yield Finding(f"{draft.name(lower)} and {draft.name(upper)}", lower, dialog="details")


def _undefined(draft: _Draft) -> Iterator[Finding]:
    """Of the accepted concepts. A quotation behind an accepted edge is exported as the definition."""
    project = draft.project
    quoted = supporting(current_evidence(Layer(project))).filter(child__project=project, document__withdrawn=False)
    defined = {
        child for child, _ in set(by_concept(quoted).values_list("narrower", "broader")).intersection(draft.accepted)
    }
    defined |= set(
        Note.objects.filter(concept__project=project, kind=Note.Kind.DEFINITION).values_list("concept", flat=True)
    )
    wanted = {end for pair in draft.accepted for end in pair} - defined
    return (Finding(draft.name(pk), pk, dialog="details") for pk in draft.concepts if pk in wanted)


def _cut_off(draft: _Draft) -> Iterator[Finding]:
    """The head of each accepted branch that no accepted edge leads up from, and that is no top concept."""
    heads = {parent for _, parent in draft.accepted} - {child for child, _ in draft.accepted}
    return (Finding(draft.name(pk), pk) for pk, row in draft.concepts.items() if pk in heads and not row[5])


CHECKS: dict[str, tuple[str, str, Callable[[_Draft], Iterator[Finding]]]] = {
    "held": (
        "Edges held back from a loop",
        "Reject the edge, or reject another in the loop and accept this one.",
        _held,
    ),
    "cut-off": (
        "Accepted concepts cut off from the top",
        "Accept its edge, place it, or make it a top concept.",
        _cut_off,
    ),
    "orphans": ("Orphans", "Place it, make it a top concept, or reject the concept.", _orphans),
    "redundant": ("Redundant edges", "Other edges imply it. Reject it.", _redundant),
    "clashing": (
        "Clashing labels",
        "Another concept has the same preferred label. Rename it, or merge them.",
        _clashing,
    ),
    "unlabelled": ("Missing labels", "The file gave it no preferred label. Rename it.", _flawed(Flaw.UNLABELLED)),
    "untagged": ("Untagged labels", "The file gave no language, so the project's was assumed.", _flawed(Flaw.UNTAGGED)),
    "related": ("Related concepts in one line", "One lies below the other. Remove the link.", _related_in_line),
    "undefined": ("Concepts without a definition", "Write one, or use a quotation.", _undefined),
}
