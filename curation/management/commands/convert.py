from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from curation.formats.reading import Options, read_vocabulary
from curation.formats.registry import FORMATS
from curation.formats.vocabulary import Vocabulary, checked_base_iri, checked_language, default_base_iri
from curation.management.base import TaxoappCommand, output_format, reading, write


class Command(TaxoappCommand):
    help = "Convert a vocabulary from one format to another, as an import and an export would. Nothing is stored."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", type=Path, metavar="IN", help="SKOS, OWL, OBO, .taxo, a table or text")
        parser.add_argument("output", type=Path, metavar="OUT", help=f".{', .'.join(FORMATS)}")
        parser.add_argument("--base", metavar="IRI", help="for relative IRIs, and for concepts that have none")
        parser.add_argument("--context", type=Path, metavar="F", help="stands in for a remote JSON-LD @context")
        parser.add_argument("--language", default="en", help="of text that has no language tag (default: en)")
        parser.add_argument("--separate", action="store_true", help="a label under several parents is several concepts")

    def handle(self, *, source: Path, output: Path, base: str | None, context: Path | None, **options: Any) -> None:
        extension, given = output_format(output, FORMATS, [source, context]), None
        base_iri = checked_base_iri(base) if base else default_base_iri(source.stem)
        blank = Vocabulary(base_iri, source.stem, [], [], checked_language(options["language"]))
        if context:
            with reading(context) as file:
                given = file.data
        with reading(source) as file:
            found, remarks = read_vocabulary(file, blank, Options(given, options["separate"]))
        for what, number, examples in remarks.listed():
            self.tell(f"{what}: {number:,} ({'; '.join(examples[:3])})")
        vocabulary = found.without_held()
        write(output, FORMATS[extension].write(vocabulary))
        self.tell(f"Wrote {vocabulary.extent} to {output}")
