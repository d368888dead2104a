"""Finding documents by their names as people type them: in any case, with or without folders and extension."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from pipeline.corpus.documents import DUPLICATE, Document, Skipped
from pipeline.terms.keys import fold

_EXTENSION = re.compile(r"\.(?:txt|text|md|markdown|x?html?|pdf|docx|csv|tsv|xlsx|ods)$", re.I)
_RECORD = re.compile(r"(.*?\.(?:jsonl|ndjson))(?:: |, (?=line ))(.*)", re.I)

Parts = tuple[str, ...]


class NameIndex:
    """`names` has each name that a document came under, with the document's place."""

    def __init__(self, documents: Sequence[Document], skipped: Iterable[Skipped]) -> None:
        self.names = [(each.name, place) for place, each in enumerate(documents)]
        # A copy in a second folder is in a second category.
        places = {DUPLICATE + name: place for name, place in self.names}
        self.names += [(each.name, places[each.cause]) for each in skipped if each.cause in places]
        self._whole: dict[Parts, set[int]] = defaultdict(set)
        self._tails: dict[Parts, set[int]] = defaultdict(set)
        for name, place in self.names:
            record = _RECORD.fullmatch(name)
            for each in (name, _EXTENSION.sub("", name), *([record[2]] if record else [])):
                for strictness, *parts in _spellings(each):
                    self._whole[strictness, *parts].add(place)
                    for start in range(len(parts)):
                        self._tails[strictness, *parts[start:]].add(place)

    def find(self, name: str) -> set[int]:
        """The documents that match best. The name may have fewer of the folders above a document, or more."""
        for strictness, *parts in _spellings(name):
            longer = (self._whole.get((strictness, *parts[start:])) for start in range(1, len(parts)))
            key = strictness, *parts
            if found := self._whole.get(key) or self._tails.get(key) or next(filter(None, longer), None):
                return found
        return set()


def folders_of(name: str) -> list[str]:
    """An archive inside another counts as a folder. A slash in the title of a JSON record does not."""
    record = _RECORD.fullmatch(name)
    return [re.sub(r"(?i)(?<=.)\.zip$", "", each) for each in _parts(record[1] if record else name)[:-1]]


def _parts(name: str) -> list[str]:
    return [part.strip() for part in re.split(r"[/\\]", name) if part.strip() not in ("", ".")]


def _spellings(name: str) -> Iterator[Parts]:
    yield "exact", *_parts(name)
    yield "loose", *_parts(re.sub(r"[\s_]+", " ", fold(name)))
