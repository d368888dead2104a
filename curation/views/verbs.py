"""From a posted form to the action that it asks for."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.core.exceptions import BadRequest
from django.db.models import TextChoices
from django.shortcuts import get_object_or_404

from curation.actions import (
    adopting,
    concepts,
    descriptions,
    excerpts,
    many,
    merging,
    retiring,
    splitting,
    taxonomy,
    team,
)
from curation.actions.undo import undo
from curation.models import ChangeSet, Concept, Edge, Evidence, Fault, Label, Mapping, Note, Retirement
from curation.queries.excerpts import Excerpt
from curation.views.access import Request, layer_in, number, words
from pipeline.errors import UserError


class Posted:
    """The fields that our forms share, each read when a verb needs it."""

    def __init__(self, request: Request) -> None:
        self.values, self.project = request.POST, request.project
        self.by: dict[str, Any] = {"actor": request.user, "request_id": words(self.values, "request_id")[:64]}
        self.holding: dict[str, Any] = self.by | {"hold": "hold" in self.values}

    @cached_property
    def edge(self) -> Edge:
        return get_object_or_404(self.project.edges, pk=self.number("edge"))

    @cached_property
    def concept(self) -> Concept:
        return self.chosen("concept")

    @property
    def on_edge(self) -> dict[str, Any]:
        return self.holding | {"version": self.number("version")}

    @property
    def on_concept(self) -> dict[str, Any]:
        return self.by | {"version": self.number("concept_version")}

    @property
    def relation(self) -> str:
        return layer_in(self.project, self.values).relation

    @property
    def parent(self) -> taxonomy.Target:
        """A concept's id or, after a plus sign, the label of one to add."""
        return self.text("parent")[1:] if self.text("parent").startswith("+") else self.chosen("parent")

    @property
    def excerpt(self) -> Excerpt:
        document = get_object_or_404(self.project.documents, pk=self.number("document"))
        return Excerpt(document, self.number("start"), self.number("end"))

    def chosen(self, name: str) -> Concept:
        if not self.values.get(name):
            raise UserError("Choose a concept from the list first.")
        return get_object_or_404(self.project.concepts, pk=self.number(name))

    def optional(self, name: str) -> Concept | None:
        return self.chosen(name) if self.values.get(name) else None

    def number(self, name: str, default: int | None = None) -> int:
        return number(self.values, name, default)

    def numbers(self, name: str) -> set[int]:
        return {number({name: each}, name) for each in self.values.getlist(name)}

    def text(self, name: str) -> str:
        return str(self.values.get(name, ""))

    def choice(self, name: str, choices: type[TextChoices], default: str | None = None) -> Any:
        if not self.text(name) and default is not None:
            return default
        if self.text(name) not in choices.values:
            raise BadRequest(f"unknown {name}")
        return choices(self.text(name))


def seen_edges(text: str) -> dict[int, int]:
    """From "ID:VERSION ID:VERSION …"."""
    pairs = (dict(zip(("edge", "version"), each.split(":"), strict=False)) for each in text.split())
    return {number(each, "edge"): number(each, "version") for each in pairs}


def carry_out(request: Request) -> ChangeSet:
    """A card's rivals and quotations are buttons with a value of their own, and so can't also name the verb."""
    posted = Posted(request)
    implied = "define" if "define" in posted.values else "reattach" if posted.text("edge") else "attach"
    if (verb := posted.text("verb") or implied) not in _VERBS:
        raise BadRequest("unknown verb")
    return _VERBS[verb](posted)


def _define(posted: Posted) -> ChangeSet:
    evidence = get_object_or_404(Evidence, pk=posted.number("define"), child__project=posted.project)
    language, source = posted.project.language, evidence.document.name
    return descriptions.add_note(posted.concept, "definition", evidence.quotation, language, source=source, **posted.by)


def _retire(posted: Posted) -> ChangeSet:
    heirs = posted.optional("heir")
    if heirs is None and posted.text("children") == "heir":
        raise UserError("Choose the concept that takes its narrower concepts.")
    return retiring.retire(
        posted.concept,
        Retirement.DEPRECATED if posted.text("verb") == "deprecate" else Retirement.REJECTED,
        children_to=heirs or (retiring.Heirs.UNPLACED if posted.text("children") == "unplaced" else retiring.Heirs.UP),
        replacement=posted.optional("replacement"),
        **posted.on_concept,
    )


