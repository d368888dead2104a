"""Taking an outside expert's answers back, as one change."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from django.db import transaction

from curation.actions.changes import Changes
from curation.actions.concepts import new_concept, relabel
from curation.actions.descriptions import checked_text, shortened
from curation.actions.edges import accept_pair, mark, mark_accepted, move
from curation.actions.history import Conflict, change_set, concept_as_seen, edge_as_seen
from curation.formats.branch_workbook import Answer
from curation.models import ChangeSet, Concept, Edge, Note, Project, Relation, State, Verb
from curation.permissions import Actor
from curation.queries.layers import described_edges
from curation.queries.workbooks import row_key
from pipeline.errors import UserError
from pipeline.terms.keys import fold, term_key


@dataclass(frozen=True)
class Outcome:
    row: int
    text: str
    is_done: bool


def digest(outcomes: Sequence[Outcome]) -> str:
    return hashlib.sha256(repr(outcomes).encode()).hexdigest()


def preview_answers(project: Project, answers: Sequence[Answer], *, actor: Actor) -> list[Outcome]:
    """What would happen, found by doing it and rolling back."""
    with transaction.atomic():
        with change_set(project, actor, Verb.BULK) as changes:
            outcomes = list(_carry_out(changes, answers, ""))
        transaction.set_rollback(True)
    return outcomes


def apply_answers(project: Project, answers: Sequence[Answer], name: str, *, previewed: str, actor: Actor) -> ChangeSet:
    with change_set(project, actor, Verb.BULK) as changes:
        outcomes = list(_carry_out(changes, answers, name))
        if digest(outcomes) != previewed:
            raise Conflict("The taxonomy has changed since that preview. Here is a new one.")
        changes.describe(f"took back {name}, with {sum(each.is_done for each in outcomes):,} changes")
    return changes.record


def _carry_out(changes: Changes, answers: Sequence[Answer], name: str) -> Iterator[Outcome]:
    """Added rows go first, so that others can name them, and new labels last, so that the old ones still work."""
    relation = next((e.relation for each in answers if (e := _edge(changes, each))), Relation.IS_A)
    steps = [(each.row, step) for each in answers for step in _steps(changes, each, relation, name)]
    for row, (_, step) in sorted(steps, key=lambda each: each[1][0]):
        try:
            yield Outcome(row, step(), True)
        except UserError as refusal:
            yield Outcome(
                row, str(refusal).replace("you opened it", "it was sent").removesuffix(" Nothing was saved."), False
            )


def _edge(changes: Changes, answer: Answer) -> Edge | None:
    parts = answer.key.split("-")
    if len(parts) != 4 or not all(each.isdecimal() and len(each) < 18 for each in parts[1:]):
        return None
    edge = described_edges().filter(project=changes.project, pk=parts[1]).first()
    return edge if edge and row_key(edge).startswith(parts[0]) else None


def _steps(changes: Changes, answer: Answer, relation: str, name: str) -> Iterator[tuple[int, Callable[[], str]]]:
    edge = _edge(changes, answer)
    if answer.key and edge is None:
        yield 0, partial(_refuse, "The row's key is not one of this project's.")
        return

    def concept() -> Concept:
        return concept_as_seen(changes, edge.child) if edge else _named(changes, answer.concept)

    if edge is None:
        yield 0, partial(_add, changes, answer, relation)
    elif answer.verdict or answer.new_broader:
        yield 1, partial(_decide, changes, answer, edge)
    if answer.new_definition:
        yield 2, lambda: _define(changes, concept(), answer.new_definition)
    if answer.comment:
        yield 2, lambda: _comment(changes, concept(), edge, answer.comment, name)
    if answer.new_label and edge:
        yield 3, partial(_rename, changes, answer, edge)


def _refuse(reason: str) -> str:
    raise UserError(reason)


def _named(changes: Changes, label: str) -> Concept:
    shown = changes.project.concepts.filter(visible=True)
    found = list(shown.filter(folded=fold(label))) or list(
        shown.filter(terms__key=term_key(label), terms__project=changes.project)
    )
    if len(found) > 1:
        raise UserError(f"Several concepts are named “{label}”.")
    return found[0] if found else new_concept(changes, label)


def _described(concept: Concept) -> str:
    """A concept's history is written when the change set ends, so one that this change made has none yet."""
    is_new = concept.curated and not (concept.imported_id or concept.released or concept.change_sets.exists())
    return f"{concept} (a new concept)" if is_new else str(concept)


def _add(changes: Changes, answer: Answer, relation: str) -> str:
    if not (broader := answer.new_broader or answer.broader):
        return f"Add {_named(changes, answer.concept)}, unplaced"
    child, parent = _named(changes, answer.concept), _named(changes, broader)
    if Edge.objects.filter(child=child, parent=parent, relation=relation, state=State.ACCEPTED).exists():
        raise UserError(f"{child} is under {parent} already.")
    accept_pair(changes, child, parent, relation)
    return f"Put {_described(child)} under {_described(parent)}"


def _decide(changes: Changes, answer: Answer, edge: Edge) -> str:
    edge = edge_as_seen(edge, int(answer.key.split("-")[2]))
    if answer.new_broader and fold(answer.new_broader) != edge.parent.folded:
        move(changes, edge, parent := _named(changes, answer.new_broader))
        return f"Move {edge.child} from {edge.parent} to {_described(parent)}"
    if answer.verdict == "reject":
        mark(changes, [edge], State.REJECTED)
        return f"Reject {edge}"
    if edge.state == State.ACCEPTED:
        raise UserError(f"{edge} is accepted already.")
    mark_accepted(changes, edge)
    return f"Accept {edge}"


def _define(changes: Changes, concept: Concept, text: str) -> str:
    values = {"kind": Note.Kind.DEFINITION, "language": changes.project.language, "text": checked_text(text)}
    if concept.notes.filter(**values).exists():
        raise UserError(f"{concept} has that definition already.")
    changes.update(concept, curated=True)
    changes.create(Note(concept=concept, **values))
    return f"Define {concept}: {shortened(text)}"


def _comment(changes: Changes, concept: Concept, edge: Edge | None, text: str, name: str) -> str:
    if concept.comments.filter(text=checked_text(text)).exists():
        raise UserError(f"{concept} has that comment already.")
    changes.project.comments.create(concept=concept, edge=edge, author_name=name[-150:], text=checked_text(text))
    return f"Comment on {concept}: {shortened(text)}"


def _rename(changes: Changes, answer: Answer, edge: Edge) -> str:
    concept = concept_as_seen(changes, edge.child, int(answer.key.split("-")[3]))
    old = str(concept)
    relabel(changes, concept, answer.new_label)
    return f"Rename {old} to {concept}"
