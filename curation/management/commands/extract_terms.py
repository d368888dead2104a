from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings

from curation.formats.tables import write_table
from curation.management.base import SEPARATORS, output_format, write
from curation.management.corpora import CorpusCommand
from pipeline.corpus.corpus import analyse_corpus
from pipeline.corpus.documents import Document, in_run_order
from pipeline.embeddings import embed
from pipeline.processes import collector_paused
from pipeline.progress import Stage
from pipeline.terms.extraction import Extraction, extract_terms
from pipeline.terms.listing import list_terms
from pipeline.terms.ranking import ScoredTerm

HEADER = ("term", "score", "frequency", "pertinence", "consensus", "cohesion", "variants")


class Command(CorpusCommand):
    help = "List every candidate term of some documents, best first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--output", required=True, type=Path, metavar="F", help=".tsv or .csv")

    @collector_paused()
    def handle(self, *, corpus: list[Path], output: Path, **options: Any) -> None:
        separator = SEPARATORS[output_format(output, SEPARATORS, corpus)]
        documents = in_run_order(item for item in self.read_corpus(corpus) if isinstance(item, Document))
        analysed = analyse_corpus(documents, settings.SPACY_MODEL, progress=self.progress)
        self.progress(Stage.TERMS, 0)
        extraction = extract_terms(analysed)
        terms = list_terms(extraction, partial(embed, model=settings.EMBEDDING_MODEL))
        write(output, write_table(HEADER, _rows(terms, extraction), separator))
        self.tell(f"Wrote {len(terms):,} terms to {output}")


def _rows(terms: list[tuple[float, ScoredTerm]], extraction: Extraction) -> Iterator[Sequence[object]]:
    for score, term in terms:
        label = extraction.usages[term.key].label()
        measures = (round(each, 4) for each in (term.pertinence, term.consensus, term.cohesion))
        yield label, round(score, 4), term.frequency, *measures, "|".join(extraction.variants(term.key, label))
