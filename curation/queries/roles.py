"""Reading a project's analysis of term roles. Each process keeps the last few in memory."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache
from uuid import UUID

import numpy as np

from curation.models import DECISIONS, EDITS, Concept, JobState, Project, RoleAnalysis, Sense, Verb
from curation.models.roles import RolePart
from curation.queries.role_nodes import CONCEPT
from pipeline.errors import UserError
from pipeline.roles.contrasts import FEWEST_DOCUMENTS, Contrast, Roles
from pipeline.roles.findings import Findings
from pipeline.roles.storage import LAYOUT, unpack
from pipeline.terms.keys import term_key

# The name of the part that holds them.
FINDINGS = "findings"

_RESHAPING = (*DECISIONS, *EDITS, Verb.UNDO, Verb.IMPORT, Verb.PUBLISH)


class Result:
    def __init__(self, roles: Roles, findings: Findings) -> None:
        self.roles, self.findings, self.hierarchy = roles, findings, roles.hierarchy
        self.compared = np.zeros(len(roles.hierarchy.ids), bool)
        self.compared[findings.compared] = True
        # Moving the radius or choosing a term asks for the same node again.
        self.contrast = lru_cache(maxsize=8)(roles.contrast)

    @property
    def units(self) -> str:
        return "passages" if self.roles.in_passages else "documents"

    def node_with_id(self, name: str) -> int:
        if (node := self.hierarchy.ids.find(name)) is None:
            raise UserError("The latest analysis has no such category or concept.")
        return node

    def contrasts(self, name: str | None) -> Iterable[Contrast]:
        """Of the node with that id, or of all."""
        if not name:
            return self.roles.contrasts()
        if (contrast := self.contrast(self.node_with_id(name))) is None:
            raise UserError(f"Not enough documents: it needs {FEWEST_DOCUMENTS} {self.units}, and so do its siblings.")
        return [contrast]

    def node_of(self, concept: Concept) -> int | None:
        node = self.hierarchy.ids.find(f"{CONCEPT}{concept.pk}")
        return node if self.hierarchy.ids[0].startswith(CONCEPT) else self.hierarchy.keys.find(term_key(concept.label))

    def term_named(self, text: str) -> int | None:
        terms = self.roles.occurrences
        return terms.labels.find(text) if (term := terms.keys.find(term_key(text))) is None else term

    def concept_of(self, project: Project, node: int) -> Concept | None:
        """The concept that the node is or, for a category, that has its name."""
        name, key = self.hierarchy.ids[node], self.hierarchy.keys[node]
        if name.startswith(CONCEPT):
            return project.concepts.filter(pk=name.removeprefix(CONCEPT), visible=True).first()
        return concepts_named(project, [key]).get(key)


def latest_analysis(project: Project, **filters: object) -> RoleAnalysis | None:
    return project.role_analyses.filter(**filters).defer("table").order_by("number").last()


def analysis_on_show(project: Project) -> RoleAnalysis | None:
    return latest_analysis(project, state=JobState.FINISHED, layout=LAYOUT)


def result_of(analysis: RoleAnalysis | None) -> Result:
    if analysis is None:
        raise UserError("The roles of terms have not been analysed yet.")
    return _load(analysis.project_id, analysis.pk, analysis.result)


def is_outdated(analysis: RoleAnalysis) -> bool:
    verbs = (Verb.DOCUMENTS, *(_RESHAPING if analysis.in_taxonomy else ()))
    return analysis.project.change_sets.filter(pk__gt=analysis.latest_change, verb__in=verbs).exists()


def concepts_named(project: Project, keys: Collection[str]) -> dict[str, Concept]:
    terms = dict(project.terms.filter(key__in=keys).values_list("pk", "key"))
    senses = Sense.objects.filter(term__in=terms, concept__visible=True).select_related("concept").order_by("-concept")
    return {terms[each.term_id]: each.concept for each in senses}


@lru_cache(maxsize=4)
def _load(project_id: int, analysis_id: int, result: UUID) -> Result:
    pieces = defaultdict(list)
    parts = RolePart.objects.filter(analysis=analysis_id, result=result)
    for pk, name, data in parts.values_list("pk", "name", "data"):
        pieces[name].append((pk, data))
    packed = {name: b"".join(data for _, data in sorted(each)) for name, each in pieces.items()}
    # Once a newer analysis has finished, this one's parts are being deleted.
    if RoleAnalysis.objects.filter(project=project_id, pk__gt=analysis_id, state=JobState.FINISHED).exists():
        raise UserError("A newer analysis has just replaced this one. Load the page again.")
    return Result(unpack(packed), Findings.from_json(packed[FINDINGS]))
