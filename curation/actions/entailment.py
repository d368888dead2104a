"""Learning a pivot's templates. Nothing shows its rows until the job has finished."""

from collections.abc import Iterator
from dataclasses import asdict

from curation.actions.bulk import batches, delete_in_batches, insert_all
from curation.actions.history import change_set
from curation.actions.jobs import Stopped, perform, reporter, still_mine, while_running
from curation.actions.scheduling import NO_DOCUMENTS, STILL_READING, cancel, refuse_while_active
from curation.models import ACTIVE, Document, Finding, Pivot, Project, Standing, Statement, Template, Verb
from curation.permissions import Actor
from curation.queries.entailment import corpus_documents, learned_pivots
from curation.queries.indexes import forget_indexes, indexed, is_indexed
from pipeline.corpus import documents as plain
from pipeline.entailment import learning
from pipeline.entailment.indexing import corpus_digest
from pipeline.entailment.pivots import checked_verb, pivot_template, suggest_pivots
from pipeline.errors import UserError

MOST_WAITING = 30


def start_pivot(project: Project, verb: str, *, actor: Actor) -> Pivot:
    """With no verb, only analyse the corpus. Asking for what is under way gives that job."""
    with change_set(project, actor, Verb.RUN) as changes:
        verb = checked_verb(verb) if verb.strip() else ""
        refuse_while_active(project.uploads, STILL_READING)
        if not (documents := corpus_documents(project)):
            raise UserError(NO_DOCUMENTS)
        active = project.pivots.filter(state__in=ACTIVE)
        if active.count() >= MOST_WAITING:
            raise UserError(f"{MOST_WAITING} verbs are waiting already. Start again when some have finished.")
        pivot = active.filter(verb=verb).first() or project.pivots.create(
            number=project.pivots.count() + 1,
            verb=verb,
            actor_name=actor.username,
            is_quick=is_indexed(corpus_digest(documents)),
        )
        changes.describe(f"asked for the templates of “{verb}”" if verb else "asked for the documents' frequent verbs")
    return pivot


def cancel_pivot(pivot: Pivot, *, actor: Actor) -> None:
    with change_set(pivot.project, actor, Verb.RUN) as changes:
        cancel(Pivot.objects.filter(pk=pivot.pk), "That has already ended.")
        changes.describe(f"cancelled the search for {f'templates of “{pivot.verb}”' if pivot.verb else 'verbs'}")


def learn_templates(job: Pivot) -> None:
    perform(job, _learn)
    _tidy(job.project)


def _learn(pivot: Pivot) -> None:
    progress = reporter(pivot)

    def read() -> Iterator[plain.Document]:
        for batch in batches(documents.values()):
            rows = Document.objects.filter(pk__in=batch).values_list("name", "text", "is_glossary", "is_reference")
            yield from (plain.Document(*row) for row in rows)

    _delete_findings([pivot.pk])
    documents = corpus_documents(pivot.project)
    _save(pivot, corpus=(corpus := corpus_digest(documents)))
    index = indexed(corpus, read, progress)
    _save(pivot, suggestions=[asdict(each) for each in suggest_pivots(index)])
    if not pivot.verb:
        return
    progress("Finding templates", 0)
    key = pivot_template(index, pivot.verb)
    accepted = pivot.project.templates.filter(pivot_key=key, state=Standing.ACCEPTED).values_list("key", flat=True)
    learned = learning.learn_templates(index, key, list(accepted))
    _record(pivot, learned, documents)
    anchors = [asdict(each) for each in learned.anchors]
    _save(pivot, key=key, wording=learned.pivot.wording, survivors=list(learned.survivors.items()), anchors=anchors)


def _save(pivot: Pivot, **values: object) -> None:
    if not while_running(pivot).update(**values):
        raise Stopped


def _record(pivot: Pivot, learned: learning.Learned, documents: dict[str, int]) -> None:
    rows = [Template(project=pivot.project, pivot_key=learned.pivot.key, key=each.key) for each in learned.templates]
    Template.objects.bulk_create(rows, ignore_conflicts=True)
    ids = dict(pivot.project.templates.filter(pivot_key=learned.pivot.key).values_list("key", "pk"))
    for rank, found in enumerate([learned.pivot, *learned.templates]):
        with still_mine(pivot):
            finding = pivot.findings.create(
                template_id=ids[found.key] if rank else None,
                rank=rank,
                wording=found.wording,
                anchor_sets=found.anchor_sets,
                sentences=found.sentences,
            )
        statements = (
            dict(finding_id=finding.pk, position=position, x=each.x, y=each.y)
            | dict(document_id=documents[each.document], paragraph=each.paragraph, quotation=each.text)
            | dict(zip(("x_start", "x_end", "y_start", "y_end"), (*each.x_span, *each.y_span), strict=True))
            for position, each in enumerate(found.statements)
        )
        insert_all(Statement, statements)


def _tidy(project: Project) -> None:
    """Drop the findings that nothing shows any more, and the indexes of the project's earlier sets of documents."""
    ended = list(project.pivots.exclude(state__in=ACTIVE).values_list("pk", flat=True))
    _delete_findings(list(set(ended) - set(learned_pivots(project).values_list("pk", flat=True))))
    corpora = project.pivots.exclude(corpus="").order_by("pk").values_list("corpus", flat=True)
    needed = Pivot.objects.exclude(pk__in=project.pivots.exclude(state__in=ACTIVE)).values_list("corpus", flat=True)
    forget_indexes(set(corpora) - {corpora.last(), *needed})


def _delete_findings(pivot_ids: list[int]) -> None:
    delete_in_batches(Statement.objects.filter(finding__pivot__in=pivot_ids), 2000)
    delete_in_batches(Finding.objects.filter(pivot__in=pivot_ids))
