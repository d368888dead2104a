"""Kill the web server and the workers at random while people upload, learn, import and decide.

python -m benchmarks.kills DATA sqlite|postgres KILLS

Now and then PostgreSQL or Redis crashes too or, on SQLite, all writes fail for two seconds.
"""

import io
import random
import re
import resource
import sys
import threading
import time
import zipfile
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import psutil
import requests

from benchmarks.live.reviewers import reviewing
from benchmarks.live.services import Postgres, Redis, eventually, services
from benchmarks.live.site import Site, site

DOCUMENTS, IMPORTED = 12, 8000
SECONDS_OF_WORK = {"Upload": 1, "Run": 7, "Import": 2}
ACTIVE = ("waiting", "running")
# What a job has written must be the same as if nothing had happened, down to the rows that no page counts.
_ROWS = """
from curation.models import Project
for each in Project.objects.filter(runs__state="finished"):
    print(each.documents.count(), each.uploads.filter(skipped__isnull=False).count(), each.run.evidence.count(),
          each.run.candidates.count(), each.run.terms.count())
"""


class Jobs:
    """One project after another gets documents and a run, and then another gets an import."""

    def __init__(self, running: Site, corpus: bytes) -> None:
        self.site, self.corpus = running, corpus
        self.outcomes: Counter[str] = Counter()
        self.whole: dict[str, int] = {}

    def round(self) -> str:
        project = self.project()
        if self.follow("upload", project, self.send(project, "uploads/", files={"files": ("corpus.zip", self.corpus)})):
            self.follow("run", project, self.send(project, "runs/", json={}))
        other = self.project()
        rows = "child\tparent\n" + "".join(f"thing {n}\tthing {n // 9}\n" for n in range(1, IMPORTED + 1))
        self.follow("preview", other, job := self.send(other, "imports/", files={"file": ("things.tsv", rows)}))
        self.ask("post", f"{job}confirm/", json={})
        self.follow("import", other, job)
        return project

    def project(self) -> str:
        return f"projects/{self.ask('post', 'projects/', json={'title': 'Another'})['id']}/"

    def send(self, project: str, kind: str, **options: Any) -> str:
        # The answer to a first try may have been lost, and a second then be refused.
        sent = self.ask("post", project + kind, **options)
        return f"{project}{kind}{sent.get('id', 1) if kind != 'runs/' else sent.get('number', 1)}/"

    def follow(self, kind: str, project: str, job: str) -> bool:
        seen = set()

        def ended() -> dict[str, Any] | None:
            seen.add(self.ask("get", f"{project}edges/?limit=1")["count"])
            found = self.ask("get", job)
            return None if found.get("state") in ACTIVE else found

        found, shown = eventually(ended, 600), self.ask("get", f"{project}edges/?limit=1")["count"]
        whole = self.whole.setdefault(kind, shown) if found.get("state") == "finished" else 0
        self.outcomes["HALF A RESULT SEEN"] += bool(seen - {0, whole}) or shown != whole
        self.outcomes[f"{kind} {found.get('state', 'never started')} {found.get('error', '')}".strip()] += 1
        return found.get("state") == "finished"

    def ask(self, method: str, path: str, **options: Any) -> Any:
        def answer() -> Any:
            with suppress(requests.RequestException):
                if (got := self.site.ask(method, path, **options)).status_code < 500:
                    return got.json()

        return eventually(answer, 600)


