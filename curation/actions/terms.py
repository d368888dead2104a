"""What the user says of terms. It takes effect in the next run."""

from collections.abc import Iterable, Mapping

from curation.actions.bulk import batches, insert_all
from curation.actions.concepts import checked_label, term_named
from curation.actions.history import change_set
from curation.models import Project, Term, Verb
from curation.permissions import Actor, Permission, require
from pipeline.proposal import Origin
from pipeline.terms.selection import keyed


def add_terms(project: Project, labels: Iterable[str], *, only: bool | None = None, actor: Actor) -> int:
    """Add terms in the user's spelling. `only` says whether runs are to use the user's terms alone."""
    wanted = _prepare(project, labels, actor)
    with change_set(project, actor, Verb.TERMS) as changes:
        _mark(wanted, given=True)
        if only is not None:
            changes.update(changes.project, only_given_terms=only)
        changes.describe(f"added terms: {len(wanted):,}")
    return len(wanted)


def set_roots(project: Project, labels: Iterable[str], *, actor: Actor) -> None:
    wanted = _prepare(project, labels, actor)
    with change_set(project, actor, Verb.TERMS) as changes:
        project.terms.filter(is_root=True).update(is_root=False)
        _mark(wanted, is_root=True)
        changes.describe(f"set the top concepts to: {', '.join(list(wanted.values())[:20]) or 'the default'}")


def use_only_given(project: Project, only: bool, *, actor: Actor) -> None:
    with change_set(project, actor, Verb.TERMS) as changes:
        changes.update(changes.project, only_given_terms=only)
        changes.describe("chose to use only the listed terms" if only else "chose to use terms found in documents")


def set_struck(term: Term, struck: bool, *, actor: Actor) -> None:
    with change_set(term.project, actor, Verb.TERMS) as changes:
        term.refresh_from_db()
        changes.update(term, struck=struck, is_root=term.is_root and not struck)
        changes.describe(f"{'struck out' if struck else 'restored'} the term “{term.label}”")


def set_struck_by_name(project: Project, label: str, struck: bool, *, actor: Actor) -> None:
    """Also a term that no run has listed yet, so that none will."""
    require(actor, project, Permission.EDIT)
    set_struck(term_named(project, checked_label(label)), struck, actor=actor)


def ensure_terms(project: Project, labels: Mapping[str, str]) -> dict[str, int]:
    """The id of each key's row, made if need be. A row that nothing marks or refers to shows nowhere."""
    ids = dict(project.terms.values_list("key", "pk"))
    marks = dict(project_id=project.pk, given=False, is_root=False, struck=False)
    insert_all(Term, (marks | dict(key=key, label=label) for key, label in labels.items() if key not in ids))
    return ids if labels.keys() <= ids.keys() else dict(project.terms.values_list("key", "pk"))


def _prepare(project: Project, labels: Iterable[str], actor: Actor) -> dict[int, str]:
    require(actor, project, Permission.EDIT)
    wanted = {key: named.label for key, named in keyed(labels, Origin.GIVEN).items()}
    ids = ensure_terms(project, wanted)
    return {ids[key]: label for key, label in wanted.items()}


def _mark(wanted: Mapping[int, str], **marks: bool) -> None:
    for batch in batches(wanted):
        terms = Term.objects.filter(pk__in=batch)
        terms.update(struck=False, **marks)
        respelled = [
            Term(pk=pk, label=wanted[pk]) for pk, label in terms.values_list("pk", "label") if label != wanted[pk]
        ]
        Term.objects.bulk_update(respelled, ["label"])
