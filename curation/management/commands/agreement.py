import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from curation.formats.results import AGREEMENT_NAMES
from curation.management.base import TaxoappCommand, reading
from pipeline.evaluation.agreement import measure_agreement
from pipeline.evaluation.reading import read_ratings


class Command(TaxoappCommand):
    help = "Print, as JSON, how well annotators agree."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("ratings", type=Path, metavar="RATINGS", help="a table of item, annotator and label")

    def handle(self, *, ratings: Path, **options: Any) -> None:
        with reading(ratings) as file:
            answers, missing = read_ratings(file)
        agreement = measure_agreement(answers)
        figures = {name: getattr(agreement, name) for name in AGREEMENT_NAMES}
        result = {
            **{name: figure.value for name, figure in figures.items()},
            "items": len(set(answers.items.tolist())),
            "annotators": len(answers.names),
            "answers": len(answers.items),
            "missing_answers": missing,
            "n": {name: figure.n for name, figure in figures.items()},
            "intervals": {name: figure.interval for name, figure in figures.items()},
            "reasons": {name: figure.note for name, figure in figures.items() if figure.note},
            "cohen_kappa": [
                {"annotators": pair, "value": each.value, "n": each.n, "interval": each.interval, "reason": each.note}
                for pair, each in agreement.cohen_kappa.items()
            ],
            "notes": agreement.notes,
        }
        self.stdout.write(json.dumps(result, indent=2, allow_nan=False))
