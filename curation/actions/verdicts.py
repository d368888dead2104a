"""Carrying a study's verdicts over to the working taxonomy, as one change."""

import hashlib
from dataclasses import dataclass, field

import networkx as nx

from curation.actions.edges import mark, mark_accepted
from curation.actions.history import Conflict, change_set
from curation.models import DECIDED, ChangeSet, Edge, Phase, State, Study, Verb
from curation.permissions import Actor, Permission
from curation.queries.layers import live_edges
from curation.queries.studies import answers, current_items
from pipeline.errors import UserError
from pipeline.evaluation.report import NONE, Vote, verdicts


@dataclass
class Plan:
    """`left` gives the reason for each edge that disagrees with its verdict and will stay so."""

    accept: list[Edge] = field(default_factory=list)
    reject: list[Edge] = field(default_factory=list)
    left: list[tuple[Edge, str]] = field(default_factory=list)
    already: int = 0

    @property
    def digest(self) -> str:
        versions = [[(edge.pk, edge.version) for edge in edges] for edges in (self.accept, self.reject)]
        return hashlib.sha256(repr(versions).encode()).hexdigest()


def plan(study: Study) -> Plan:
    """A verdict never overrides what a person decided in review."""
    found, result = answers(study), Plan()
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
        mark(changes, steps.reject, State.REJECTED)
        for edge in steps.accept:
            changes.update(edge.child, visible=True)
            changes.update(edge.parent, visible=True)
            mark_accepted(changes, edge)
        changes.update(study, application_id=changes.record.pk)
        changes.describe(f"applied “{study.title}”: {len(steps.accept):,} accepted, {len(steps.reject):,} rejected")
    return changes.record


def _add_unless_looping(result: Plan, returning: list[Edge], study: Study) -> None:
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
