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
from curation.models import LIVE, Edge, EdgeOrigin, Evidence, Fault, Project, Relation, State
from curation.queries.evidence import by_pair, current_evidence, earlier_support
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
    for relation in {edge.relation for edge in edges}:
        layer, own = Layer(project, relation), [edge for edge in edges if edge.relation == relation]
        current = by_pair(own, current_evidence(layer))
        earlier = earlier_support(layer, [edge for edge in own if not current[edge.child_id, edge.parent_id]])
        for edge in own:
            edge.evidence = current[edge.child_id, edge.parent_id] or earlier.get(edge.pk, [])
    return edges
