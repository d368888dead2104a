import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from curation.management.base import TaxoappCommand, reading
from pipeline.evaluation.comparison import compare
from pipeline.evaluation.hierarchy import Hierarchy
from pipeline.evaluation.reading import checked_gold, read_edges


class Command(TaxoappCommand):
    help = "Print, as JSON, how a learned taxonomy compares with a gold standard."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("learned", type=Path, metavar="LEARNED", help="a table of child and parent")
        parser.add_argument("gold", type=Path, metavar="GOLD", help="another")
        parser.add_argument("--differences", action="store_true", help="also list the edges that only one of them has")

    def handle(self, *, learned: Path, gold: Path, differences: bool, **options: Any) -> None:
        with reading(learned) as file:
            ours = Hierarchy.from_labels(read_edges(file))
        with reading(gold) as file:
            theirs = checked_gold(read_edges(file))
        found = compare(ours, theirs)
        result = {
            **{name: figure.value for name, figure in found.scores.items()},
            "fowlkes_mallows_by_cut": found.cuts,
            "learned": asdict(found.learned),
            "gold": asdict(found.gold),
            "reasons": {name: figure.note for name, figure in found.scores.items() if figure.note},
            "notes": found.notes,
            **({"only_learned": found.only_learned, "only_gold": found.only_gold} if differences else {}),
        }
        self.stdout.write(json.dumps(result, indent=2, allow_nan=False))
