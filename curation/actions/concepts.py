"""Adding and renaming concepts, and tying them to the terms by which later runs know them."""

from curation.actions.changes import Changes
from curation.actions.edges import accept_pair
from curation.actions.history import change_set, concept_as_seen
from curation.formats.vocabulary import Flaw, unused_iri
from curation.models import ChangeSet, Concept, Label, Lookalike, Project, Relation, Sense, Term, Verb
from curation.permissions import Actor
from curation.queries.layers import COLUMNS
from pipeline import limits
from pipeline.corpus.readers.characters import one_line
from pipeline.errors import UserError
from pipeline.proposal import Likeness
from pipeline.terms.keys import fold, term_key


def add_concept(
    project: Project,
    label: str,
    *,
    actor: Actor,
    parent: Concept | None = None,
    relation: str = Relation.IS_A,
    homonym: bool = False,
    request_id: str = "",
) -> ChangeSet:
    with change_set(project, actor, Verb.ADD, request_id=request_id) as changes:
        concept = new_concept(changes, label, homonym)
        if parent:
            changes.describe(f"added {accept_pair(changes, concept, parent, relation)}", concept)
        else:
            changes.describe(f"added {concept}", concept)
    return changes.record


def rename(concept: Concept, label: str, *, version: int, actor: Actor, request_id: str = "") -> ChangeSet:
    with change_set(concept.project, actor, Verb.EDIT, request_id=request_id) as changes:
        concept = concept_as_seen(changes, concept, version)
        old = str(concept)
        relabel(changes, concept, label)
        changes.describe(f"renamed {old} to {concept}", concept)
    return changes.record


def relabel(changes: Changes, concept: Concept, label: str) -> None:
    """The IRI stays. So does the old name, as a hidden label, so that searching for it still finds the concept."""
    old, label, language = concept.label, checked_label(label), concept.label_language(changes.project)
    if label == old and not concept.flaw:
        raise UserError(f"It is named {concept} already.")
    for same in concept.labels.filter(language=language, text=label):
        changes.delete(same)
    changes.update(concept, label=label, folded=fold(label), curated=True, flaw="")
    if fold(old) != concept.folded:
        changes.create(Label(concept=concept, kind=Label.Kind.HIDDEN, language=language, text=old, folded=fold(old)))
    claim_term(changes, concept, label)


def confirm_languages(project: Project, *, actor: Actor, request_id: str = "") -> ChangeSet:
    """Say that the imported labels that had no language are indeed in the project's."""
    with change_set(project, actor, Verb.EDIT, request_id=request_id) as changes:
        untagged = list(project.concepts.filter(flaw=Flaw.UNTAGGED, visible=True))
        changes.update_all(untagged, flaw="")
        changes.describe(f"confirmed the language of {len(untagged):,} labels")
    return changes.record


def set_top(concept: Concept, relation: str, is_top: bool, *, actor: Actor, request_id: str = "") -> ChangeSet:
    with change_set(concept.project, actor, Verb.EDIT, request_id=request_id) as changes:
        concept = concept_as_seen(changes, concept)
        changes.update(concept, curated=True, **{COLUMNS[relation].top: is_top})
        changes.describe(f"made {concept} {'a' if is_top else 'no longer a'} top concept", concept)
    return changes.record


def existing_or_new(changes: Changes, target: Concept | str) -> Concept:
    return concept_as_seen(changes, target) if isinstance(target, Concept) else new_concept(changes, target)


def new_concept(changes: Changes, label: str, homonym: bool = False) -> Concept:
    """A concept that a run knew but did not show keeps its IRI, and with it the run's evidence."""
    label = checked_label(label)
    term = term_named(changes.project, label)
    if not homonym and (same := term.concepts.filter(visible=True).first()):
        raise UserError(f"The concept {same} has that name already.")
    concept = term.concepts.filter(visible=False, retired="").order_by("pk").first() or mint(changes.project, label)
    for clashing in concept.labels.filter(language=concept.label_language(changes.project), text=label):
        changes.delete(clashing)
    changes.update(concept, label=label, folded=fold(label), visible=True, curated=True)
    changes.update(term, struck=False)
    add_sense(changes, term, concept)
    return concept


def mint(project: Project, label: str) -> Concept:
    """A concept that is not yet on show, with an IRI that none has had."""
    iri = unused_iri(
        project.base_iri, term_key(label) or label, lambda each: project.concepts.filter(iri=each).exists()
    )
    return project.concepts.create(iri=iri, label=label, folded=fold(label))


def term_named(project: Project, label: str) -> Term:
    key = (term_key(label) or fold(label))[: limits.LABEL_CHARACTERS]
    return project.terms.get_or_create(key=key, defaults={"label": label})[0]


def add_sense(changes: Changes, term: Term, concept: Concept) -> None:
    if not Sense.objects.filter(term=term, concept=concept).exists():
        changes.create(Sense(term_id=term.pk, concept_id=concept.pk))


def claim_term(changes: Changes, concept: Concept, label: str) -> None:
    """Make later runs take this name for the concept. If another has the name, offer the two for merging."""
    term = term_named(changes.project, label)
    senses = Sense.objects.filter(term=term).exclude(concept=concept)
    if rival := senses.filter(concept__visible=True).first():
        first, second = sorted([concept.pk, rival.concept_id])
        if not Lookalike.objects.filter(first=first, second=second).exists():
            changes.create(
                Lookalike(project=changes.project, first_id=first, second_id=second, likeness=Likeness.SPELLING)
            )
        return
    for unused in senses.filter(concept__retired=""):
        changes.delete(unused)
    add_sense(changes, term, concept)


def checked_label(text: str) -> str:
    text = one_line(text)
    if not text or max(len(text), len(fold(text))) > limits.LABEL_CHARACTERS:
        raise UserError(f"A label needs from 1 to {limits.LABEL_CHARACTERS} characters.")
    return text
