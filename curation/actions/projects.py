from django.db import transaction

from curation.actions.history import change_set
from curation.actions.judging import unblind
from curation.formats.vocabulary import checked_base_iri, checked_language, default_base_iri
from curation.models import Membership, Project, Role, User, Verb
from curation.permissions import Actor, Permission, is_blind
from pipeline.corpus.readers.characters import one_line
from pipeline.errors import UserError


def create_project(
    title: str,
    *,
    actor: Actor,
    description: str = "",
    base_iri: str = "",
    licence: str = "",
    language: str = "",
    is_sample: bool = False,
) -> Project:
    """The actor owns it. One made by command is owned by the site's administrator, now or once there is one."""
    with transaction.atomic():
        project = Project.objects.create(
            is_sample=is_sample, **_checked(title, description, base_iri, licence, language or "en")
        )
        for owner in [actor] if isinstance(actor, User) else User.objects.filter(is_superuser=True):
            project.memberships.create(user=owner, role=Role.OWNER)
        with change_set(project, actor, Verb.PROJECT) as changes:
            changes.describe("created the project")
    return project


def describe_project(
    project: Project, title: str, *, actor: Actor, description: str, base_iri: str, licence: str, language: str = ""
) -> None:
    with change_set(project, actor, Verb.PROJECT, Permission.MANAGE) as changes:
        present = changes.project
        values = _checked(title, description, base_iri or present.base_iri, licence, language or present.language)
        if values["base_iri"] != present.base_iri and project.concepts.exists():
            raise UserError("The base IRI can't change once concepts have been given IRIs from it.")
        if values["language"] != present.language and project.concepts.exists():
            raise UserError("The main language can't change once concepts have labels in it.")
        changes.update(changes.project, **values)
        changes.describe("changed the project's details")


def set_role(membership: Membership, role: Role | None, *, actor: Actor) -> None:
    """Change a member's role or, with None, remove them. Invitations that an owner made end with their ownership."""
    with change_set(membership.project, actor, Verb.MEMBERS, Permission.MANAGE) as changes:
        if role != Role.OWNER:
            if not changes.project.memberships.filter(role=Role.OWNER).exclude(pk=membership.pk).exists():
                raise UserError("A project needs an owner. Make someone else one first.")
            changes.project.invitations.filter(inviter=membership.user).delete()
        if Permission.READ.granted_to(role):
            unblind(changes.project, membership.user)
        if not Permission.EDIT.granted_to(role):
            membership.assignments.all().delete()
        if role:
            changes.update(membership, role=role, could_read=not is_blind(membership))
            changes.describe(f"gave {membership.user.username} the role {role}")
        else:
            membership.delete()
            changes.describe(f"removed {membership.user.username}")


def _checked(title: str, description: str, base_iri: str, licence: str, language: str) -> dict[str, str]:
    title = one_line(title)
    if not 0 < len(title) <= 200:
        raise UserError("A project needs a title, of at most 200 characters.")
    base_iri = checked_base_iri(base_iri) if base_iri.strip() else default_base_iri(title)
    if "-" in (language := checked_language(language)):
        raise UserError("Give the main language without a region, such as en or pt. Single labels can have one.")
    texts = {"description": one_line(description), "licence": one_line(licence)}
    return {"title": title, "base_iri": base_iri, "language": language, **texts}
