"""Which terms each document, or each passage, contains. A term is any word, or a noun phrase that recurs."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import chain

import numpy as np
from scipy.sparse import csr_array
from wordfreq import top_n_list

from pipeline.corpus.corpus import Corpus
from pipeline.corpus.sentences import NOUNS, Sentence
from pipeline.roles.arrays import NUMBERS, Strings, incidence
from pipeline.terms.candidates import Usage, count_candidates
from pipeline.terms.keys import word_key
from pipeline.terms.vague import VAGUE_MODIFIERS

PASSAGE_WORDS = 200

_FUNCTION_TAGS = "DOICWMR9'x"
_COMMONEST_WORDS = 100


class Kind(IntEnum):
    # A noun or a noun phrase, which could name a concept.
    NOUN = 0
    OTHER_WORD = 1
    # A stopword of English at large.
    GLOBAL_STOPWORD = 2


@dataclass(frozen=True)
class Occurrences:
    """`matrix` has a row for each document, and a column for each term in the order of `keys`."""

    keys: Strings
    labels: Strings
    kinds: np.ndarray
    matrix: csr_array


def in_passages(corpus: Corpus) -> tuple[Corpus, list[int]]:
    """The corpus with each passage as a document, and the document that each comes from.

    A passage ends with the paragraph that fills it, or with a sentence if the paragraph goes on as long again.
    """
    sources: list[int] = []
    sentences: list[Sentence] = []
    words = paragraph = 0
    for each in corpus.sentences:
        is_full = words >= PASSAGE_WORDS * (2 if each.paragraph == paragraph else 1)
        if is_full or not sources or each.document != sources[-1]:
            sources.append(each.document)
            words = 0
        words, paragraph = words + sum(map(bool, each.keys)), each.paragraph
        sentences.append(replace(each, document=len(sources) - 1))
    return Corpus([corpus.documents[each] for each in sources], sentences, corpus.model), sources


def find_occurrences(corpus: Corpus) -> Occurrences:
    usages = count_candidates(corpus, {})
    phrases = {
        key for key, usage in usages.items() if " " in key and usage.alone and len({e >> 32 for e in usage.units}) > 1
    }
    prefixes = {key.rsplit(" ", cut)[0] for key in phrases for cut in range(1, key.count(" ") + 1)}
    found: list[set[str]] = [set() for _ in corpus.documents]
    for sentence in corpus.sentences:
        found[sentence.document].update(_terms_in(sentence, phrases, prefixes))
    keys = sorted(key for key in set().union(*found) if any(map(str.isalpha, key)))
    places = {key: place for place, key in enumerate(keys)}
    matrix = incidence([[places[key] for key in each if key in places] for each in found], len(keys))
    described = list(_described(keys, corpus, usages))
    kinds = np.array([kind for _, kind in described], NUMBERS)
    return Occurrences(Strings.of(keys), Strings.of(label for label, _ in described), kinds, matrix)


def _terms_in(sentence: Sentence, phrases: Set[str], prefixes: Set[str]) -> Iterator[str]:
    """Also those inside longer ones. Punctuation ends a phrase; a hyphen or a possessive does not."""
    marked = (key or ("" if tag == "'" else ".") for key, tag in zip(sentence.keys, sentence.tags, strict=True))
    words = " ".join(marked).split()
    yield from words
    for end, phrase in enumerate(words, start=1):
        while phrase in prefixes and end < len(words):
            phrase, end = f"{phrase} {words[end]}", end + 1
            if phrase in phrases:
                yield phrase


def _described(keys: list[str], corpus: Corpus, usages: dict[str, Usage]) -> Iterator[tuple[str, Kind]]:
    """Each term's usual spelling, and its kind by the tags that it usually has."""
    spellings, kinds = defaultdict[str, Counter[str]](Counter), defaultdict[str, Counter[Kind]](Counter)
    tokens = Counter(chain.from_iterable(zip(each.words, each.tags, strict=True) for each in corpus.sentences))
    for (word, tag), count in tokens.items():
        kind = Kind.NOUN if tag in NOUNS else Kind.GLOBAL_STOPWORD if tag in _FUNCTION_TAGS else Kind.OTHER_WORD
        spellings[word_key(word)][word] += count
        kinds[word_key(word)][kind] += count
    everyday = {word_key(word) for word in (*top_n_list("en", _COMMONEST_WORDS), *VAGUE_MODIFIERS)}
    for key in keys:
        kind = Kind.NOUN if " " in key else kinds[key].most_common(1)[0][0] if key in kinds else Kind.OTHER_WORD
        usage = usages.get(key)
        if key in everyday or len(key) == 1:
            kind = Kind.GLOBAL_STOPWORD
        elif kind is Kind.NOUN and not (usage and (usage.alone or not usage.is_name)):
            kind = Kind.OTHER_WORD
        written = spellings.get(key, Counter())
        if usage and kind is Kind.NOUN and not (written.total() > 2 and all(each[0].isupper() for each in written)):
            # A name stays as it is written: "United States" has no singular.
            has_capital = usage.capitalised >= 0.8 * usage.spellings.total()
            yield usage.spellings.most_common(1)[0][0] if has_capital else usage.label(), kind
        else:
            yield written.most_common(1)[0][0] if written else key, kind
