"""Importing a vocabulary: a preview first, and then all of it or nothing."""

import zlib
from dataclasses import replace

from curation.actions.bulk import refresh_statistics
from curation.actions.corpus import add_documents
from curation.actions.history import change_set
from curation.actions.jobs import Stopped, end, perform, while_running
from curation.actions.joining import join
from curation.actions.scheduling import refuse_while_active
from curation.actions.staging import stage, tie_terms
from curation.formats.rdf import scheme_title
from curation.formats.reading import Options, check_vocabulary_file, read_vocabulary
from curation.formats.references import as_glossary
from curation.formats.remarks import Remarks
from curation.formats.vocabulary import Vocabulary
from curation.models import Concept, Edge, Import, JobState, Label, Note, Project, Sense, Term, User, Verb
from curation.permissions import OPERATOR, Actor, Permission, require
from curation.queries.imports import matches, preview
from pipeline.corpus.readers.archives import File
from pipeline.corpus.readers.characters import one_line
from pipeline.corpus.readers.failures import naming
from pipeline.errors import UserError
from pipeline.processes import collector_paused


def receive_vocabulary(
    project: Project, file: File, *, actor: Actor, context: File | None = None, as_reference: bool = False
) -> Import:
    """Store the file for `make_preview`. Nothing in the project changes."""
    require(actor, project, Permission.EDIT)
    name = one_line(file.name)[-500:]
    with naming(name):
        check_vocabulary_file(name, len(file.data))
    return project.imports.create(
        name=name,
        actor_name=actor.username,
        as_reference=as_reference,
        data=zlib.compress(file.data, 1),
        context=zlib.compress(context.data) if context else None,
    )


def carry_out(imported: Import) -> None:
    (take_in if imported.confirmed else make_preview)(imported)


def make_preview(imported: Import) -> None:
    def work(imported: Import) -> None:
        while_running(imported).update(preview=preview(imported.project, *_read(imported), imported.as_reference))

    perform(imported, work)


def confirm_import(imported: Import, *, actor: Actor, separate: bool = False, match_labels: bool = True) -> None:
    """Queue it for `take_in`."""
    project = imported.project
    with change_set(project, actor, Verb.DOCUMENTS) as changes:
        if not project.imports.defer("data").get(pk=imported.pk).awaits_confirmation:
            raise UserError("That import has no preview to confirm, or has been confirmed already.")
        for jobs in (project.runs.all(), project.imports.filter(confirmed=True)):
            refuse_while_active(jobs, "A run or another import is under way. Confirm this one when it has ended.")
        project.imports.filter(pk=imported.pk).update(
            state=JobState.WAITING,
            error="",
            attempt=0,
            ended=None,
            confirmed=True,
            confirmed_by=actor if isinstance(actor, User) else None,
            separate=separate,
            match_labels=match_labels,
        )
        changes.describe(f"started to import {imported.name}")
    imported.refresh_from_db(fields=["state", "confirmed", "attempt"])


def take_in(imported: Import) -> None:
    perform(imported, _add_reference if imported.as_reference else _add_concepts)


@collector_paused()
def _add_concepts(imported: Import) -> None:
    vocabulary, _ = _read(imported)
    if imported.project.scheme_iri not in ("", vocabulary.scheme) or imported.project.releases.exists():
        vocabulary = _in_its_own_scheme(vocabulary, imported.project)
    found = matches(imported.project, vocabulary, imported.match_labels)
    ids = stage(imported, vocabulary, found)
    tie_terms(imported, (each for each in vocabulary.concepts if each.iri not in found.existing), ids)
    with change_set(imported.project, imported.confirmed_by or OPERATOR, Verb.IMPORT) as changes:
        if not while_running(imported).update(record=changes.record, data=b""):
            raise Stopped
        join(changes, imported, vocabulary, found, ids)
        end(while_running(imported), JobState.FINISHED)
        changes.describe(f"imported {imported.name}: {vocabulary.extent}")
    refresh_statistics(Term, Sense, Concept, Edge, Label, Note)


def _in_its_own_scheme(vocabulary: Vocabulary, project: Project) -> Vocabulary:
    """The project's scheme is settled, so the file's stands beside it."""
    if vocabulary.scheme in ("", project.scheme_iri or project.base_iri):
        return vocabulary
    concepts = [replace(each, schemes=each.schemes or (vocabulary.scheme,)) for each in vocabulary.concepts]
    return replace(vocabulary, concepts=concepts, scheme="", extras=vocabulary.extras + scheme_title(vocabulary))


def _add_reference(imported: Import) -> None:
    with naming(imported.name):
        glossary = as_glossary(imported.name, _read(imported)[0])
    add_documents(imported.project, [glossary], actor=imported.confirmed_by or OPERATOR)


def _read(imported: Import) -> tuple[Vocabulary, Remarks]:
    project = imported.project
    blank = Vocabulary(project.base_iri, project.title, [], [], project.language)
    options = Options(zlib.decompress(imported.context) if imported.context else None, imported.separate)
    with naming(imported.name):
        return read_vocabulary(File(imported.name, zlib.decompress(imported.data)), blank, options)
