"""Making one concept of two."""

from django.db.models import Q

from curation.actions.changes import Changes
from curation.actions.edges import mark, mark_accepted, pair
from curation.actions.history import change_set, concept_as_seen
from curation.actions.integrity import WouldClash, propose_or_hold, refuse_related_in_line
from curation.models import (
    DECIDED,
    Assignment,
    ChangeSet,
    Concept,
    Edge,
    Label,
    Lookalike,
    Related,
    Retirement,
    Sense,
    State,
    Verb,
)
from curation.permissions import Actor
from curation.queries.hierarchy import related_to
from curation.queries.layers import described_edges
from pipeline.errors import UserError

# Of two edges that become one, the state that comes first here holds.
_STRENGTH = (State.ACCEPTED, State.REJECTED, State.SUPERSEDED, State.PROPOSED, State.HELD, State.DORMANT)


def merge(gone: Concept, kept: Concept, *, actor: Actor, version: int | None = None, request_id: str = "") -> ChangeSet:
    """`kept` keeps its IRI and label, and gains all that `gone` had. Evidence and later runs follow the terms."""
    with change_set(gone.project, actor, Verb.MERGE, request_id=request_id) as changes:
        gone, kept = concept_as_seen(changes, gone, version), concept_as_seen(changes, kept)
        if gone == kept:
            raise UserError("Choose another concept to merge it with.")
        tops = {name: getattr(kept, name) or getattr(gone, name) for name in ("is_top", "is_top_whole")}
        changes.update(kept, visible=True, curated=True, **tops)
        links = list(related_to([gone.pk, kept.pk]).order_by("pk"))
        for link in links:
            changes.delete(link)
        _move_edges(changes, gone, kept)
        dropped = _restore_links(changes, links, gone, kept)
        _move_labels(changes, gone, kept)
        _move_the_rest(changes, gone, kept)
        changes.update(
            gone, visible=False, retired=Retirement.MERGED, retirement_id=changes.record.pk, replacement_id=kept.pk
        )
        note = f", which dropped {dropped} related link{'s' * (dropped > 1)} within one line" if dropped else ""
        changes.describe(f"merged {gone} into {kept}{note}", kept)
    return changes.record


def tell_apart(lookalike: Lookalike, *, actor: Actor, request_id: str = "") -> ChangeSet:
    with change_set(lookalike.project, actor, Verb.REJECT, request_id=request_id) as changes:
        lookalike.refresh_from_db()
        changes.update(lookalike, distinct=True)
        changes.describe(f"kept {lookalike.first} and {lookalike.second} apart", lookalike.first)
    return changes.record


def _move_edges(changes: Changes, gone: Concept, kept: Concept) -> None:
    edges = list(described_edges().filter(Q(child=gone) | Q(parent=gone)).exclude(state=State.DORMANT).order_by("pk"))
    states = sorted(((edge.state, edge.fault, edge) for edge in edges), key=lambda each: _STRENGTH.index(each[0]))
    mark(changes, edges, State.DORMANT)
    for state, fault, edge in states:
        child, parent = (kept if end == gone else end for end in (edge.child, edge.parent))
        if child != parent:
            twin = pair(changes, child, parent, edge.relation)
            if twin.state not in DECIDED and _STRENGTH.index(state) < _STRENGTH.index(twin.state):
                _take_over(changes, twin, edge, State(state), fault)


def _take_over(changes: Changes, twin: Edge, edge: Edge, state: State, fault: str) -> None:
    changes.update(
        twin, **{name: getattr(edge, name) for name in ("origin", "confidence", "basis", "position", "rank")}
    )
    if state == State.ACCEPTED:
        mark_accepted(changes, twin, hold=True)
    elif state == State.PROPOSED:
        propose_or_hold(changes, twin)
    else:
        mark(changes, [twin], state, fault)


def _restore_links(changes: Changes, links: list[Related], gone: Concept, kept: Concept) -> int:
    """Returns how many can't stay, because their ends are now one above the other."""
    ends = ([kept.pk if end == gone.pk else end for end in (link.first_id, link.second_id)] for link in links)
    dropped = 0
    for first, second in sorted({(min(each), max(each)) for each in ends if each[0] != each[1]}):
        try:
            refuse_related_in_line(first, second)
            changes.create(Related(first_id=first, second_id=second))
        except WouldClash:
            dropped += 1
    return dropped


def _move_labels(changes: Changes, gone: Concept, kept: Concept) -> None:
    language, own = kept.label_language(changes.project), list(kept.labels.all())
    taken = {(language, kept.label), *((each.language, each.text) for each in own)}
    preferred = {language, *(each.language for each in own if each.kind == Label.Kind.PREFERRED)}
    named = Label(kind="preferred", language=gone.label_language(changes.project), text=gone.label, folded=gone.folded)
    for label in [named, *gone.labels.order_by("pk")]:
        if (label.language, label.text) not in taken:
            is_second = label.kind == Label.Kind.PREFERRED and label.language in preferred
            kind = Label.Kind.ALTERNATIVE if is_second else label.kind
            changes.create(
                Label(concept=kept, kind=kind, language=label.language, text=label.text, folded=label.folded)
            )


def _move_the_rest(changes: Changes, gone: Concept, kept: Concept) -> None:
    notes = set(kept.notes.values_list("kind", "language", "text"))
    changes.update_all([e for e in gone.notes.all() if (e.kind, e.language, e.text) not in notes], concept_id=kept.pk)
    changes.update_all(list(gone.mappings.exclude(iri__in=kept.mappings.values("iri"))), concept_id=kept.pk)
    changes.update_all(list(gone.allotments.all()), concept_id=kept.pk)
    changes.update_all(list(gone.replaces.all()), replacement_id=kept.pk)
    if not Assignment.objects.filter(concept=kept).exists():
        changes.update_all(list(Assignment.objects.filter(concept=gone)), concept_id=kept.pk)
    senses = Sense.objects.filter(concept=gone)
    changes.update_all(list(senses.exclude(term__in=kept.terms.all())), concept_id=kept.pk)
    for shared in senses:
        changes.delete(shared)
