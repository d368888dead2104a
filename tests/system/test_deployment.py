import random
import resource

import psutil
import requests

from benchmarks.live.reviewers import reviewing
from benchmarks.live.services import eventually
from benchmarks.live.site import site
from tests import animals
from tests.files import zipped


def corpus(documents):
    """Each of about 10,000 words, in sentences that no other has."""
    chance = random.Random(0)

    def filler():
        return " ".join(f"It was seen {chance.randrange(10**9)} times in all of the year." for _ in range(1000))

    return zipped({"animals.txt": animals.TEXT} | {f"{number}.txt": filler() for number in range(documents)})


def learned(running, documents=0):
    project = running.new_project("corpus.zip", corpus(documents))
    assert running.ended(running.start_run(project))["state"] == "finished"
    return project


def test_two_rq_workers_share_a_run_and_give_the_default_set_ups_taxonomy(embedded, shared):
    shared.environment["TAXOAPP_PROCESSES"] = "1"
    for _ in range(2):
        shared.launch("worker")
    shared.serve("--no-worker")
    embedded.serve()
    expected = embedded.taxonomy(learned(embedded, 9))
    assert shared.taxonomy(learned(shared, 9)) == expected
    assert len(expected) > 5
    assert "analysed a batch" in shared.log.read_text()
    assert shared.health() == {"database": True, "workers": True, "redis": True}


def test_a_run_and_decisions_outlast_crashes_of_postgresql_and_redis(shared, services):
    shared.serve()
    project = learned(shared)
    other = shared.new_project("corpus.zip", corpus(4))
    with reviewing(shared, project, 3, every=0.1) as ledger:
        run = shared.start_run(other)
        eventually(lambda: shared.api("get", run)["state"] == "running")
        for service in services:
            service.crash()
        assert shared.health() == {"database": False, "workers": False, "redis": False}
        eventually(lambda: 503 in ledger.failures)
        for service in services:
            service.start()
        saved = len(ledger.saved)
        eventually(lambda: len(ledger.saved) > saved + 10)
    assert shared.ended(run)["state"] == "finished"
    assert (ledger.lost(shared, project), ledger.conflicts, set(ledger.failures)) == (0, [], {503})


def test_a_run_and_decisions_outlast_a_killed_server_and_a_full_disk(embedded):
    server = embedded.serve()
    project = learned(embedded)
    other = embedded.new_project("corpus.zip", corpus(4))
    with reviewing(embedded, project, 3, every=0.1) as ledger:
        run = embedded.start_run(other)
        eventually(lambda: embedded.api("get", run)["state"] == "running")
        server.kill()
        server.wait()
        server = psutil.Process(embedded.serve().pid)
        server.rlimit(resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        eventually(lambda: 503 in ledger.failures)
        server.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
        saved = len(ledger.saved)
        eventually(lambda: len(ledger.saved) > saved + 10)
    assert embedded.ended(run)["state"] == "finished"
    assert (ledger.lost(embedded, project), ledger.conflicts) == (0, [])


def test_behind_a_proxy_the_site_passes_djangos_checks_and_speaks_only_https():
    with site(TAXOAPP_URL="https://taxonomy.example.org") as running:
        assert "no issues" in running.command("check", "--deploy", "--fail-level", "WARNING")
        assert running.token, "with no account there would be no form to sign in with"
        running.serve("--no-worker")
        url, host = f"{running.address}/sign-in/", {"Host": "taxonomy.example.org"}
        plain = requests.get(url, headers=host, allow_redirects=False)
        assert plain.headers["Location"] == "https://taxonomy.example.org/sign-in/"
        secure = requests.get(url, headers=host | {"X-Forwarded-Proto": "https"}, allow_redirects=False)
        assert "Secure" in secure.headers["Set-Cookie"]
        assert "max-age" in secure.headers["Strict-Transport-Security"]
