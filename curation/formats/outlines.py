"""Building a vocabulary from the labels, ids and paths that tables and text files give."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from curation.formats.remarks import Remarks
from curation.formats.vocabulary import Concept, Edge, Label, Mapping, Note, Vocabulary, is_iri, unused_iri
from pipeline.corpus.readers.characters import one_line
from pipeline.errors import UserError
from pipeline.terms.keys import term_key

REPEATED = "Labels that appear under several parents, each taken as one concept with several broader ones"
PATH_SEPARATORS = (">", "»", "→", "::", " / ", "|", "\\", "/")
_BULLET = re.compile(r"[-*+•–] +")


class Outline:
    """A concept is known by its IRI, or else by its id, or else by its label in any letter case."""

    def __init__(self, blank: Vocabulary, remarks: Remarks) -> None:
        self.remarks, self._blank = remarks, blank
        self._iris: dict[object, str] = {}
        self._labels: dict[str, str] = {}
        self._described: dict[str, dict[str, list]] = defaultdict(lambda: defaultdict(list))
        self._edges: list[Edge] = []
        # What the layout puts on the first level. In a flat list, with no edge at all, that means nothing.
        self.tops: set[str] = set()

    def concept(self, label: str, identity: object = None) -> str:
        identity = identity or (label.casefold(),)
        if identity not in self._iris:
            if isinstance(identity, str) and re.match("https?://|urn:", identity) and is_iri(identity):
                self._iris[identity] = identity
            else:
                # From the label, as a run would, so that the same term is the same concept. An id outlives a label.
                key = f"id\n{identity}" if isinstance(identity, str) else term_key(label) or label
                self._iris[identity] = unused_iri(self._blank.base_iri, key, self._labels.__contains__)
        iri = self._iris[identity]
        self._labels[iri] = self._labels.get(iri) or label
        return iri

    def edge(self, child: str, parent: str, status: str = "accepted", **details: Any) -> None:
        self._edges.append(Edge(child, parent, status, **details))

    def describe(self, iri: str, value: Label | Note | Mapping | str) -> None:
        field = {Label: "other_labels", Note: "notes", Mapping: "mappings", str: "related"}[type(value)]
        self._described[iri][field].append(value)

    def paths(self, paths: Iterable[Sequence[str]], separate: bool) -> list[str]:
        """Each path runs down from a top concept. Returns the concept at the end of each."""
        ends, parents = [], defaultdict[str, set[str]](set)
        for path in paths:
            folded = tuple(step.casefold() for step in path)
            # "Sport > Sport" is a general heading inside its own section, and two concepts.
            apart = (separate or step in folded[:at] for at, step in enumerate(folded))
            iris = [self.concept(path[at], folded[: at + 1] if own else None) for at, own in enumerate(apart)]
            for parent, child in pairwise(iris):
                if parent not in parents[child]:
                    parents[child].add(parent)
                    self.edge(child, parent)
                    if len(parents[child]) == 2:
                        self.remarks.add(REPEATED, self._labels[child])
            self.tops.add(iris[0])
            ends.append(iris[-1])
        return ends

    def vocabulary(self) -> Vocabulary:
        concepts = []
        for iri, label in self._labels.items():
            said: dict[str, Any] = {field: tuple(values) for field, values in self._described.get(iri, {}).items()}
            labels = said.pop("other_labels", ())
            has_own = any(each.kind == "preferred" and each.text == label for each in labels)
            own = [Label("preferred", label, self._blank.language)] if label and not has_own else []
            concepts.append(Concept(iri, "", (*own, *labels), is_top=bool(self._edges) and iri in self.tops, **said))
        return replace(self._blank, concepts=concepts, edges=self._edges)


def path_separator(cells: Sequence[str]) -> str | None:
    """The one that at least half of the cells have, and whose first steps recur."""
    for separator in PATH_SEPARATORS:
        having = [cell for cell in cells if separator in cell and "://" not in cell]
        firsts = [cell.partition(separator)[0].strip() for cell in cells]
        if having and 2 * len(having) >= len(cells) and (separator == ">" or len(set(firsts)) < len(firsts)):
            return separator
    return None


def split_path(cell: str, separator: str) -> list[str]:
    return [step for step in map(one_line, cell.split(separator)) if step]


def indented_paths(lines: Iterable[str]) -> list[list[str]]:
    """Each line's path. Tabs, spaces and bullets may indent it, by any amount."""
    stack: list[tuple[int, str]] = []
    paths = []
    for number, line in enumerate(lines, start=1):
        spaced = line.replace("\xa0", " ").expandtabs(4)
        if label := one_line(_BULLET.sub("", spaced.strip(), count=1) if _BULLET.match(spaced.strip()) else spaced):
            depth, closed = len(spaced) - len(spaced.lstrip()), None
            while stack and stack[-1][0] >= depth:
                closed = stack.pop()[0]
            if closed is not None and closed != depth and stack:
                raise UserError(f"has an indentation on line {number} that matches no line above it")
            stack.append((depth, label))
            paths.append([label for _, label in stack])
    return paths
