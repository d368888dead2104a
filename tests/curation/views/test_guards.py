import pytest
from django.core.cache import cache
from django.db import OperationalError
from django.urls import reverse

from curation.management.upkeep import Upkeep
from curation.models import User
from curation.views import decisions


@pytest.fixture(autouse=True)
def fresh_allowances():
    cache.clear()
    yield
    cache.clear()


def sign_in(client, name, password, address="192.0.2.1"):
    return client.post(reverse("sign-in"), {"username": name, "password": password}, REMOTE_ADDR=address).status_code


def test_ten_wrong_passwords_stop_that_address_and_not_the_owner_of_the_name(client, db):
    User.objects.create_user("editor", password="right")
    assert [sign_in(client, name, "wrong") for name in ["editor", "EDITOR"] * 5] == [200] * 10
    assert sign_in(client, "editor", "right") == 429
    assert sign_in(client, "editor", "right", "192.0.2.2") == 302


def test_guesses_spread_over_names_or_addresses_are_stopped_too(client, db):
    assert [sign_in(client, f"user{n}", "wrong") for n in range(51)][-2:] == [200, 429]
    assert [sign_in(client, "editor", "wrong", f"198.51.100.{n}") for n in range(101)][-2:] == [200, 429]


def test_past_the_request_rate_pages_and_api_say_when_to_come_back(client, db, settings):
    settings.REQUESTS_PER_MINUTE = 3
    assert [client.get(reverse("sign-in")).status_code for _ in range(4)] == [200, 200, 200, 429]
    refused = client.get(reverse("api:projects"))
    assert (refused["Retry-After"], "3 requests" in refused.json()["detail"]) == ("60", True)
    assert client.get(reverse("sign-in"), REMOTE_ADDR="192.0.2.9").status_code == 200


def test_health_tells_whether_workers_run(client, db):
    answer = client.get(reverse("health"))
    assert (answer.status_code, answer.json()) == (503, {"database": True, "workers": False})
    Upkeep().round()
    assert client.get(reverse("health")).status_code == 200


def test_a_decision_that_the_database_refuses_is_answered_as_not_saved(client, project, owner, monkeypatch):
    def full(_):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(decisions, "carry_out", full)
    client.force_login(owner)
    client.raise_request_exception = False
    answer = client.post(reverse("decide", args=[project.pk]))
    assert (answer.status_code, "disk may be full" in answer.text) == (503, True)
