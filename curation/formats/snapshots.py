"""A vocabulary as a release stores it: compressed JSON. Every later version must read each earlier format."""

import json
import zlib
from dataclasses import fields
from datetime import datetime
from typing import Any

from curation.formats.vocabulary import Concept, Deprecation, Edge, Label, Mapping, Note, Quote, Vocabulary
from pipeline.corpus.documents import Credit
from pipeline.processes import collector_paused

FORMAT = 1


def freeze(vocabulary: Vocabulary) -> bytes:
    def plain(value: Any) -> Any:
        return (
            value.isoformat()
            if isinstance(value, datetime)
            else {k: v for k, v in vars(value).items() if v not in ("", (), None)}
        )

    return zlib.compress(json.dumps({"format": FORMAT, "vocabulary": vars(vocabulary)}, default=plain).encode(), 3)


@collector_paused()
def thaw(data: bytes) -> Vocabulary:
    stored = json.loads(zlib.decompress(data))["vocabulary"]
    parts = {"concepts": [_concept(e) for e in stored["concepts"]], "edges": [_edge(e) for e in stored["edges"]]}
    blank = {each.name: "" for each in fields(Credit)}
    credits = {name: Credit(**blank | each) for name, each in stored.get("credits", {}).items()}
    return Vocabulary(**stored | parts | {"credits": credits, "issued": _moment(stored["issued"])})


def _concept(stored: dict[str, Any]) -> Concept:
    for field, make in (("other_labels", Label), ("notes", Note), ("mappings", Mapping)):
        stored[field] = tuple(make(*each) for each in stored.get(field, ()))
    if deprecation := stored.get("deprecation"):
        stored["deprecation"] = Deprecation(_moment(deprecation[0]), deprecation[1])
    stored.update({field: tuple(stored.get(field, ())) for field in ("related", "schemes")})
    return Concept(**stored)


def _edge(stored: dict[str, Any]) -> Edge:
    evidence = tuple(Quote(each["text"], each.get("document", "")) for each in stored.get("evidence", ()))
    stored.update({"evidence": evidence, "decided_at": _moment(stored.get("decided_at"))})
    return Edge(**stored)


def _moment(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None
