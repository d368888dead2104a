from django.test import Client
from django.urls import reverse
from django.utils import timezone

from curation.actions.accounts import first_account_token, invite
from curation.actions.projects import create_project
from curation.models import Invitation, Role, User
from curation.permissions import OPERATOR


def join(token, name):
    form = {"username": name, "password1": "a long passphrase", "password2": "a long passphrase"}
    return Client().post(reverse("join", args=[token]), form)


def test_the_first_link_makes_one_administrator_who_gets_the_projects_made_by_command(db):
    project = create_project("By command", actor=OPERATOR)
    replaced, token = first_account_token(), first_account_token()
    assert [join(*attempt).status_code for attempt in [(replaced, "a"), (token, "b"), (token, "c")]] == [400, 302, 400]
    assert list(User.objects.values_list("username", "is_superuser")) == [("b", True)]
    assert project.memberships.get().role == Role.OWNER
    assert first_account_token() is None


def test_an_invitation_gives_its_role_once_and_is_not_stored(unlearned, owner):
    token = invite(unlearned, Role.VIEWER, actor=owner)
    assert token not in str(list(Invitation.objects.values()))
    assert [join(token, name).status_code for name in ("new", "newer")] == [302, 400]
    joined = unlearned.memberships.get(user__username="new")
    assert (joined.role, joined.user.is_superuser) == (Role.VIEWER, False)


def test_an_expired_invitation_is_refused(unlearned, owner):
    token = invite(unlearned, Role.VIEWER, actor=owner)
    Invitation.objects.update(expires=timezone.now())
    assert join(token, "new").status_code == 400


def test_a_member_who_opens_an_invitation_does_not_spend_it(client, unlearned, owner):
    token = invite(unlearned, Role.VIEWER, actor=owner)
    client.force_login(owner)
    assert "already a member" in client.post(reverse("join", args=[token])).text
    assert join(token, "new").status_code == 302


def test_signing_in_ignores_the_case_of_the_name(client, db):
    User.objects.create_user("Editor", password="a long passphrase")
    assert client.post(reverse("sign-in"), {"username": "editor", "password": "a long passphrase"}).status_code == 302


def test_the_last_owner_can_not_step_down(client, unlearned, owner):
    client.force_login(owner)
    url = reverse("change-role", args=[unlearned.pk, unlearned.memberships.get(user=owner).pk])
    assert "needs an owner" in client.post(url, {"role": "viewer"}).text
