"""Twenty reviewers, each deciding once a second while their project learns again: python -m benchmarks.team DATA"""

import sys
import time
from pathlib import Path

import numpy as np

from benchmarks.live.reviewers import Ledger, reviewing
from benchmarks.live.services import services
from benchmarks.live.site import Site, site

REVIEWERS, QUIET_SECONDS = 20, 15


def measure(name: str, running: Site, corpus: Path) -> None:
    running.serve()
    project = running.new_project("corpus.zip", corpus.read_bytes())
    running.ended(running.start_run(project), 1800)
    running.python("from curation.models import Analysis; Analysis.objects.all().delete()")
    with reviewing(running, project, REVIEWERS, every=1) as ledger:
        time.sleep(QUIET_SECONDS)
        quiet = len(ledger.seconds)
        run = running.start_run(project)
        while (state := running.api("get", run)["state"]) in ("waiting", "running"):
            time.sleep(0.6)
        time.sleep(2)
    assert state == "finished", state
    report(name, ledger, quiet, ledger.lost(running, project))


def report(name: str, ledger: Ledger, quiet: int, lost: int) -> None:
    times = [np.percentile(ledger.seconds[:quiet], 95), *np.percentile(ledger.seconds[quiet:], [50, 95, 100])]
    counts = [len(ledger.seconds) - quiet, len(ledger.failures), lost, len(ledger.conflicts)]
    print("|", " | ".join([name, *(f"{1000 * each:,.0f}" for each in times), *(f"{n:,}" for n in counts)]), "|")


def main(corpus: Path) -> None:
    print("| ms | 95th, no run | Median | 95th | Slowest | Decisions | Errors | Lost | Told that it had changed |")
    with site() as running:
        measure("SQLite", running, corpus)
    with services() as (postgres, redis), site(DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url) as running:
        measure("PostgreSQL and RQ", running, corpus)


if __name__ == "__main__":
    main(Path(sys.argv[1], "taxonomy", sys.argv[2] if sys.argv[2:] else "diseases", "corpus.zip"))
