"""API tokens. They belong to a user and not to a project, so no project's history has them."""

import hashlib
import secrets

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from curation.models import Token, User


def make_token(name: str, *, actor: User) -> str:
    """The secret, which can't be had again. Its prefix lets a scanner find one that has leaked."""
    secret = f"taxoapp_{secrets.token_urlsafe(32)}"
    actor.tokens.create(name=name, digest=secret_digest(secret))
    return secret


def revoke_token(token: Token, *, actor: User) -> None:
    if token.user_id != actor.pk:
        raise PermissionDenied("That token is someone else's.")
    token.delete()


def use_token(secret: str) -> User | None:
    """Whose it is. Only the day of use is noted, so that reading does not queue behind SQLite's one writer."""
    token = Token.objects.select_related("user").filter(digest=secret_digest(secret), user__is_active=True).first()
    if token and token.last_used != (today := timezone.localdate()):
        Token.objects.filter(pk=token.pk).update(last_used=today)
    return token.user if token else None


def secret_digest(secret: str) -> str:
    """A secret has 256 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode()).hexdigest()
