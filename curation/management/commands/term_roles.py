from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from curation.formats.roles import MEDIA_TYPES, role_table
from curation.management.base import output_format, reading, write
from curation.management.corpora import CorpusCommand
from pipeline.corpus.corpus import analyse_corpus
from pipeline.corpus.documents import Document, Skipped, in_run_order
from pipeline.corpus.readers.failures import naming
from pipeline.errors import UserError
from pipeline.progress import Stage
from pipeline.roles.analysis import find_roles
from pipeline.roles.categories import Categories, by_folder, by_table, read_categories
from pipeline.roles.contrasts import FEWEST_DOCUMENTS
from pipeline.roles.regions import LARGEST_RADIUS, RADIUS
from pipeline.roles.units import Unit


class Command(CorpusCommand):
    help = "Give each term's φ, δ and role in each category of some documents, against the category's siblings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        add("--categories", type=Path, metavar="F", help="a table of document and category; by default, the folders")
        add("--radius", type=float, default=RADIUS, help=f"of the neutral region (default {RADIUS})")
        add("--unit", choices=[each.value for each in Unit], default=Unit.AUTOMATIC, help="what is counted")
        add("--output", required=True, type=Path, metavar="F", help=".tsv, .csv or .xlsx")

    def handle(
        self, *, corpus: list[Path], categories: Path | None, radius: float, unit: str, output: Path, **options: Any
    ) -> None:
        extension = output_format(output, MEDIA_TYPES, [*corpus, categories])
        if not 0 <= radius <= LARGEST_RADIUS:
            raise UserError(f"--radius must be from 0 to {LARGEST_RADIUS}")
        found = self._categories(corpus, categories)
        for warning in found.warnings:
            self.tell(warning)
        analysed = analyse_corpus(found.documents, settings.SPACY_MODEL, progress=self.progress)
        self.progress(Stage.TERMS, 0)
        roles = find_roles(analysed, found.nodes, Unit(unit))
        counted = Unit.PASSAGES if roles.in_passages else Unit.DOCUMENTS
        sides = [roles.sides(node) for node in range(len(found.nodes))]
        if not any(each.suffice for each in sides):
            need = f"a category needs {FEWEST_DOCUMENTS} {counted}, and so do its siblings together"
            raise UserError(f"{categories or corpus[0]} gives not enough documents: {need}")
        for node, each in zip(found.nodes, sides, strict=True):
            if not each.suffice:
                self.tell(f"Not enough documents: {node.id} has {each.size} {counted}, and its siblings {each.others}")
        write(output, role_table(roles, roles.contrasts(), radius, extension, selected=False))
        done, total = sum(each.suffice for each in sides), roles.occurrences.matrix.shape[0]
        self.tell(f"Wrote the roles in {done:,} categories, from {total:,} {counted}, to {output}")

    def _categories(self, corpus: list[Path], table: Path | None) -> Categories:
        if table:
            with reading(table) as file:
                filings = read_categories(file.name, file.data)
        items = self.read_corpus(corpus)
        documents = in_run_order(each for each in items if isinstance(each, Document))
        skipped = [each for each in items if isinstance(each, Skipped)]
        if table is None:
            with naming(f"{corpus[0]}:"):
                return by_folder(documents, skipped)
        with naming(table):
            return by_table(documents, skipped, filings)
