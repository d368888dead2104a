"""Yield and precision of entailment templates from model-labelled judgments, and the time that a pivot takes.

python -m benchmarks.entailments DATA

The verbs are the corpus's suggested pivots, which are its most frequent. The ranking was tuned on the first twelve of
`diseases`, and on no others. A template with no label counts as not correct, and is listed.
"""

import argparse
import csv
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, median

from benchmarks.commands import timed
from benchmarks.scorers import row
from benchmarks.site import OWNER

# isort: split
from curation.actions.corpus import add_documents
from curation.actions.entailment import learn_templates, start_pivot
from curation.actions.projects import create_project
from curation.models import Pivot, Project
from curation.queries.entailment import findings
from pipeline.corpus.readers.archives import files_at
from pipeline.corpus.reading import read_documents

LABELS = Path(__file__).with_name("model-labelled-templates.tsv")
GROUPS = {"diseases": {"1 to 12, tuned on": slice(12), "13 to 24": slice(12, 24)}, "anatomy": {"1 to 12": slice(12)}}


def learned(project: Project, verb: str) -> Pivot:
    pivot = start_pivot(project, verb, actor=OWNER)
    learn_templates(pivot)
    pivot.refresh_from_db()
    return pivot


def verdicts(corpus: str, pivot: Pivot, *order: str) -> list[bool]:
    with LABELS.open(encoding="utf-8") as file:
        labels = {tuple(line[:3]): line[3] for line in csv.reader(file, delimiter="\t")}
    keys = [(corpus, pivot.wording, each.wording) for each in findings(pivot).order_by(*order, "rank")]
    for key in (each for each in keys if each not in labels and not order):
        print("No label:", *key, sep="\t")
    return [labels.get(key) == "correct" for key in keys]


def figures(corpus: str, pivots: Sequence[Pivot]) -> list[object]:
    """Means over verbs. A verb with no templates has a yield of 0, and no precision."""
    ours = [verdicts(corpus, each) for each in pivots]
    by_anchor_sets = [verdicts(corpus, each, "-anchor_sets", "-sentences") for each in pivots]
    first_ten = [each[:10] for each in ours]
    shares = (ours, first_ten, [each[:10] for each in by_anchor_sets])
    means = (f"{fmean(fmean(e) for e in lists if e):.0%}" if any(lists) else "–" for lists in shares)
    pooled = f"{sum(map(sum, first_ten))} of {sum(map(len, first_ten))}"
    return [f"{fmean(map(len, ours)):.1f}", f"{fmean(map(sum, ours)):.1f}", *means, pooled]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    row("Verbs", "Templates", "Yield", "Precision", "First ten", "First ten in the paper's order", "First ten, pooled")
    row("The paper's 53", "14.2", "5.5", "44%", "", "", "")
    for name, groups in GROUPS.items():
        corpus, project = data / "taxonomy" / name / "corpus.zip", create_project(name, actor=OWNER)
        add_documents(project, read_documents(files_at(corpus), {}), actor=OWNER)
        first, times = learned(project, ""), []
        for title, chosen in groups.items():
            pivots = [learned(project, each["verb"]) for each in first.suggestions[chosen]]
            for pivot in pivots:
                row(pivot.wording, *figures(name, [pivot]))
            row(f"**{name}, {title}**", *figures(name, pivots))
            times += [each.seconds or 0 for each in pivots]
        with tempfile.TemporaryDirectory() as scratch:
            command = timed("entailments", corpus, "--pivot", "cause", "--output", Path(scratch, "out.tsv"))
        print(
            f"{name}: the first analysis took {first.seconds:.0f} s. A further pivot took {median(times):.1f} s "
            f"(at most {max(times):.1f} s) as a job, and {command:.1f} s as a whole command."
        )


if __name__ == "__main__":
    main()
