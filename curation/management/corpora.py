"""What the commands that read a corpus share. The others are spared the time that its parsers take to load."""

from argparse import ArgumentParser
from itertools import chain
from pathlib import Path

from curation.management.base import TaxoappCommand
from pipeline.corpus.documents import Document, Skipped
from pipeline.corpus.readers.archives import files_at
from pipeline.corpus.reading import read_documents
from pipeline.errors import UserError


class CorpusCommand(TaxoappCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("corpus", nargs="+", type=Path, metavar="CORPUS", help="a file, a folder or a ZIP")

    def read_corpus(self, paths: list[Path]) -> list[Document | Skipped]:
        """The documents and the skipped files. It is an error if none can be read."""
        items = list(read_documents(chain.from_iterable(map(files_at, paths)), {}))
        skipped = [item for item in items if isinstance(item, Skipped)]
        if not items:
            raise UserError(f"{paths[0]} holds no files")
        if len(skipped) == len(items):
            others = f" (and {len(items) - 1} more could not be read)" if len(items) > 1 else ""
            raise UserError(f"{skipped[0].name} {skipped[0].cause}{others}")
        for item in skipped:
            self.tell(f"Skipped: {item.name} {item.cause}")
        return items
