import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from curation.actions.tokens import make_token, revoke_token
from curation.models import Token, User


def status_with(client, secret):
    return client.get("/api/projects/", headers={"Authorization": f"Bearer {secret}"}).status_code


def test_a_token_is_shown_once_stored_hashed_and_works_until_revoked(client, owner):
    client.force_login(owner)
    made = client.post(reverse("tokens"), {"name": "Nightly job"})
    secret = made.context["secret"]
    assert secret in made.text
    assert secret not in str(Token.objects.values().get())
    assert status_with(client, secret) == 200
    page = client.get(reverse("tokens")).text
    assert "Nightly job" in page and "last used" in page and secret not in page
    client.post(reverse("revoke-token", args=[owner.tokens.get().pk]))
    assert status_with(client, secret) == 401


def test_nobody_sees_or_revokes_another_user_s_token(client, owner):
    make_token("Nightly job", actor=owner)
    token, other = owner.tokens.get(), User.objects.create_superuser("other")
    client.force_login(other)
    assert "Nightly job" not in client.get(reverse("tokens")).text
    assert client.post(reverse("revoke-token", args=[token.pk])).status_code == 404
    with pytest.raises(PermissionDenied):
        revoke_token(token, actor=other)


def test_a_token_does_not_open_the_site_nor_outlive_its_account(client, owner):
    secret = make_token("Nightly job", actor=owner)
    assert client.get(reverse("tokens"), headers={"Authorization": f"Bearer {secret}"}).status_code == 302
    User.objects.update(is_active=False)
    assert status_with(client, secret) == 401
