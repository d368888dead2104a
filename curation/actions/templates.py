"""Deciding on entailment templates, and on the pairs of concepts that they offer."""

from curation.actions.descriptions import relate
from curation.actions.history import Conflict, change_set, concept_as_seen
from curation.models import ChangeSet, Concept, Finding, RejectedPair, Standing, Template, Verb
from curation.permissions import Actor
from curation.queries.hierarchy import related_to
from pipeline.errors import UserError

_DONE = {Standing.ACCEPTED: "accepted", Standing.REJECTED: "rejected", Standing.PROPOSED: "reopened"}


def decide_template(finding: Finding, state: str, *, seen: str, actor: Actor, request_id: str = "") -> ChangeSet:
    """`seen` is the template's state as the actor saw it."""
    pivot = finding.pivot
    with change_set(pivot.project, actor, Verb.TEMPLATE, request_id=request_id) as changes:
        template = Template.objects.get(pk=finding.template_id or 0)
        if template.state != seen:
            raise Conflict(f"Since you opened it, “{finding.wording}” has been {_DONE[Standing(template.state)]}.")
        if template.state == state:
            raise UserError(f"“{finding.wording}” is {state} already.")
        changes.update(template, state=state)
        changes.describe(f"{_DONE[Standing(state)]} the template “{finding.wording}” for “{pivot.wording}”")
    return changes.record


def decide_pair(x: Concept, y: Concept, state: str, *, actor: Actor, request_id: str = "") -> ChangeSet:
    """An accepted pair is a `related` link like any other. A rejected one is not offered again, by any pivot."""
    if state == Standing.ACCEPTED:
        return relate(x, y, actor=actor, request_id=request_id)
    with change_set(x.project, actor, Verb.TEMPLATE, request_id=request_id) as changes:
        x, y = concept_as_seen(changes, x), concept_as_seen(changes, y)
        if x == y:
            raise UserError("Choose another concept.")
        first, second = sorted([x.pk, y.pk])
        if related_to([first]).filter(second=second).exists():
            raise Conflict(f"{x} is related to {y} by now. Remove that link in the concept's details.")
        if RejectedPair.objects.filter(first=first, second=second).exists():
            raise UserError(f"The link between {x} and {y} is rejected already.")
        changes.create(RejectedPair(first_id=first, second_id=second))
        changes.describe(f"rejected a link between {x} and {y}", x)
    return changes.record
