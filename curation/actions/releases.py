from dataclasses import replace

from django.utils import timezone

from curation.actions.bulk import batches
from curation.actions.history import Conflict, change_set
from curation.formats.snapshots import freeze
from curation.models import Project, Release, Verb
from curation.permissions import Actor, Permission, require
from curation.queries.vocabulary import Scope, draft
from pipeline import limits
from pipeline.corpus.readers.characters import one_line, printable
from pipeline.errors import UserError


def publish_release(project: Project, name: str, notes: str = "", *, actor: Actor) -> Release:
    """Freeze what is accepted. The snapshot is taken before the lock, so that reviewers are not held up."""
    require(actor, project, Permission.MANAGE)
    name, issued = one_line(name), timezone.now().replace(microsecond=0)
    if not 0 < len(name) <= 100 or len(notes) > limits.NOTE_CHARACTERS:
        raise UserError(
            f"A release needs a name of at most 100 characters, and notes of at most {limits.NOTE_CHARACTERS:,}."
        )
    vocabulary = replace(draft(project, Scope.ACCEPTED), version=name, issued=issued)
    live = sum(not each.deprecation for each in vocabulary.concepts)
    if not live:
        raise UserError("Nothing has been accepted yet, so there is nothing to release.")
    snapshot = freeze(vocabulary)
    with change_set(project, actor, Verb.RELEASE, Permission.MANAGE) as changes:
        if project.releases.filter(name__iexact=name).exists():
            raise UserError(f"There is a release named “{name}” already, and a release never changes.")
        unmarked = dict(project.concepts.filter(released=False).values_list("iri", "pk"))
        for batch in batches((unmarked[each.iri] for each in vocabulary.concepts if each.iri in unmarked), 10_000):
            if project.concepts.filter(pk__in=batch, visible=False, retired="").exists():
                raise Conflict("A concept was taken back while the release was being made. Publish it again.")
            project.concepts.filter(pk__in=batch).update(released=True, curated=True)
        changes.describe(f"published the release “{name}”")
        return project.releases.create(
            name=name,
            notes=printable(notes).strip(),
            licence=vocabulary.licence,
            actor_name=actor.username,
            issued=issued,
            concepts=live,
            edges=len(vocabulary.edges),
            snapshot=snapshot,
        )
