"""Every route of the site, as each kind of visitor."""

from django.db import transaction
from django.urls import reverse

from curation.actions.accounts import invite, reset_token
from curation.actions.corpus import add_pasted_text
from curation.actions.entailment import learn_templates, start_pivot
from curation.actions.projects import create_project
from curation.actions.roles import analyse_roles, start_analysis
from curation.actions.tokens import make_token
from curation.models import JobState, Role, Token, User
from curation.models.roles import Reach
from tests import facts
from tests.curation.api.shortcuts import close, path_values
from tests.curation.shortcuts import start_study
from tests.routes import routes

# From the least privileged up. The stranger owns another project, and is the site's administrator.
VISITORS = ["signed out", "stranger", "annotator", "viewer", "editor", "owner"]
# The least visitor that each route admits. A page is named alone if GET and POST admit the same.
ROUTES = {
    "signed out": "sign-in join reset health api:docs api:schema",
    "stranger": "sign-out projects new-project sample password tokens GET/api:projects POST/api:projects",
    "annotator": "overview judge GET/api:assignments GET/api:cards PUT/api:card",
    "viewer": """
        history GET/documents document terms run review tree graph search export download studies study disagreements
        comparison dialog siblings edges duplicates why-missing shape GET/imports import workbook quality releases
        differences roles roles-search roles-features roles-transitions roles-alike roles-progress relations pivot
        pivot-pairs pivot-sentences GET/web web-pages
        GET/api:project GET/api:documents GET/api:document GET/api:upload GET/api:skipped GET/api:terms GET/api:roots
        GET/api:runs GET/api:run GET/api:concepts GET/api:concept GET/api:edges GET/api:edge GET/api:decisions
        GET/api:studies GET/api:judgments GET/api:results GET/api:export GET/api:imports GET/api:import
        GET/api:releases GET/api:release GET/api:release-export GET/api:role-analyses GET/api:role-analysis
        GET/api:role-findings GET/api:role-terms GET/api:role-features GET/api:pivots GET/api:pivot GET/api:templates
        GET/api:pairs GET/api:web GET/api:harvest GET/api:web-pages
    """,
    "editor": """
        POST/documents POST/imports upload withdraw add-terms set-roots term-source strike start-run cancel-run decide
        upload-gold preview confirm-import take-back new-roles roles-strike cancel-roles start-pivot cancel-pivot
        decide-template decide-pair POST/web cancel-harvest
        PUT/api:document POST/api:uploads POST/api:terms PUT/api:term PUT/api:roots POST/api:runs POST/api:cancel-run
        POST/api:decisions POST/api:imports POST/api:confirm-import POST/api:role-analyses
        POST/api:cancel-role-analysis PUT/api:role-stopwords POST/api:pivots POST/api:cancel-pivot POST/api:template
        POST/api:pairs POST/api:harvest POST/api:cancel-harvest
    """,
    "owner": """
        settings members change-role new-study study-phase guidelines ruling apply-verdicts publish delete-project
        undelete-project switch-web
        PATCH/api:project POST/api:studies POST/api:phase POST/api:releases PUT/api:web
    """,
}
ADMITTED = {route: VISITORS[VISITORS.index(least) :] for least, routes in ROUTES.items() for route in routes.split()}
ADMITTED |= {"people": ["stranger"], "revoke-token": ["owner"], "api:not-found": []}
ENDINGS = {"api:not-found": "nothing/", "api:export": "?format=ttl", "api:release-export": "?format=ttl"}


def parts_of_addresses(project):
    study = start_study(project, list(User.objects.filter(memberships__project=project)))
    close(study)
    owner = User.objects.get(username="owner")
    make_token("to revoke", actor=owner)
    add_pasted_text(project, "facts", facts.TEXT, actor=owner)
    learn_templates(start_pivot(project, "cause", actor=owner))
    analyse_roles(start_analysis(project, Reach.MENTION, actor=owner))
    project.harvests.create(category="Birds", depth=1, most_articles=1, state=JobState.FAILED)
    return path_values(project, study) | {
        "membership_id": project.memberships.get(role=Role.VIEWER).pk,
        "name": "add",
        "token_id": Token.objects.get().pk,
        "token": invite(project, Role.VIEWER, actor=owner),
        "uidb64": reset_token(owner, actor=User.objects.get(username="stranger"))[0],
    }


def ask(client, visitor, method, url):
    """Whether the visitor got past the guards, with nothing that they did kept."""
    with transaction.atomic():
        client.cookies.clear()
        user, headers = User.objects.filter(username=visitor).first(), {}
        if user and url.startswith("/api/"):
            headers["Authorization"] = f"Bearer {make_token('walk', actor=user)}"
        elif user:
            client.force_login(user)
        answer = client.generic(method, url, headers=headers)
        transaction.set_rollback(True)
    assert "script-src 'self';" in answer["Content-Security-Policy"]
    return "sign in" if answer.get("Location", "").startswith("/sign-in/?next=") else answer.status_code


def test_every_route_admits_just_the_visitors_that_it_should(client, project, settings):
    settings.TASKS = {"default": settings.TASKS["default"] | {"BACKEND": "django_tasks.backends.dummy.DummyBackend"}}
    own = create_project("Another", actor=User.objects.create_superuser("stranger"))
    values, walked, wrong = parts_of_addresses(project), set(), []
    for name, parts, methods in routes():
        url = reverse(name, kwargs={part: values[part] for part in parts}) + ENDINGS.get(name, "")
        for method in map(str.upper, methods):
            known = f"{method}/{name}" if f"{method}/{name}" in ADMITTED else name
            if ask(client, "owner", method, url) == 405:
                continue
            walked.add(known)
            for visitor in VISITORS if known in ADMITTED else ():
                status, expected = ask(client, visitor, method, url), refusals(visitor, name, parts)
                if status not in ((200, 201, 202, 204, 302, 400, 503) if visitor in ADMITTED[known] else expected):
                    wrong.append((method, name, visitor, status))
            # Under the stranger's own project, the ids of ours lead nowhere.
            if "project_id" in parts and set(parts) - {"project_id", "name"}:
                status = ask(
                    client, "stranger", method, url.replace(f"/projects/{project.pk}/", f"/projects/{own.pk}/")
                )
                wrong += [(method, name, "foreign id", status)] if status != 404 else []
    assert walked ^ ADMITTED.keys() == set()
    assert not wrong, "\n".join(map(str, wrong))


def refusals(visitor, name, parts):
    if name == "api:not-found":
        return [404]
    if visitor == "signed out":
        return [401 if name.startswith("api:") else "sign in"]
    return [404 if name == "revoke-token" or (visitor == "stranger" and parts) else 403]


def test_a_script_that_is_signed_out_is_told_so_and_a_session_does_not_open_the_api(client, project, owner):
    assert client.post(reverse("decide", args=[project.pk]), headers={"HX-Request": "true"}).status_code == 401
    client.force_login(owner)
    assert client.get(reverse("api:projects")).status_code == 401
