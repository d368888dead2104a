"""Taking a term that marks a node into the taxonomy."""

from django.db import transaction

from curation.actions.concepts import add_concept
from curation.actions.descriptions import add_label
from curation.actions.taxonomy import Target, attach
from curation.models import ChangeSet, Concept, Label, Project, Relation
from curation.permissions import Actor
from curation.queries.roles import concepts_named
from pipeline.terms.keys import term_key


@transaction.atomic
def adopt_term(
    project: Project,
    target: Target,
    text: str,
    *,
    actor: Actor,
    as_synonym: bool = False,
    relation: str = Relation.IS_A,
    request_id: str = "",
    hold: bool = False,
) -> ChangeSet:
    """Make the term a narrower concept, or a synonym. A category that is no concept yet becomes one first."""
    if isinstance(target, str):
        concept = _named(project, target) or add_concept(project, target, actor=actor).concept
        assert concept is not None
    else:
        concept = target
    if as_synonym:
        return add_label(concept, Label.Kind.ALTERNATIVE, text, project.language, actor=actor, request_id=request_id)
    if known := _named(project, text):
        return attach(known, concept, actor=actor, relation=relation, further=True, request_id=request_id, hold=hold)
    return add_concept(project, text, actor=actor, parent=concept, relation=relation, request_id=request_id)


def _named(project: Project, label: str) -> Concept | None:
    return concepts_named(project, [term_key(label)]).get(term_key(label))
