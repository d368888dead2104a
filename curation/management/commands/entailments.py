from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from curation.formats.tables import write_table
from curation.management.base import SEPARATORS, output_format, write
from curation.management.corpora import CorpusCommand
from curation.management.upgrading import migrate
from curation.queries.indexes import PARSING, indexed
from pipeline.corpus.documents import Document
from pipeline.entailment.indexing import corpus_digest
from pipeline.entailment.learning import learn_templates
from pipeline.entailment.pivots import checked_verb, pivot_template
from pipeline.processes import collector_paused
from pipeline.progress import Stage

HEADER = ("pivot", "template", "anchor_sets", "sentences", "example")


class Command(CorpusCommand):
    help = "Find the other ways in which some documents say what a verb says."
    slow_stages = (Stage.ANALYSIS, PARSING)

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--pivot", required=True, nargs="+", action="extend", metavar="VERB", help='such as cause, or "lead to"'
        )
        parser.add_argument("--output", required=True, type=Path, metavar="F", help=".tsv or .csv")

    @collector_paused()
    def handle(self, *, corpus: list[Path], pivot: list[str], output: Path, **options: Any) -> None:
        separator = SEPARATORS[output_format(output, SEPARATORS, corpus)]
        verbs = {given: checked_verb(given) for given in pivot}
        documents = [item for item in self.read_corpus(corpus) if isinstance(item, Document)]
        migrate()
        index = indexed(corpus_digest(each.digest for each in documents), lambda: documents, self.progress)
        rows: list[Sequence[object]] = []
        for given, verb in verbs.items():
            learned = learn_templates(index, pivot_template(index, verb))
            rows += [(given, e.wording, e.anchor_sets, e.sentences, e.statements[0].text) for e in learned.templates]
            self.tell(f"{learned.pivot.wording}: {len(learned.templates)} templates")
            for step, count in learned.survivors.items() if learned.is_sparse else ():
                self.tell(f"{count:>9,}  {step}")
        write(output, write_table(HEADER, rows, separator))
        self.tell(f"Wrote {len(rows):,} templates to {output}")
