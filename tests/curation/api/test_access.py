import pytest
from django.db import transaction
from django.urls import reverse

from curation.actions.projects import create_project
from curation.api import urls
from curation.models import User
from tests.curation.api.shortcuts import Caller, close, path_values
from tests.curation.shortcuts import edge

# The least role that each method of each route admits.
ROUTES = {
    "annotator": ["get assignments", "get cards", "put card"],
    "viewer": [
        "get project", "get documents", "get document", "get upload", "get skipped", "get terms", "get roots",
        "get runs", "get run", "get concepts", "get concept", "get edges", "get edge", "get decisions", "get studies",
        "get judgments", "get results", "get export", "get imports", "get import", "get releases", "get release",
        "get release-export",
    ],
    "editor": [
        "put document", "post uploads", "post terms", "put term", "put roots", "post runs", "post cancel-run",
        "post decisions", "post imports", "post confirm-import",
    ],
    "owner": ["patch project", "post studies", "post phase", "post releases"],
}  # fmt: skip
LEAST_ROLE = {route: role for role, routes in ROUTES.items() for route in routes}


@pytest.fixture
def walk(project, study, settings):
    settings.TASKS = {"default": settings.TASKS["default"] | {"BACKEND": "django_tasks.backends.dummy.DummyBackend"}}
    close(study)
    values = path_values(project, study)

    def statuses(user):
        caller, found = Caller(project, user), {}
        for route in urls.in_project:
            url = reverse(f"api:{route.name}", args=[project.pk, *(values[name] for name in route.pattern.converters)])
            view = route.callback.view_class
            for method in {"get", "post", "put", "patch", "delete"} & set(dir(view)):
                body_format = "json" if "json" in view.parser_classes[0].media_type else "multipart"
                with transaction.atomic():
                    found[f"{method} {route.name}"] = caller.send(method, url, body_format).status_code
                    transaction.set_rollback(True)
        return found

    return statuses


def test_each_route_admits_just_the_roles_that_it_should(walk):
    order = list(ROUTES)
    for role in order:
        statuses = walk(role)
        assert statuses.keys() == LEAST_ROLE.keys()
        for route, status in statuses.items():
            allowed = order.index(role) >= order.index(LEAST_ROLE[route])
            assert status in ((200, 202, 400) if allowed else (403,)), (role, route)


def test_a_stranger_finds_nothing_even_as_administrator(walk):
    assert set(walk(User.objects.create_superuser("stranger")).values()) == {404}


def test_no_route_answers_without_a_token(walk):
    assert set(walk(None).values()) == {401}


def test_outside_projects_only_the_documentation_is_public(client, owner):
    client.force_login(owner)
    names = [getattr(route, "name", None) for route in urls.urlpatterns]
    assert names == ["docs", "schema", "projects", None, "not-found"]
    assert [client.get(reverse(f"api:{name}")).status_code for name in names[:3]] == [200, 200, 401]
    assert client.post(reverse("api:projects")).status_code == 401


def test_ids_from_another_project_lead_nowhere(project, study):
    stranger = User.objects.create_user("stranger")
    caller, foreign = Caller(create_project("Mine", actor=stranger), stranger), edge(project, "ferret", "mustelid")
    values = path_values(project, study)
    for route in urls.in_project:
        if route.pattern.converters and hasattr(route.callback.view_class, "get"):
            url = reverse(f"api:{route.name}", args=[project.pk, *(values[name] for name in route.pattern.converters)])
            assert caller.get(url.split("/", 4)[4], format="ttl").status_code == 404, route.name
    assert caller.decide("reject", edge=foreign.pk, version=foreign.version).status_code == 400
    assert caller.rows("edges/", child=foreign.child_id) == []
    assert [each["title"] for each in caller.rows("/api/projects/")] == ["Mine"]
