"""Carrying a study's verdicts over to the working taxonomy, as one change."""

import hashlib
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import networkx as nx

from curation.actions.edges import mark, mark_accepted
from curation.actions.history import Conflict, change_set
from curation.models import DECIDED, ChangeSet, Edge, Phase, Standing, State, Study, Template, Verb
from curation.models.studies import Kind
from curation.permissions import Actor, Permission
from curation.queries.layers import live_edges
from curation.queries.studies import answers, current_items
from pipeline.errors import UserError
from pipeline.evaluation.report import NONE, Vote, verdicts

Row = TypeVar("Row", Edge, Template)


@dataclass
class Plan(Generic[Row]):
    """`left` gives the reason for each edge or template that disagrees with its verdict and will stay so."""

    accept: list[Row] = field(default_factory=list)
    reject: list[Row] = field(default_factory=list)
    left: list[tuple[Row, str]] = field(default_factory=list)
    already: int = 0

    @property
    def digest(self) -> str:
        versions = [[(row.pk, getattr(row, "version", 0)) for row in rows] for rows in (self.accept, self.reject)]
        return hashlib.sha256(repr(versions).encode()).hexdigest()


def plan(study: Study) -> Plan:
    """A verdict never overrides what a person decided in review."""
    return _plan_templates(study) if study.kind == Kind.TEMPLATES else _plan_edges(study)


def _plan_templates(study: Study) -> Plan[Template]:
    found, result = answers(study), Plan[Template]()
    items = current_items(study).select_related("template").defer("quotation")
    for item, verdict in zip(items, verdicts(found.counts, found.rulings), strict=True):
        if (template := item.template) is None:
            continue
        if verdict == NONE:
            result.left.append((template, "It has no verdict."))
        elif template.state == Standing.PROPOSED:
            (result.accept if verdict == Vote.CORRECT else result.reject).append(template)
        elif (template.state == Standing.ACCEPTED) == (verdict == Vote.CORRECT):
            result.already += 1
        else:
            result.left.append((template, f"Judged {Vote(verdict).name.lower()}, but an editor {template.state} it."))
    return result


def _plan_edges(study: Study) -> Plan[Edge]:
    found, result = answers(study), Plan[Edge]()
    items = current_items(study).select_related("edge__child", "edge__parent", "edge__decision").defer("quotation")
    returning: list[Edge] = []
    for item, verdict in zip(items, verdicts(found.counts, found.rulings), strict=True):
        if (edge := item.edge) is None:
            continue
        if verdict == NONE:
            result.left.append((edge, "It has no verdict."))
        elif edge.child.retired or edge.parent.retired:
            result.left.append((edge, "One of its concepts has been merged or taken out."))
        elif edge.state in DECIDED and (edge.state == State.REJECTED) == (verdict == Vote.INCORRECT):
            result.already += 1
        elif edge.state in DECIDED:
            who = edge.decision.actor_name if edge.decision else "someone"
            result.left.append((edge, f"Judged {Vote(verdict).name.lower()}, but {who} decided otherwise."))
        elif verdict == Vote.CORRECT:
            (result.accept if edge.is_live else returning).append(edge)
        elif edge.state == State.DORMANT:
            result.already += 1
        else:
            result.reject.append(edge)
    if returning:
        _add_unless_looping(result, returning, study)
    return result


def apply_verdicts(study: Study, *, previewed: str, actor: Actor) -> ChangeSet:
    """`previewed` is the digest of the plan that the actor saw."""
    with change_set(study.project, actor, Verb.APPLY, Permission.MANAGE) as changes:
        study.refresh_from_db()
        if study.phase != Phase.CLOSED:
            raise UserError("Close the study before applying its verdicts.")
        steps = plan(study)
        if steps.digest != previewed:
            raise Conflict("The taxonomy or the verdicts have changed since that preview. Here is a new one.")
        if not steps.accept and not steps.reject:
            raise UserError("The verdicts would change nothing.")
        if study.kind == Kind.TEMPLATES:
            changes.update_all(steps.reject, state=Standing.REJECTED)
            changes.update_all(steps.accept, state=Standing.ACCEPTED)
        else:
            mark(changes, steps.reject, State.REJECTED)
            for edge in steps.accept:
                changes.update(edge.child, visible=True)
                changes.update(edge.parent, visible=True)
                mark_accepted(changes, edge)
        changes.update(study, application_id=changes.record.pk)
        changes.describe(f"applied “{study.title}”: {len(steps.accept):,} accepted, {len(steps.reject):,} rejected")
    return changes.record


def _add_unless_looping(result: Plan[Edge], returning: list[Edge], study: Study) -> None:
    """Correct edges that are not live, such as those of an earlier run."""
    graph = nx.DiGraph(list(live_edges().filter(project=study.project_id).values_list("child", "parent")))
    graph.remove_edges_from((edge.child_id, edge.parent_id) for edge in result.reject)
    for edge in returning:
        graph.add_nodes_from([edge.child_id, edge.parent_id])
        if edge.child_id in nx.descendants(graph, edge.parent_id):
            result.left.append((edge, "Judged correct, but it would close a loop."))
        else:
            graph.add_edge(edge.child_id, edge.parent_id)
            result.accept.append(edge)
