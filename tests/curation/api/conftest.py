import pytest

from curation.models import User
from tests.curation.api.shortcuts import Caller
from tests.curation.shortcuts import start_study


@pytest.fixture
def api(project, owner):
    return Caller(project, owner)


@pytest.fixture
def study(project):
    return start_study(project, list(User.objects.filter(memberships__project=project)))
