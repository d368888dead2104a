"""How a run's time and memory grow: with the corpus, with the terms, and when learning again.

python -m benchmarks.scaling DATA

Memory is the peak of the command and its worker processes together, sampled five times a second.
"""

import argparse
import subprocess
import sys
import time
import zipfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
from django.conf import settings

from benchmarks.commands import MANAGE, timed
from benchmarks.scorers import row
from benchmarks.site import OWNER, seconds
from curation.actions.corpus import add_documents
from curation.actions.projects import create_project
from curation.actions.runs import execute_run, start_run
from curation.actions.terms import add_terms, set_roots
from curation.models import RunKind
from pipeline.corpus.readers.archives import files_at
from pipeline.corpus.reading import read_documents
from pipeline.proposal import Settings


def watched(name: str, *arguments: object) -> None:
    command = [sys.executable, MANAGE, "learn", *arguments, "--output", settings.DATA_FOLDER / "out.tsv"]
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(list(map(str, command)), stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
        time.sleep(0.2)
    assert process.returncode == 0, name
    row(name, f"{time.perf_counter() - started:.0f}", f"{peak / 1e9:.1f}")


def learn_twice(folder: Path) -> None:
    project = create_project("Twice", actor=OWNER)
    add_terms(project, (folder / "terms.txt").read_text("utf-8").splitlines(), only=True, actor=OWNER)
    set_roots(project, (folder / "roots.txt").read_text("utf-8").splitlines(), actor=OWNER)
    documents = list(read_documents(files_at(folder / "corpus.zip"), {}))
    cut = len(documents) * 99 // 100
    for name, batch in (("in a project", documents[:cut]), ("again, with 1% more documents", documents[cut:])):
        add_documents(project, batch, actor=OWNER)
        run = start_run(project, RunKind.TAXONOMY, Settings(), actor=OWNER)
        row(f"`{folder.name}` {name}", f"{seconds(partial(execute_run, run)):.0f}", "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    sets, scratch = parser.parse_args().data / "taxonomy", settings.DATA_FOLDER
    diseases, animals = sets / "diseases", sets / "animals" / "corpus.zip"
    with zipfile.ZipFile(diseases / "corpus.zip") as archive:
        archive.extractall(scratch / "tenth", archive.namelist()[::10])
    row("Run", "Seconds", "Peak GB")
    given = ["--terms", diseases / "terms.txt", "--roots", diseases / "roots.txt"]
    watched("A tenth of `diseases`", scratch / "tenth", *given)
    watched("All of `diseases`", diseases / "corpus.zip", *given)
    learn_twice(diseases)
    timed("extract_terms", animals, "--output", scratch / "terms.tsv")
    lines = (scratch / "terms.tsv").read_text("utf-8").splitlines()
    for count in (5_000, 20_000):
        (scratch / "given.tsv").write_text("\n".join(lines[: count + 1]), "utf-8")
        watched(f"`animals`, {count:,} given terms", animals, "--terms", scratch / "given.tsv")


if __name__ == "__main__":
    main()
