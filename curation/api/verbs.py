"""What a decision can say. Each verb's fields, by name or by `source`, are the arguments of its action."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from rest_framework.serializers import BooleanField, CharField, ChoiceField, Field, ListField, Serializer

from curation.actions import concepts, descriptions, many, merging, retiring, splitting, taxonomy, team
from curation.actions.undo import undo
from curation.api.fields import Number, RequestId, Row
from curation.models import ChangeSet, Fault, Label, Mapping, Note, Relation, Retirement
from pipeline import limits


@dataclass(frozen=True)
class Verb:
    name: str
    action: Callable[..., ChangeSet]
    fields: dict[str, Field]
    takes_project: bool = False

    @property
    def shape(self) -> type[Serializer]:
        shared = {
            "verb": ChoiceField([self.name]),
            "request_id": RequestId(),
        }
        return type(self.name.title().replace("-", ""), (Serializer,), shared | self.fields)


class SeenEdge(Serializer):
    edge = Number()
    version = Number()


class _Ids(ListField):
    child = Number()


class _Seen(ListField):
    """Edges, each with the version that the client saw."""

    child = SeenEdge()

    def run_validation(self, *data: Any) -> dict[int, int]:
        return {each["edge"]: each["version"] for each in super().run_validation(*data)}


_edge, _concept = partial(Row, "edges"), partial(Row, "concepts")
_seen = partial(_Seen, max_length=limits.EDGES_AT_ONCE)
_ids = partial(_Ids, max_length=limits.EDGES_AT_ONCE, default=list)
_VERSION: dict[str, Field] = {"version": Number(help_text="As you last read it. A stale one gets 409.")}
_HOLD: dict[str, Field] = {"hold": BooleanField(default=False, help_text="Set aside proposals that would make a loop.")}
_RELATION: dict[str, Field] = {"relation": ChoiceField(Relation.choices, default=Relation.IS_A.value)}
_TEXT: dict[str, Field] = {"text": CharField(), "language": CharField()}
_EDGE = {"edge": _edge()} | _VERSION
_CONCEPT: dict[str, Field] = {"concept": _concept()}
_RETIRING = _CONCEPT | _VERSION | {"children_to": _concept(required=False), "replacement": _concept(required=False)}

VERBS = [
    Verb("accept", taxonomy.accept, _EDGE | _HOLD),
    Verb("reject", taxonomy.reject, _EDGE | {"fault": ChoiceField(Fault.choices, required=False)}),
    Verb("reattach", taxonomy.reattach, _EDGE | {"parent": _concept()} | _HOLD),
    Verb("reverse", taxonomy.reverse, _EDGE | _HOLD),
    Verb("change-relation", taxonomy.change_relation, _EDGE | _HOLD),
    Verb("insert", taxonomy.insert_between, _EDGE | {"middle": _concept()} | _HOLD),
    Verb(
        "attach",
        taxonomy.attach,
        {"child": _concept(), "parent": _concept(), "further": BooleanField(default=False), **_RELATION, **_HOLD},
    ),
    Verb("decide-many", many.decide_all, {"accepted": _seen(default=list), "rejected": _seen(default=list)}, True),
    Verb("move-many", many.move_all, {"edges": _seen(source="seen"), "parent": _concept()}, True),
    Verb(
        "undo", undo, {"decision": Number(source="which", required=False, help_text="By default, your latest.")}, True
    ),
    Verb(
        "add",
        concepts.add_concept,
        {"label": CharField(), "parent": _concept(required=False), "homonym": BooleanField(default=False), **_RELATION},
        True,
    ),
    Verb("rename", concepts.rename, _CONCEPT | _VERSION | {"label": CharField()}),
    Verb("top", concepts.set_top, _CONCEPT | _RELATION | {"is_top": BooleanField()}),
    Verb("label", descriptions.add_label, _CONCEPT | _TEXT | {"kind": ChoiceField(Label.Kind.choices)}),
    Verb("note", descriptions.add_note, _CONCEPT | _TEXT | {"kind": ChoiceField(Note.Kind.choices)}),
    Verb("map", descriptions.add_mapping, _CONCEPT | {"kind": ChoiceField(Mapping.Kind.choices), "iri": CharField()}),
    Verb("relate", descriptions.relate, _CONCEPT | {"other": _concept()}),
    Verb(
        "remove",
        descriptions.remove,
        _CONCEPT
        | _VERSION
        | {"what": ChoiceField(["label", "note", "mapping", "link"]), "id": Number(source="row_id")},
    ),
    Verb("merge", merging.merge, {"concept": _concept(source="gone"), "into": _concept(source="kept"), **_VERSION}),
    Verb("split", splitting.split, _CONCEPT | _VERSION | {"label": CharField(), "edges": _ids(), "evidence": _ids()}),
    Verb("deprecate", partial(retiring.retire, how=Retirement.DEPRECATED), _RETIRING),
    Verb("discard", partial(retiring.retire, how=Retirement.REJECTED), _RETIRING),
    Verb("restore", retiring.restore, _CONCEPT),
    Verb("comment", team.comment, {"concept": _concept(source="subject"), "text": CharField()}),
]
