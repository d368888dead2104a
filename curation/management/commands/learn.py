from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings as site

from curation.actions.corpus import add_documents
from curation.actions.projects import create_project
from curation.actions.runs import execute_run, start_run
from curation.actions.terms import add_terms, set_roots
from curation.actions.web import set_web_access
from curation.formats.proposals import CANDIDATE_HEADER, candidate_rows, proposed_vocabulary
from curation.formats.registry import FORMATS
from curation.formats.tables import write_table
from curation.formats.vocabulary import Vocabulary
from curation.management.base import SEPARATORS, output_format, reading, write
from curation.management.corpora import CorpusCommand
from curation.management.upgrading import migrate
from curation.models import Project, RunKind
from curation.permissions import OPERATOR
from curation.queries.vocabulary import Scope, draft
from curation.queries.web import site_wiki, wiki_host
from pipeline.corpus.corpus import analyse_corpus
from pipeline.corpus.documents import Document, Skipped, in_run_order
from pipeline.corpus.readers.characters import one_line
from pipeline.corpus.readers.term_lists import read_term_list
from pipeline.corpus.reading import read_glossary_file
from pipeline.embeddings import embed
from pipeline.errors import UserError
from pipeline.learning import learn
from pipeline.progress import Progress
from pipeline.proposal import Method, Proposal, Recovery, Relation, Settings, Terminology
from pipeline.start import Start
from pipeline.web.lookup import look_up


class Command(CorpusCommand):
    help = "Learn a taxonomy from documents."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--output", required=True, type=Path, metavar="F", help=f".{', .'.join(FORMATS)}")
        parser.add_argument("--terms", type=Path, metavar="F", help="place these terms instead of extracting some")
        parser.add_argument("--roots", type=Path, metavar="F", help="the top concepts")
        parser.add_argument("--glossary", type=Path, metavar="F", action="append", default=[], help="term, definition")
        parser.add_argument("--candidates", type=Path, metavar="F", help="also write each term's best parents")
        parser.add_argument("--project", metavar="NAME", help="keep the result in a new project, for review")
        parser.add_argument(
            "--web", action="store_true", help="look up definitions, which sends terms to the wiki in TAXOAPP_WIKI"
        )
        parser.add_argument("--method", choices=[each.value for each in Method], default=Settings.method.value)
        parser.add_argument("--relation", choices=[each.value for each in Relation], default=Settings.relation.value)
        parser.add_argument("--recovery", choices=[each.value for each in Recovery], default=Settings.recovery.value)

    def handle(self, *, corpus: list[Path], output: Path, candidates: Path | None, web: bool, **options: Any) -> None:
        settings = Settings.from_plain(options)
        inputs = [*corpus, options["terms"], options["roots"], *options["glossary"]]
        extension = output_format(output, FORMATS, inputs)
        separator = SEPARATORS[output_format(candidates, SEPARATORS, [*inputs, output])] if candidates else ""
        given, roots = (_term_list(options[name]) for name in ("terms", "roots"))
        terminology = Terminology(given, roots, only_given=bool(given))
        glossaries = [_glossary(path) for path in options["glossary"]]
        items = self.read_corpus(corpus)
        loaded = {item.digest for item in items if isinstance(item, Document)}
        items += [each for each in glossaries if each.digest not in loaded]
        if web:
            self.tell(f"Terms will be sent to {wiki_host()}")
        if options["project"]:
            proposal, vocabulary = self._learn_in_project(options["project"], items, terminology, settings, web)
        else:
            documents = in_run_order(item for item in items if isinstance(item, Document))
            analysed = analyse_corpus(documents, site.SPACY_MODEL, progress=self.progress)
            embedder = partial(embed, model=site.EMBEDDING_MODEL)
            proposal = learn(analysed, terminology, settings, self.progress, embedder, _look_up if web else None)
            vocabulary = proposed_vocabulary(proposal, settings.relation, documents, output.stem)
        if proposal.warning:
            self.tell(f"Warning: {proposal.warning}")
        write(output, FORMATS[extension].write(vocabulary))
        if candidates:
            write(candidates, write_table(CANDIDATE_HEADER, candidate_rows(proposal), separator))
        self.tell(f"Wrote {vocabulary.extent} to {output}")

    def _learn_in_project(
        self, title: str, items: list[Document | Skipped], terminology: Terminology, settings: Settings, web: bool
    ) -> tuple[Proposal, Vocabulary]:
        migrate()
        if Project.objects.filter(title__iexact=one_line(title), deleted=None).exists():
            raise UserError(f"A project named “{title}” exists already. Choose another name, or learn in the browser.")
        project = create_project(title, actor=OPERATOR)
        add_documents(project, items, actor=OPERATOR)
        if web:
            set_web_access(project, True, actor=OPERATOR)
        if terminology.roots:
            set_roots(project, terminology.roots, actor=OPERATOR)
        if terminology.given:
            add_terms(project, terminology.given, only=True, actor=OPERATOR)
        run = start_run(project, RunKind.TAXONOMY, settings, actor=OPERATOR)
        proposal = execute_run(run, self.progress)
        if proposal is None:
            run.refresh_from_db()
            raise UserError(run.error or "The run was cancelled.")
        return proposal, draft(project, Scope.LIVE)


def _look_up(start: Start, settings: Settings, progress: Progress) -> Start:
    """The wiki's answers are cached in the site's database."""
    migrate()
    with site_wiki() as wiki:
        return look_up(wiki, set(), start, settings, progress)


def _term_list(path: Path | None) -> tuple[str, ...]:
    if path is None:
        return ()
    with reading(path) as file:
        return tuple(read_term_list(file.name, file.data))


def _glossary(path: Path) -> Document:
    with reading(path) as file:
        return read_glossary_file(file)
