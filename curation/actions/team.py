from curation.actions.descriptions import checked_text, shortened
from curation.actions.history import change_set, concept_as_seen
from curation.models import Assignment, ChangeSet, Concept, Edge, Verb
from curation.permissions import Actor, Permission
from pipeline.errors import UserError


def assign(concept: Concept, member_id: int | None, *, actor: Actor, request_id: str = "") -> ChangeSet:
    """Give the branch to a member or, with None, to nobody."""
    with change_set(concept.project, actor, Verb.ASSIGN, request_id=request_id) as changes:
        concept = concept_as_seen(changes, concept)
        member = changes.project.memberships.filter(pk=member_id or 0, role__in=Permission.EDIT.value).first()
        if member_id and not member:
            raise UserError("A branch can go only to one of the project's editors or owners.")
        for earlier in Assignment.objects.filter(concept=concept):
            changes.delete(earlier)
        if member:
            changes.create(Assignment(concept=concept, member=member))
        changes.describe(f"assigned the branch {concept} to {member.user.username if member else 'nobody'}", concept)
    return changes.record


def comment(subject: Concept | Edge, text: str, *, actor: Actor, request_id: str = "") -> ChangeSet:
    with change_set(subject.project, actor, Verb.COMMENT, request_id=request_id) as changes:
        edge, concept = (subject, subject.child) if isinstance(subject, Edge) else (None, subject)
        changes.project.comments.create(concept=concept, edge=edge, author_name=actor.username, text=checked_text(text))
        changes.describe(f"commented on {subject}: {shortened(text)}", subject)
    return changes.record
