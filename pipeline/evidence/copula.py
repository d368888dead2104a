"""A small grammar of sentences that say what a term is, for those that no lattice has seen the like of.

It reads a symbol for each token outside brackets: the token's tag, or else T for the term, or one of `_SYMBOLS`.
"""

import re
from dataclasses import replace

from pipeline.corpus.sentences import Sentence, Span
from pipeline.evidence.word_classes import outside_brackets
from pipeline.terms.vague import CLASSIFIERS, without_vague_modifiers

_WORDS = {
    "b": "is are was were be",
    "a": "a an the any either",
    "d": "some this these those its their his her your",
    "!": "not n't n’t no never neither once formerly mistakenly",
    "r": "refer refers referred referring mean means denote denotes denoting describe describes designates signifies",
    "c": "defined considered classified",
    "u": "used coined given applied",
    "n": "term word name phrase label abbreviation acronym synonym",
    "t": "to", "s": "as", "f": "for", "o": "of", ",": ",", "C": "/",
}  # fmt: skip
_SYMBOLS = {word: symbol for symbol, words in _WORDS.items() for word in words.split()}
# Like a classifier, these say how much of something the term is, and leave what it is to the phrase after "of".
_PORTIONS = frozenset(
    "branch case chain collection item number pair piece range sequence series set subfield subgenre subtopic".split()
)

_NO_VERB = "[^VMbr!]"
_NAME = "[NSPQJGE9']+"
_OPENING = rf"(?:{_NO_VERB}*,|[IsGR]{_NO_VERB}*[NSPQR](?=a)|[Is]a?J*[NS])?"
_FIRST_NAME = rf"(?:a?{_NAME}(?:,?C|,R*[EV][Is]|,R*[EV]I[PN]s))*R?"
_AFTER_TERM = rf"[OR]?(?:,?C[aR]?[NSPQJGEV9']+|[Io][ad]?{_NAME})*(?:,[^b]*?,|,R*[EV]s?{_NO_VERB}+?|,|x)??"
_IS = r"bR*(?:,[^b,]*,)?(?:cs?)?(?=C?[a9]|[RJK9]*[NPJ]*S|[PN]')"
_MEANS = rf"(?:bR*u{_NO_VERB}{{0,5}}?t)?R*rR*t?x?"
_DEFINITION = re.compile(rf"{_OPENING}{_FIRST_NAME}a?(?:J?n)?T{_AFTER_TERM}M?R*(?:{_IS}|{_MEANS})")

_MODIFIERS = r"(?:[RJKGE9cu](?:,?C|,)?|(?<=,)[NV],|[NSPQ]+'|[NP]C(?=[NG][NS])|[NP](?=[J9][JNS]))*"
# With no noun to be found, the tagger has mostly taken it for the last modifier.
_PHRASE = re.compile(
    rf"C?(?:R?a?[aD9]o)?[aDd]*(?:{_MODIFIERS}[NSPQn]+(?!')|(?<=a){_MODIFIERS}(?<!,)[JG](?=[IoftWE,x]))"
)
_NAME_FOR = re.compile(r"R*(?:u(?:I[NPJ]+)*(?:f|tR*rt?|t)|f|tR*rt?|W?R*rt?)x?")


def copular_genus(sentence: Sentence, term: Span) -> Span | None:
    """What the sentence says that the term is, if it has the form "…, the term (or another name) …, is a genus"."""
    places = _read_places(sentence)
    if term[0] not in places:
        term = _name_before_brackets(sentence, term)
    places = [place for place in places if not term[0] < place < term[1]]
    symbols = "".join("T" if place == term[0] else _symbol(sentence, place) for place in places)
    definition = _DEFINITION.match(symbols)
    head, start = None, definition and definition.end()
    while start and (phrase := _PHRASE.match(symbols, start)):
        head, end = places[phrase.end() - 1], phrase.end()
        if symbols[end - 1] == "n" and (link := _NAME_FOR.match(symbols, end)):
            start = link.end()
        elif symbols[end : end + 1] == "o" and _points_on(sentence, head):
            start = end + 1
        else:
            break
    if head is None:
        return None
    first = next((span[0] for span in sentence.noun_phrases() if span[0] <= head < span[1]), head)
    return without_vague_modifiers(sentence, (first, head + 1))


def _read_places(sentence: Sentence) -> list[int]:
    """Round brackets hold asides. Square ones hold an editor's words, which belong to the sentence."""
    quoted = ['"' if word in ("[", "]") else word for word in sentence.words]
    return outside_brackets(replace(sentence, words=quoted))


def _symbol(sentence: Sentence, place: int) -> str:
    word, tags = sentence.words[place].lower(), sentence.tags
    # "A general-purpose, procedural language": the tagger takes many a hyphenated modifier for a noun.
    if "-" in word and tags[place] in "NV" and re.match("x?[EG]?[JN]", tags[place + 1 : place + 4]):
        return "J"
    # "A barrel shaped organelle" is no barrel.
    if (
        sentence.keys[place + 1 : place + 2] in (["shaped"], ["sized"], ["based"])
        and tags[place + 2 : place + 3] in "JN"
    ):
        return "J"
    return tags[place] if tags[place] in "NS" and word in ("mean", "means") else _SYMBOLS.get(word, tags[place])


def _points_on(sentence: Sentence, head: int) -> bool:
    key = sentence.keys[head]
    # "A number of viruses" are viruses, but "the number of edges" is a number.
    if key == "number" and sentence.keys[head - 1] == "the":
        return False
    return key.replace(" ", "") in CLASSIFIERS | _PORTIONS


def _name_before_brackets(sentence: Sentence, term: Span) -> Span:
    """What is said of "magnetic resonance imaging (MRI)" is said of "MRI"."""
    opened = (end for end in (term[0] - 1, term[0] - 2) if sentence.words[end : end + 1] == ["("])
    end = next(opened, None)
    return next((span for span in sentence.noun_phrases() if span[1] == end), term)
