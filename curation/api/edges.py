from collections import defaultdict
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation.api.access import InProject
from curation.api.fields import Number, Share
from curation.api.paging import Listing, Paged
from curation.api.shapes import CreditSerializer
from curation.models import DECIDED, LIVE, Edge, EdgeOrigin, Evidence, Fault, Project, Relation, State
from curation.queries.evidence import current_evidence, earlier_evidence, evidence_of
from curation.queries.layers import Layer, described_edges

_SHOWN = [state for state in State.values if state != State.DORMANT]


class EvidenceSerializer(serializers.ModelSerializer):
    document_name = serializers.CharField()
    withdrawn = serializers.BooleanField()
    credit = CreditSerializer(allow_null=True)

    class Meta:
        model = Evidence
        fields = read_only_fields = (
            "id", "quotation", "basis", "document", "document_name", "withdrawn", "paragraph", "start", "end",
            "term_start", "term_end", "hypernym_start", "hypernym_end", "credit",
        )  # fmt: skip


class EdgeSerializer(serializers.ModelSerializer):
    child_label = serializers.CharField(source="child.label")
    parent_label = serializers.CharField(source="parent.label")
    fault = serializers.ChoiceField(["", *Fault.values])
    decided_by = serializers.CharField(source="decision.actor_name", allow_null=True)
    evidence = EvidenceSerializer(many=True, help_text="Empty if the edge was inferred, and `basis` then says how.")

    class Meta:
        model = Edge
        fields = read_only_fields = (
            "id", "version", "child", "child_label", "parent", "parent_label", "relation", "state", "origin",
            "confidence", "basis", "fault", "decision", "decided_by", "evidence",
        )  # fmt: skip


class EdgeFilters(Paged):
    state = serializers.ChoiceField(["live", *_SHOWN], required=False, help_text="Live is proposed or accepted.")
    relation = serializers.ChoiceField(Relation.choices, required=False)
    origin = serializers.ChoiceField(EdgeOrigin.choices, required=False)
    basis = serializers.CharField(required=False)
    child = Number(required=False)
    parent: Any = Number(required=False)
    min_confidence = Share(source="confidence__gte", required=False)
    max_confidence = Share(source="confidence__lte", required=False)


class Edges(InProject, Listing):
    serializer_class = EdgeSerializer
    query = EdgeFilters

    def rows(self, state: str = "", **filters: Any) -> QuerySet:
        states = {"": _SHOWN, "live": LIVE}.get(state, [state])
        # Offered the project's index, the planner would read all its edges to find those of one concept.
        owner = next((f"{end}__project" for end in ("child", "parent") if end in filters), "project")
        return described_edges().filter(state__in=states, **{owner: self.project}, **filters)

    def complete(self, page: list[Any]) -> list[Any]:
        return _with_evidence(self.project, page)


class OneEdge(InProject):
    serializer_class = EdgeSerializer

    def get(self, request: Request, project_id: int, edge_id: int) -> Response:
        edge = get_object_or_404(described_edges(), project=self.project, state__in=_SHOWN, pk=edge_id)
        return self.show(*_with_evidence(self.project, [edge]))


def _with_evidence(project: Project, edges: list[Any]) -> list[Any]:
    """A decided edge that the run on show does not support keeps the sentences of the last run that did."""
    for relation in {edge.relation for edge in edges}:
        layer, own = Layer(project, relation), [edge for edge in edges if edge.relation == relation]
        current = _by_pair(own, current_evidence(layer))
        for edge in own:
            edge.evidence = current[edge.child_id, edge.parent_id]
        if bare := [edge for edge in own if edge.state in DECIDED and not edge.evidence]:
            earlier = _by_pair(bare, earlier_evidence(layer))
            for edge in bare:
                found = earlier[edge.child_id, edge.parent_id]
                edge.evidence = [each for each in found if each.run_id == found[-1].run_id]
    return edges


def _by_pair(edges: list[Edge], evidence: QuerySet[Evidence]) -> dict[tuple[int, int], list[Evidence]]:
    found = defaultdict(list)
    for each in evidence_of([edge.child_id for edge in edges], evidence.exclude(parent=None)):
        found[each.narrower, each.broader].append(each)
    return found