def _merge(posted: Posted) -> ChangeSet:
    gone, kept = posted.concept, posted.chosen("other")
    if posted.text("keep") == "this":
        return merging.merge(kept, gone, **posted.by)
    return merging.merge(gone, kept, **posted.on_concept)


def _many(posted: Posted) -> ChangeSet:
    seen, decision = seen_edges(posted.text("seen")), posted.text("decision")
    if decision == "move":
        return many.move_all(posted.project, seen, posted.chosen("parent"), **posted.by)
    ticked = seen.keys() if decision == "accept" else posted.numbers("ticked")
    accepted = {edge: version for edge, version in seen.items() if edge in ticked}
    rejected = {edge: version for edge, version in seen.items() if edge not in ticked}
    return many.decide_all(posted.project, accepted, rejected, **posted.by)


def _split(p: Posted) -> ChangeSet:
    return splitting.split(
        p.concept, p.text("text"), edges=p.numbers("edges"), evidence=p.numbers("sentences"), **p.on_concept
    )


_VERBS: dict[str, Callable[[Posted], ChangeSet]] = {
    "undo": lambda p: undo(p.project, which=p.number("which", 0), before=p.number("before", 0), **p.by),
    "accept": lambda p: taxonomy.accept(p.edge, **p.on_edge),
    "reject": lambda p: taxonomy.reject(
        p.edge, version=p.number("version"), fault=p.choice("fault", Fault, ""), **p.by
    ),
    "reattach": lambda p: taxonomy.reattach(p.edge, p.parent, **p.on_edge),
    "attach": lambda p: taxonomy.attach(p.concept, p.parent, relation=p.relation, **p.holding),
    "add-parent": lambda p: taxonomy.attach(p.concept, p.parent, relation=p.relation, further=True, **p.holding),
    "reverse": lambda p: taxonomy.reverse(p.edge, **p.on_edge),
    "change-relation": lambda p: taxonomy.change_relation(p.edge, **p.on_edge),
    "insert": lambda p: taxonomy.insert_between(p.edge, p.parent, **p.on_edge),
    "many": _many,
    "add": lambda p: concepts.add_concept(
        p.project,
        p.text("text"),
        parent=p.optional("parent"),
        relation=p.relation,
        homonym="homonym" in p.values,
        **p.by,
    ),
    "adopt": lambda p: adopting.adopt_term(
        p.project, p.parent, p.text("text"), as_synonym=bool(p.text("synonym")), relation=p.relation, **p.holding
    ),
    "rename": lambda p: concepts.rename(p.concept, p.text("text"), **p.on_concept),
    "confirm-languages": lambda p: concepts.confirm_languages(p.project, **p.by),
    "top": lambda p: concepts.set_top(p.concept, p.relation, True, **p.by),
    "not-top": lambda p: concepts.set_top(p.concept, p.relation, False, **p.by),
    "label": lambda p: descriptions.add_label(
        p.concept, p.choice("kind", Label.Kind), p.text("text"), p.text("language"), **p.by
    ),
    "note": lambda p: descriptions.add_note(
        p.concept, p.choice("kind", Note.Kind), p.text("text"), p.text("language"), **p.by
    ),
    "rewrite": lambda p: descriptions.rewrite_note(p.concept, p.number("row"), p.text("text"), **p.on_concept),
    "define": _define,
    "relate": lambda p: descriptions.relate(p.concept, p.chosen("other"), **p.by),
    "map": lambda p: descriptions.add_mapping(p.concept, p.choice("kind", Mapping.Kind), p.text("text"), **p.by),
    "remove": lambda p: descriptions.remove(p.concept, p.text("what"), p.number("row"), **p.on_concept),
    "merge": _merge,
    "apart": lambda p: merging.tell_apart(get_object_or_404(p.project.lookalikes, pk=p.number("row")), **p.by),
    "split": _split,
    "deprecate": _retire,
    "discard": _retire,
    "restore": lambda p: retiring.restore(p.concept, **p.by),
    "assign": lambda p: team.assign(p.concept, p.number("member", 0) or None, **p.by),
    "comment": lambda p: team.comment(p.edge if p.text("about") == "edge" else p.concept, p.text("text"), **p.by),
    "add-selected": lambda p: excerpts.add_selected_concept(p.excerpt, p.text("text"), **p.by),
    "cite": lambda p: excerpts.cite(p.excerpt, p.chosen("child"), p.chosen("parent"), relation=p.relation, **p.holding),
}