class Killer:
    def __init__(self, running: Site, servers: tuple[Postgres, Redis] | None) -> None:
        self.site, self.servers, self.chance = running, servers, random.Random(0)
        self.web, self.workers = running.serve("--no-worker"), running.launch("worker")
        self.kills: Counter[str] = Counter()

    def restart_the_dead(self) -> None:
        """As a service manager would. A process that starts while the database is away ends at once."""
        time.sleep(0.2)
        if self.web.poll() is not None:
            self.web = self.site.launch("serve", "--no-worker", "--port", self.site.port)
        if self.workers.poll() is not None:
            self.workers = self.site.launch("worker")

    def kill_web(self) -> None:
        time.sleep(1)
        eventually(lambda: self.site.health() is not None)
        time.sleep(self.chance.uniform(0, 6))
        self.web.kill()
        self.kills["web server"] += 1

    def kill_worker(self) -> None:
        """At some moment of the next job that starts, though some are spared, so that jobs also get to their end."""
        since = self.site.log.stat().st_size
        job = eventually(lambda: re.search(rb"((\w+) \d+) started", self.site.log.read_bytes()[since:]), 600)
        if self.chance.random() < 0.3:
            return
        time.sleep(self.chance.uniform(0, SECONDS_OF_WORK[job[2].decode()]))
        for process in self._family():
            with suppress(psutil.Error):
                process.kill()
        has_ended = job[1] + b" finished" in self.site.log.read_bytes()[since:]
        self.kills[f"workers, {'just after' if has_ended else 'during'}: {job[2].decode()}"] += 1

    def fail_storage(self) -> None:
        time.sleep(self.chance.uniform(20, 60))
        if self.servers:
            server: Postgres | Redis = self.servers[self.chance.randrange(2)]
            server.crash()
            time.sleep(2)
            server.start()
            self.kills[f"(besides) {type(server).__name__}"] += 1
            return
        with ExitStack() as limited:
            for process in [*self._family(), *self._family(self.web.pid)]:
                _limit_files(process, 1)
                limited.callback(_limit_files, process, resource.RLIM_INFINITY)
            time.sleep(2)
        self.kills["(besides) failing writes"] += 1

    def _family(self, pid: int = 0) -> list[psutil.Process]:
        with suppress(psutil.Error):
            return [parent := psutil.Process(pid or self.workers.pid), *parent.children(recursive=True)]
        return []


def _limit_files(process: psutil.Process, size: int) -> None:
    with suppress(psutil.Error):
        process.rlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def repeating(work: Callable[[], object], until: Callable[[], bool]) -> threading.Thread:
    def repeat() -> None:
        while not until():
            work()

    (thread := threading.Thread(target=repeat, daemon=True)).start()
    return thread


def main(data: Path, database: str, count: int) -> None:
    corpus = io.BytesIO()
    with zipfile.ZipFile(data / "taxonomy/animals/corpus.zip") as whole, zipfile.ZipFile(corpus, "w") as part:
        for name in sorted(each for each in whole.namelist() if each.endswith(".txt"))[:DOCUMENTS]:
            part.writestr(name, whole.read(name))
    with ExitStack() as stack:
        servers = stack.enter_context(services()) if database == "postgres" else None
        variables = {"DATABASE_URL": servers[0].new_database(), "REDIS_URL": servers[1].url} if servers else {}
        running = stack.enter_context(site(**variables))
        killer, jobs = Killer(running, servers), Jobs(running, corpus.getvalue())
        project, done = jobs.round(), threading.Event()
        stack.callback(repeating(killer.restart_the_dead, done.is_set).join)
        stack.callback(done.set)

        def enough() -> bool:
            return sum(number for name, number in list(killer.kills.items()) if name[0] != "(") >= count

        with reviewing(running, project, 4, every=0.5) as ledger:
            threads = [repeating(each, enough) for each in (killer.kill_web, killer.kill_worker, killer.fail_storage)]
            repeating(jobs.round, lambda: not any(each.is_alive() for each in threads)).join()
        active = "from curation.actions.recovery import active_jobs as jobs; print(len(list(jobs())))"
        eventually(lambda: running.python(active) == "0")
        print(*killer.kills.items(), *sorted(jobs.outcomes.items()), sep="\n")
        print("Rows of each finished run's project:", Counter(running.python(_ROWS).splitlines()))
        print(f"Acknowledged {len(ledger.saved):,}, lost {ledger.lost(running, project)}")
        print(f"Conflicts {len(ledger.conflicts)}, answers before a retry {Counter(ledger.failures)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
