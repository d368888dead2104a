import pytest

from curation.actions.corpus import add_pasted_text
from curation.actions.projects import create_project
from curation.actions.terms import add_terms, set_roots
from curation.models import Role, User
from tests import animals
from tests.curation.shortcuts import run_now


@pytest.fixture
def owner(db):
    return User.objects.create_user("owner")


@pytest.fixture
def unlearned(owner):
    """A project with the animals text, terms and root, and a member named after each role."""
    project = create_project("Animals", actor=owner)
    for role in (Role.EDITOR, Role.ANNOTATOR, Role.VIEWER):
        project.memberships.create(user=User.objects.create_user(role.value), role=role)
    add_pasted_text(project, "animals.txt", animals.TEXT, actor=owner)
    add_terms(project, animals.TERMS, only=True, actor=owner)
    set_roots(project, ["animal"], actor=owner)
    project.refresh_from_db()
    return project


@pytest.fixture
def project(unlearned):
    run_now(unlearned)
    return unlearned


@pytest.fixture
def editor(unlearned):
    return User.objects.get(username="editor")
