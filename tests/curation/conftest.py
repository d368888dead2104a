import pytest

from curation.models import User
from tests.curation.shortcuts import animals_project, run_now


@pytest.fixture
def owner(db):
    return User.objects.create_user("owner")


@pytest.fixture
def unlearned(owner):
    return animals_project(owner)


@pytest.fixture
def project(unlearned):
    run_now(unlearned)
    return unlearned


@pytest.fixture
def editor(unlearned):
    return User.objects.get(username="editor")
