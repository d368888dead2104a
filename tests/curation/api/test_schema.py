"""Schemathesis, in process. `API_EXAMPLES=100 pytest …` searches for longer."""

import io
import os

import pytest
import schemathesis
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from curation.actions.tokens import make_token
from tests.curation.api.shortcuts import path_values

EXAMPLES = int(os.environ.get("API_EXAMPLES", 12))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def schema(db, settings):
    settings.TASKS = {"default": settings.TASKS["default"] | {"BACKEND": "django_tasks.backends.dummy.DummyBackend"}}
    settings.DEBUG_PROPAGATE_EXCEPTIONS = True
    # As in Django's own client, a request must not close the connection that holds the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/schema/", get_wsgi_application())
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_the_schema_is_valid_and_nothing_in_it_is_guessed():
    call_command("spectacular", validate=True, fail_on_warn=True, stdout=io.StringIO())


def test_no_request_causes_a_server_error_or_departs_from_the_schema(schema, project, study, owner):
    headers, path = {"Authorization": f"Bearer {make_token('tests', actor=owner)}"}, path_values(project, study)
    concepts = list(project.concepts.values_list("pk", flat=True))
    edges = list(project.edges.filter(state="proposed").values_list("pk", flat=True))
    real = dict.fromkeys(
        ("concept", "child", "parent", "middle", "other", "into", "children_to", "replacement"), concepts
    )
    real |= {"edge": edges, "version": [0, 1]}

    def search(operation, mode):
        @seed(1)
        @settings(
            max_examples=EXAMPLES
            * (10 if operation.label.endswith("decisions/") and operation.method == "post" else 1),
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy(generation_mode=mode), st.integers(0, 9))
        def call(case, chance):
            # Made-up ids would seldom get past the first lookup.
            if chance < 9:
                case.path_parameters = {name: path[name] for name in case.path_parameters or {}}
                for name in real.keys() & (case.body if isinstance(case.body, dict) else {}):
                    if type(case.body[name]) is int:
                        case.body[name] = real[name][case.body[name] % len(real[name])]
            with transaction.atomic():
                case.call_and_validate(headers=headers, checks=CHECKS)
                transaction.set_rollback(True)

        call()

    for result in schema.get_all_operations():
        for mode in GenerationMode:
            search(result.ok(), mode)
