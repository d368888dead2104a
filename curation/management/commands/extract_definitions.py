from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from curation.formats.tables import write_table
from curation.management.base import SEPARATORS, TaxoappCommand, output_format, reading, write
from pipeline.corpus.readers.tables import read_table
from pipeline.evidence.lattices import shipped_model
from pipeline.evidence.rows import analyse_texts, defining_hypernyms

ADDED = ("is_definition", "hypernyms")


class Command(TaxoappCommand):
    help = "Say of each row whether its sentence defines its term, and with which hypernyms."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("table", type=Path, metavar="IN", help="a table with the columns term and sentence")
        parser.add_argument("--output", required=True, type=Path, metavar="F", help=".tsv or .csv")

    def handle(self, *, table: Path, output: Path, **options: Any) -> None:
        separator = SEPARATORS[output_format(output, SEPARATORS, [table])]
        with reading(table) as file:
            rows = read_table(file.name, file.data, {"term": ["term"], "sentence": ["sentence"]})
        analysed = analyse_texts(rows.column("sentence"), settings.SPACY_MODEL, self.progress)
        found = [
            defining_hypernyms(term, sentences, shipped_model())
            for term, sentences in zip(rows.column("term"), analysed, strict=True)
        ]
        kept = [place for place, heading in enumerate(rows.header) if heading and heading.lower() not in ADDED]
        names = {place: name for name, place in rows.columns.items()}
        header = [*(names.get(place, rows.header[place]) for place in kept), *ADDED]
        answered = (
            [*(row[place] for place in kept), int(hypernyms is not None), "|".join(hypernyms or ())]
            for row, hypernyms in zip(rows.rows, found, strict=True)
        )
        write(output, write_table(header, answered, separator))
        self.tell(f"Found {sum(each is not None for each in found):,} definitions in {len(found):,} rows")
