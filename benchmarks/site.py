"""A throwaway site with made-up projects of any size. Importing this sets Django up on a new data folder.

It uses SQLite, unless BENCHMARK_DATABASE_URL names an empty PostgreSQL database.
"""

import atexit
import os
import random
import shutil
import tempfile
import time
from collections.abc import Callable

import django

os.environ["TAXOAPP_DATA"] = tempfile.mkdtemp(prefix="taxoapp-benchmark-")
os.environ["DJANGO_SETTINGS_MODULE"] = "taxoapp.settings"
os.environ["DATABASE_URL"] = os.environ.get("BENCHMARK_DATABASE_URL", "")
os.environ.pop("REDIS_URL", None)
atexit.register(shutil.rmtree, os.environ["TAXOAPP_DATA"], ignore_errors=True)
django.setup()

from django.test import Client

from curation.actions.corpus import add_documents
from curation.actions.jobs import perform
from curation.actions.projects import create_project
from curation.actions.publishing import publish
from curation.actions.recording import record
from curation.actions.runs import start_run
from curation.management.upgrading import migrate
from curation.management.warming import warm_up
from curation.models import Project, Run, RunKind, User
from pipeline.corpus.documents import Document, Quotation
from pipeline.progress import silent
from pipeline.proposal import Basis, Candidate, Evidence, Leads, Origin, Proposal, Settings, Term

migrate()
warm_up()
OWNER = User.objects.create_user("owner")


def signed_in(user: User = OWNER) -> Client:
    client = Client(SERVER_NAME="localhost")
    client.force_login(user)
    return client


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def made_up_project(size: int) -> tuple[Project, dict[str, float]]:
    """A random tree in which "term 1" has a tenth of all concepts as children, and a tenth are unplaced."""
    chance = random.Random(size)
    keys = [f"term {number}" for number in range(size)]
    terms, evidence, lines, offset = [], [], [], 0
    for number, key in enumerate(keys):
        parents = chance.sample(keys[: max(number // 4, 1)], min(6, max(number // 4, 1))) if number else []
        if number % 10 == 5:
            parents = list(dict.fromkeys([keys[1], *parents]))
        placed = number % 10 != 9 or number < size // 4
        candidates = tuple(
            Candidate(parent, chance.random() / (place + 1), Basis.DEFINITION, placed and not place)
            for place, parent in enumerate(parents)
        )
        lines.append(f"{key} is a kind of {parents[0] if parents else 'thing'}")
        end = offset + len(lines[-1])
        quotation = Quotation(0, offset, end, (offset, offset + len(key)), (offset + len(key) + 14, end))
        terms.append(Term(key, key, Origin.EXTRACTED, (), 0, 1, quotation, True, not number, candidates))
        evidence += [Evidence(key, parent, quotation, Basis.DEFINITION, 1) for parent in parents[:1]]
        offset = end + 1

    def some(count: int) -> dict[str, float]:
        return {each: chance.random() for each in chance.sample(keys, count)}

    leads = {key: Leads(some(25), some(50), 1) for key in keys}
    project = create_project(f"{size} concepts", actor=OWNER)
    add_documents(project, [Document("made up", "\n".join(lines))], actor=OWNER)
    times = {}

    def work(run: Run) -> None:
        documents = list(project.documents.all())
        times["writing a run, unseen"] = seconds(
            lambda: record(run, Proposal(terms, evidence, leads=leads), documents, silent)
        )
        times["publishing it"] = seconds(lambda: publish(run))

    perform(start_run(project, RunKind.TAXONOMY, Settings(), actor=OWNER), work)
    project.refresh_from_db()
    return project, times
