"""Noun phrases that might be terms, counted with their variants folded together."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from pipeline import limits
from pipeline.corpus.corpus import Corpus
from pipeline.corpus.sentences import PLURALS, Sentence, Span
from pipeline.terms.keys import singular, singular_label
from pipeline.terms.vague import CLASSIFIERS, RELATIONS, without_vague_modifiers

_MOST_WORDS = 5
_DATE = re.compile(r".+ (?:century|millennium)")
_INDEFINITE = ("a", "an")
_WORDLIKE = re.compile(r"(?=.*[^\W\d_]{2})[^\W_][\w'’-]*[+#]*|[A-Z]|['’]s?")
# With fewer documents than this, consensus is taken over paragraphs.
_FEWEST_DOCUMENTS = 20


@dataclass(slots=True)
class Usage:
    """How a corpus uses one candidate. `units` has each use's document, or paragraph if documents are few."""

    units: list[int] = field(default_factory=list)
    spellings: Counter[str] = field(default_factory=Counter)
    alone: int = 0
    capitalised: int = 0
    counted: int = 0

    @property
    def frequency(self) -> int:
        return len(self.units)

    @property
    def is_name(self) -> bool:
        """A name has a capital and is not counted: "Africa", but not "a Labrador" or "Labradors"."""
        written = self.spellings.total()
        return self.capitalised >= 0.8 * written and self.counted <= 0.05 * written

    def label(self) -> str:
        """The usual spelling: singular, and in small letters if the corpus ever writes it so."""

        def merit(spelling: str) -> tuple[bool, bool, bool, int, str]:
            last = spelling.rpartition(" ")[2].lower()
            count = self.spellings[spelling]
            usual = count >= 0.03 * self.frequency
            return usual, singular(last) == last, spelling.islower(), count, spelling

        return singular_label(max(self.spellings, key=merit) if len(self.spellings) > 1 else next(iter(self.spellings)))


def count_candidates(corpus: Corpus, abbreviations: Mapping[str, str]) -> dict[str, Usage]:
    """Every noun phrase and each of its endings: "red blood cell", "blood cell" and "cell"."""
    # Most phrases recur, so each is examined once, with all the units that it occurs in.
    phrases: dict[tuple[object, ...], tuple[Sentence, Span, list[int]]] = {}
    by_paragraph = len(corpus.documents) < _FEWEST_DOCUMENTS
    for sentence in corpus.sentences:
        unit = (sentence.document << 32) + (sentence.paragraph if by_paragraph else 0)
        for start, end in sentence.noun_phrases():
            before = start and (sentence.tags[start - 1] == "P", sentence.keys[start - 1] in _INDEFINITE)
            wording = before, sentence.tags[start:end], *sentence.words[start:end]
            if seen := phrases.get(wording):
                seen[2].append(unit)
            else:
                phrases[wording] = sentence, (start, end), [unit]
    usages: dict[str, Usage] = defaultdict(Usage)
    for sentence, phrase, seen_in in phrases.values():
        first, end = without_vague_modifiers(sentence, _without_heading(sentence, phrase))
        for start in range(end - 1, max(first, end - _MOST_WORDS) - 1, -1):
            if not _WORDLIKE.fullmatch(sentence.words[start]):
                break
            if sentence.tags[start] == "'":
                continue
            long_form = abbreviations.get(sentence.words[start]) if start == end - 1 else None
            usage = usages[long_form or sentence.key((start, end))]
            usage.units += seen_in
            usage.alone += len(seen_in) * (start == first)
            if not long_form:
                _note_spelling(usage, sentence, (start, end), phrase[0], len(seen_in))
    return {key: usage for key, usage in usages.items() if usage.spellings and _could_be_term(key)}


def _without_heading(sentence: Sentence, phrase: Span) -> Span:
    """A heading may run into a sentence that opens with the same words: "Gene Therapy Gene therapy is…".

    The capital that starts the repeat tells it from "mahi mahi" and "Gorilla gorilla".
    """
    first, end = phrase
    keys = sentence.keys
    for start in range(end - 1, first, -1):
        lengths = range(1, min(start - first, end - start) + 1) if sentence.words[start][0].isupper() else ()
        if any(keys[start - length : start] == keys[start : start + length] for length in lengths):
            return start, end
    return phrase


def _note_spelling(usage: Usage, sentence: Sentence, span: Span, phrase_start: int, times: int) -> None:
    start, end = span
    head = sentence.words[end - 1]
    spelling = head if start == end - 1 else sentence.text(span)
    if start == 0 and sentence.tags[0] not in "PQ" and spelling[1:].islower():
        spelling = spelling[0].lower() + spelling[1:]
    usage.spellings[spelling] += times
    # The second half of a name may have no capital of its own: "Salmo trutta".
    ends_name = start == end - 1 and start > 0 and sentence.tags[start - 1] == "P"
    usage.capitalised += times * (ends_name or (spelling[-len(head)].isupper() and not spelling.isupper()))
    is_plural = sentence.tags[end - 1] in PLURALS and singular(head.lower()) != head.lower()
    usage.counted += times * (is_plural or (phrase_start > 0 and sentence.keys[phrase_start - 1] in _INDEFINITE))


def _could_be_term(key: str) -> bool:
    head = key.rpartition(" ")[2]
    return (
        2 < len(key) <= limits.TERM_CHARACTERS
        and head not in RELATIONS
        and key not in CLASSIFIERS
        and not _DATE.fullmatch(key)
    )


def variants(key: str, usage: Usage | None, label: str, short_forms: Mapping[str, list[str]]) -> tuple[str, ...]:
    """Other spellings and abbreviations, worth keeping as alternative labels. Mere plurals and capitals are not."""
    spellings = [singular_label(each) for each, count in usage.spellings.most_common() if count > 1] if usage else []
    distinct = {tuple(map(singular, label.casefold().split())): label}
    for spelling in spellings:
        distinct.setdefault(tuple(map(singular, spelling.casefold().split())), spelling)
    found = [*distinct.values(), *short_forms.get(key, [])]
    return tuple(spelling for spelling in dict.fromkeys(found) if spelling.casefold() != label.casefold())
