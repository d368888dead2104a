"""Two RQ workers on PostgreSQL against one, and against the default set-up: python -m benchmarks.workers DATA"""

import sys
import time
from pathlib import Path

from benchmarks.live.services import eventually, services
from benchmarks.live.site import Site, site
from pipeline.progress import Stage


def learn(running: Site, corpus: Path) -> tuple[float, float, list[str]]:
    """The seconds until the analysis is over, the seconds of the whole run, and the taxonomy."""
    project = running.new_project("corpus.zip", corpus.read_bytes())
    began, run = time.perf_counter(), running.start_run(project)

    def is_analysed() -> bool:
        time.sleep(0.4)
        return running.api("get", run)["stage"] not in ("", Stage.ANALYSIS)

    eventually(is_analysed, 1800)
    analysed = time.perf_counter() - began
    outcome = running.ended(run, 1800)
    assert outcome["state"] == "finished", outcome
    return analysed, time.perf_counter() - began, running.taxonomy(project)


def main(corpus: Path) -> None:
    results = {}
    with site() as running:
        running.serve()
        results["SQLite, `serve` alone"] = learn(running, corpus)
    with services() as (postgres, redis):
        for count in (1, 2):
            variables = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": f"{redis.url}?db={count}"}
            with site(**variables, TAXOAPP_PROCESSES="1") as running:
                for _ in range(count):
                    running.launch("worker")
                running.serve("--no-worker")
                results[f"PostgreSQL and RQ, {count} single-process worker(s)"] = learn(running, corpus)
    default = next(iter(results.values()))[2]
    print("| Set-up | Analysis | Whole run | Rows | Rows that differ from the first |\n|---|---:|---:|---:|---:|")
    for name, (analysed, whole, rows) in results.items():
        print(f"| {name} | {analysed:.0f} s | {whole:.0f} s | {len(rows):,} | {len(set(rows) ^ set(default))} |")


if __name__ == "__main__":
    main(Path(sys.argv[1], "taxonomy", sys.argv[2] if sys.argv[2:] else "diseases", "corpus.zip"))
