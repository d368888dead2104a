"""Running a study, adjudicating it, and keeping gold standards."""

from curation.actions.history import Conflict, change_set
from curation.actions.judging import unblind
from curation.models import Answer, Gold, Item, Phase, Project, Study, Verb
from curation.models.studies import Kind
from curation.permissions import Actor, Permission, is_blind, require
from pipeline.corpus.readers.archives import File
from pipeline.corpus.readers.characters import one_line
from pipeline.corpus.readers.failures import naming
from pipeline.errors import UserError
from pipeline.evaluation.reading import checked_gold, read_edges

_NEXT_PHASE: dict[str, tuple[Phase, str]] = {
    Phase.PILOT: (Phase.OPEN, "ended the pilot of"),
    Phase.OPEN: (Phase.CLOSED, "closed"),
    Phase.CLOSED: (Phase.OPEN, "reopened"),
}


def advance(study: Study, *, seen: str, actor: Actor) -> None:
    """End the pilot, close the study or reopen it, whichever follows the phase that the actor saw."""
    with change_set(study.project, actor, Verb.STUDY, Permission.MANAGE) as changes:
        study.refresh_from_db()
        if study.phase != seen:
            raise Conflict(f"The study is {study.phase} by now. Nothing was changed.")
        phase, done = _NEXT_PHASE[study.phase]
        changes.update(study, phase=phase)
        for membership in changes.project.memberships.select_related("user"):
            if not is_blind(membership):
                unblind(changes.project, membership.user)
        changes.describe(f"{done} the study “{study.title}”")


def set_guidelines(study: Study, guidelines: str, *, actor: Actor) -> None:
    with change_set(study.project, actor, Verb.STUDY, Permission.MANAGE) as changes:
        study.refresh_from_db()
        if study.phase == Phase.CLOSED:
            raise UserError("A closed study keeps the guidelines that it was judged by.")
        changes.update(study, guidelines=guidelines)
        changes.describe(f"changed the guidelines of the study “{study.title}”")


def adjudicate(item: Item, ruling: Answer | None, *, actor: Actor) -> None:
    """Settle an item or, with None, leave it to the majority again. The annotators' answers stay as they are."""
    with change_set(item.study.project, actor, Verb.STUDY, Permission.MANAGE) as changes:
        item = Item.objects.select_related("study").get(pk=item.pk)
        if item.study.phase != Phase.CLOSED or item.is_pilot:
            raise UserError("Close the study before adjudicating, so that the answers can't change any more.")
        changes.update(item, ruling=ruling or "", ruled_by=actor.username if ruling else "")
        link = "for" if item.study.kind == Kind.TEMPLATES else "under"
        changes.describe(f"adjudicated “{item.child}” {link} “{item.parent}” in the study “{item.study.title}”")


def add_gold(project: Project, file: File, *, actor: Actor) -> Gold:
    require(actor, project, Permission.EDIT)
    with naming(file.name):
        rows = read_edges(file)
        checked_gold(rows)
    with change_set(project, actor, Verb.STUDY) as changes:
        gold = project.golds.create(name=one_line(file.name)[:500], rows=rows)
        changes.describe(f"added the gold standard {gold.name}")
    return gold
