"""Check the precision interval on real verdicts, and time reports and comparisons at two sizes.

python -m benchmarks.studies DATA

DATA/agreement/ontolearn-ai.tsv is OntoLearn's own AI taxonomy as people judged it (SemEval-2015 Task 17 trial data).
"""

import argparse
import csv
import random
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
from django.conf import settings
from django.urls import reverse

from benchmarks.commands import timed
from benchmarks.site import OWNER, made_up_project, seconds, signed_in
from curation.actions.sampling import Design, create_study
from curation.actions.studies import add_gold
from curation.formats.tables import write_table
from curation.models import Judgment, Role, User
from curation.queries.runs import run_edges
from curation.queries.studies import JUDGMENT_HEADER, anonymous_judgments
from pipeline.corpus.readers.archives import File
from pipeline.evaluation.hierarchy import Hierarchy, matching_key
from pipeline.evaluation.precision import precision, stratum_weights
from pipeline.evaluation.sampling import depth_band, draw

SAMPLES, SIZE, ANNOTATORS = 1000, 300, 10


def interval_coverage(data: Path) -> None:
    with (data / "agreement" / "ontolearn-ai.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    correct = np.array([row["verdict"] == "correct" for row in rows])
    depths = Hierarchy.from_labels((row["child"], row["parent"]) for row in rows).depths
    by_depth = [depth_band(depths[matching_key(row["parent"])] + 1) for row in rows]
    for name, strata in (("plain", ["all"] * len(rows)), ("stratified by depth", by_depth)):
        intervals = []
        for seed in range(SAMPLES):
            sample = draw(dict(enumerate(strata)), SIZE, seed)
            weights = stratum_weights([strata[item] for item in sample], Counter(strata))
            intervals.append(precision(correct[sample], weights).interval)
        low, high = np.array(intervals).T
        held = ((low <= correct.mean()) & (correct.mean() <= high)).mean()
        print(f"{name}: holds {correct.mean():.1%} in {held:.1%} of samples; mean width {(high - low).mean():.3f}")


def measure(concepts: int, items: int) -> dict[str, float]:
    project, _ = made_up_project(concepts)
    assert project.run
    users = [User.objects.create_user(f"judge-{concepts}-{number}") for number in range(ANNOTATORS)]
    for user in users:
        project.memberships.create(user=user, role=Role.ANNOTATOR)
    design = Design("Timing", [project.run], users, items, ANNOTATORS, seed=1, strata="depth")
    times = {"drawing the sample": seconds(partial(create_study, project, design, actor=OWNER))}
    study, chance = project.studies.get(), random.Random(0)
    judgments = Judgment.objects.filter(item__study=study)
    judgments.update(answer="correct")
    ids = list(judgments.values_list("pk", flat=True))
    for answer, share in (("incorrect", 0.2), ("unsure", 0.03), ("", 0.01)):
        Judgment.objects.filter(pk__in=chance.sample(ids, int(share * len(ids)))).update(answer=answer)

    # The gold moves a fifth of the edges, and gives a tenth of the concepts a second parent.
    learned = [(edge.child, edge.parent) for edge in run_edges(project.run)]

    def elsewhere(child: str) -> str:
        return f"term {chance.randrange(int(child.split()[1]))}"

    gold = [(child, elsewhere(child) if chance.random() < 0.2 else parent) for child, parent in learned]
    gold += [(child, elsewhere(child)) for child, _ in chance.sample(learned, len(learned) // 10)]
    tables = {
        "learned.tsv": write_table(["child", "parent"], learned),
        "gold.tsv": write_table(["child", "parent"], gold),
        "ratings.tsv": write_table(JUDGMENT_HEADER, anonymous_judgments(study)),
    }
    for name, content in tables.items():
        (settings.DATA_FOLDER / name).write_bytes(content)
    stored = add_gold(project, File("gold.tsv", tables["gold.tsv"]), actor=OWNER)

    owner, annotator = signed_in(), signed_in(users[0])
    report, card = (reverse(name, args=[project.pk, study.pk]) for name in ("study", "judge"))
    comparison = reverse("comparison", args=[project.pk], query={"run": 1, "against": f"gold-{stored.pk}"})
    requests = {
        "an answer, and the next card": partial(annotator.post, card, {"position": 1, "answer": "correct"}),
        "the report's page": partial(owner.get, report),
        "downloading all of it": partial(owner.get, report, {"file": "all.zip"}),
        "the comparison's page": partial(owner.get, comparison),
    }
    for name, request in requests.items():
        assert request().status_code == 200, name
        times[name] = seconds(request)
    paths = [settings.DATA_FOLDER / name for name in tables]
    return times | {"`agreement`": timed("agreement", paths[2]), "`evaluate`": timed("evaluate", *paths[:2])}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    interval_coverage(parser.parse_args().data)
    small, large = measure(500, 300), measure(50_000, 10_000)
    print("| Seconds | 300 items, 500 concepts | 10,000 items, 50,000 concepts |")
    for name in small:
        print(f"| {name[0].upper()}{name[1:]} | {small[name]:.2f} | {large[name]:.2f} |")


if __name__ == "__main__":
    main()
