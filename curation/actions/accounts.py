"""One-time links: the only way to an account, or back into one. No token is stored."""

import secrets
from datetime import timedelta

from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from curation.actions.history import change_set
from curation.actions.judging import unblind
from curation.actions.tokens import secret_digest
from curation.models import Invitation, Membership, Project, Role, User, Verb
from curation.permissions import OPERATOR, Permission, require_administrator
from pipeline.errors import UserError

LINK_LIFE = timedelta(days=7)
_SPENT = "This link has been used, or has expired. Ask for a new one."


def first_account_token() -> str | None:
    """A token that creates the first account, replacing any earlier one. None once an account exists."""
    with transaction.atomic():
        Invitation.objects.filter(project=None).delete()
        return None if User.objects.exists() else _issue(Invitation())


def invite(project: Project, role: Role, *, actor: User) -> str:
    with change_set(project, actor, Verb.MEMBERS, Permission.MANAGE) as changes:
        changes.describe(f"made an invitation for the role {role}")
        return _issue(Invitation(project=project, role=role, inviter=actor))


def open_invitation(token: str) -> Invitation:
    invitation = Invitation.objects.filter(token_digest=secret_digest(token), expires__gt=timezone.now()).first()
    if invitation is None:
        raise UserError(_SPENT)
    return invitation


def redeem(invitation: Invitation, user: User) -> None:
    """Spend the link on this user, who is saved if new."""
    with transaction.atomic():
        if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
            raise UserError(_SPENT)
        if invitation.project is None:
            user.is_superuser = True
            user.save()
            for project in Project.objects.filter(memberships=None):
                Membership.objects.create(project=project, user=user, role=Role.OWNER)
            return
        user.save()
        with change_set(invitation.project, OPERATOR, Verb.MEMBERS) as changes:
            _, joined = changes.project.memberships.get_or_create(user=user, defaults={"role": invitation.role})
            if not joined:
                raise UserError("You are already a member of this project, so the link is still unused.")
            if Permission.READ.granted_to(invitation.role):
                unblind(changes.project, user)
            changes.record.actor, changes.record.actor_name = user, user.username
            changes.describe(f"joined as {invitation.role}")


def reset_token(person: User, *, actor: User) -> tuple[str, str]:
    """The two parts of a link that sets a new password. Setting one, or signing in, ends it."""
    require_administrator(actor)
    return urlsafe_base64_encode(str(person.pk).encode()), default_token_generator.make_token(person)


def _issue(invitation: Invitation) -> str:
    token = secrets.token_urlsafe(32)
    invitation.token_digest, invitation.expires = secret_digest(token), timezone.now() + LINK_LIFE
    invitation.save()
    return token
