"""Who may do what. Decided here and nowhere else."""

from enum import Enum

from django.core.exceptions import PermissionDenied

from curation.models import Membership, Project, Role, User


class Operator:
    """Whoever runs commands on the server. They hold the database, so no role limits them."""

    username = "command line"


OPERATOR = Operator()
Actor = User | Operator


class Permission(Enum):
    ENTER = frozenset(Role)
    READ = frozenset({Role.OWNER, Role.EDITOR, Role.VIEWER})
    EDIT = frozenset({Role.OWNER, Role.EDITOR})
    MANAGE = frozenset({Role.OWNER})

    def granted_to(self, role: str | None) -> bool:
        return role in self.value


def check(role: str | None, permission: Permission) -> None:
    if not permission.granted_to(role):
        raise PermissionDenied(
            f"Your role in this project ({role or 'none'}) does not allow that. An owner can change it."
        )


def require(actor: Actor, project: Project, permission: Permission) -> None:
    if not isinstance(actor, Operator):
        check(Membership.objects.filter(project=project, user=actor).values_list("role", flat=True).first(), permission)


def require_administrator(user: User) -> None:
    if not user.is_superuser:
        raise PermissionDenied("Only the site's administrator can do that.")


def is_blind(membership: Membership) -> bool:
    """Whether the member has never been able to see the taxonomy, its confidences or others' answers."""
    return not (membership.could_read or Permission.READ.granted_to(membership.role))
