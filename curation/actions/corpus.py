from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from itertools import groupby, islice
from typing import IO, TypeVar

from django.db import transaction
from django.db.models import F

from curation.actions.bulk import BATCH_ROWS, delete_in_batches
from curation.actions.history import change_set
from curation.actions.jobs import heartbeat, perform, still_mine, while_running
from curation.models import ACTIVE, Document, JobState, Project, SkippedFile, Upload, UploadPart, Verb, WikiPage
from curation.models.parts import PART_BYTES
from curation.permissions import Actor, Permission, require
from curation.queries.corpus import own_documents
from pipeline import limits
from pipeline.corpus import documents as plain
from pipeline.corpus.readers.archives import TOO_LARGE, File
from pipeline.corpus.readers.characters import one_line
from pipeline.corpus.reading import read_documents
from pipeline.errors import UserError
from pipeline.grouping import by_size

_CUT_OFF = "The upload was cut off. Send the files again."

T = TypeVar("T")


def receive_files(project: Project, files: Iterable[tuple[str, int, IO[bytes]]], *, actor: Actor) -> Upload:
    """Store files (name, size, content) for `read_upload`, which parses them away from the web server."""
    require(actor, project, Permission.EDIT)
    upload = project.uploads.create(actor_name=actor.username, state=JobState.RUNNING, is_received=False)

    def parts() -> Iterator[tuple[UploadPart, int]]:
        for number, (name, size, content) in enumerate(files):
            name = one_line(name)[-500:]
            if size > limits.FILE_BYTES:
                upload.skipped.create(name=name, cause=TOO_LARGE)
                continue
            for _ in range(0, size or 1, PART_BYTES):
                data = content.read(PART_BYTES)
                yield UploadPart(upload=upload, file=number, name=name, data=data), len(data)

    try:
        with heartbeat(upload):
            for batch in _by_size(parts()):
                UploadPart.objects.bulk_create(batch)
        with change_set(project, actor, Verb.DOCUMENTS) as changes:
            if not while_running(upload).update(state=JobState.WAITING, is_received=True):
                raise UserError(_CUT_OFF)
            changes.describe("added documents")
    except BaseException:
        upload.delete()
        raise
    upload.refresh_from_db()
    return upload


def read_upload(upload: Upload) -> None:
    def work(upload: Upload) -> None:
        if not upload.is_received:
            raise UserError(_CUT_OFF)
        _store(upload, islice(read_documents(_files(upload), _known(upload.project)), upload.handled, None))

    perform(upload, work)
    discard_spent_files()


def discard_spent_files() -> None:
    delete_in_batches(UploadPart.objects.exclude(upload__state__in=ACTIVE), 10)


def add_documents(project: Project, items: Iterable[plain.Document | plain.Skipped], *, actor: Actor) -> None:
    """Add documents that are already read. No file is stored, so nobody else could finish this."""
    with change_set(project, actor, Verb.DOCUMENTS) as changes:
        upload = project.uploads.create(actor_name=actor.username, is_received=False)
        changes.describe("added documents")
    perform(upload, lambda upload: _store(upload, items))
    upload.refresh_from_db()
    if upload.state != JobState.FINISHED:
        raise UserError(upload.error or _CUT_OFF)


def add_pasted_text(project: Project, name: str, text: str, *, actor: Actor) -> None:
    require(actor, project, Permission.EDIT)
    [item] = read_documents([File("pasted.txt", text.encode("utf-8-sig"))], _known(project))
    if isinstance(item, plain.Skipped):
        raise UserError(f"The text {item.cause}.")
    add_documents(project, [replace(item, name=one_line(name))], actor=actor)


def set_withdrawn(document: Document, withdrawn: bool, *, actor: Actor) -> None:
    with change_set(document.project, actor, Verb.DOCUMENTS) as changes:
        document.refresh_from_db(fields=["withdrawn"])
        changes.update(document, withdrawn=withdrawn)
        changes.describe(f"{'withdrew' if withdrawn else 'restored'} {document.name}")


def store_documents(project: Project, documents: Iterable[plain.Document]) -> None:
    """In short transactions. A text that the project has, perhaps since a moment ago, stays as it is."""
    for batch in _by_size((each, len(each.text)) for each in documents):
        rows = [
            Document(
                project=project,
                name=each.name,
                digest=each.digest,
                is_glossary=each.is_glossary,
                is_reference=each.is_reference,
                words=len(each.text.split()),
                text=each.text,
            )
            for each in batch
        ]
        credits = {(each.digest, each.is_reference): each.credit for each in batch if each.credit}
        with transaction.atomic():
            Document.objects.bulk_create(rows, ignore_conflicts=True)
            stored = project.documents.filter(digest__in=[digest for digest, _ in credits])
            pages = [
                WikiPage(document_id=pk, is_looked_up=is_reference, credit=asdict(credits[digest, is_reference]))
                for pk, digest, is_reference in stored.values_list("pk", "digest", "is_reference")
                if (digest, is_reference) in credits
            ]
            WikiPage.objects.bulk_create(pages, ignore_conflicts=True)


def _known(project: Project) -> dict[str, str]:
    rows = own_documents(project).values_list("digest", "name", "withdrawn")
    return {digest: f"{name}, which is withdrawn" if withdrawn else name for digest, name, withdrawn in rows}


def _files(upload: Upload) -> Iterator[File]:
    listed = list(upload.parts.order_by("pk").values_list("pk", "file", "name"))
    for (_, name), parts in groupby(listed, lambda part: part[1:]):
        yield File(name, b"".join(UploadPart.objects.get(pk=part[0]).data for part in parts))


def _store(upload: Upload, items: Iterable[plain.Document | plain.Skipped]) -> None:
    for batch in _by_size((item, len(getattr(item, "text", ""))) for item in items):
        documents = [item for item in batch if isinstance(item, plain.Document)]
        with still_mine(upload):
            store_documents(upload.project, documents)
            SkippedFile.objects.bulk_create(
                SkippedFile(upload=upload, name=item.name, cause=item.cause)
                for item in batch
                if isinstance(item, plain.Skipped)
            )
            while_running(upload).update(loaded=F("loaded") + len(documents), handled=F("handled") + len(batch))


def _by_size(items: Iterable[tuple[T, int]]) -> Iterator[list[T]]:
    return by_size(items, PART_BYTES, BATCH_ROWS)
