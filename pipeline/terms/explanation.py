"""Why extraction passed over a phrase."""

from dataclasses import dataclass
from enum import Enum

from pipeline.corpus.corpus import Corpus
from pipeline.corpus.documents import Quotation
from pipeline.corpus.mentions import TermFinder, index_mentions
from pipeline.corpus.sentences import NOUNS
from pipeline.terms.candidates import count_candidates
from pipeline.terms.vague import VAGUE_MODIFIERS


class Drop(Enum):
    UNMENTIONED = "No document mentions it."
    VAGUE = "It starts with a word such as “important” or “large”, which is taken to name no kind of thing."
    NOT_A_NOUN = "The documents don't use it as a noun phrase."
    SHAPE = "It is too short, too long or too general to be a candidate, or it has a preposition in it."
    NAME = "It is written with a capital and never counted, so it was taken for the name of a person or a place."
    INSIDE = "It occurs only at the end of longer phrases."
    RARE = "It occurs only once, and no definition makes it a kind of another term."
    RANK = "It is a candidate, but scored below the cut, and no definition makes it a kind of another term."


@dataclass(frozen=True)
class Explanation:
    drop: Drop
    quotations: list[Quotation]


def explain(key: str, corpus: Corpus) -> Explanation:
    """The first test that the phrase fails, in the order of `extract_terms`. Only documents that have it matter."""
    mentions = index_mentions(corpus.sentences, TermFinder([key], {})).get(key, [])
    sentences = list({id(sentence): sentence for sentence, _ in mentions}.values())
    usage = count_candidates(Corpus(corpus.documents, sentences), {}).get(key)
    tests = {
        Drop.UNMENTIONED: not mentions,
        Drop.VAGUE: not usage and key.partition(" ")[0] in VAGUE_MODIFIERS,
        Drop.NOT_A_NOUN: all(sentence.tags[end - 1] not in NOUNS for sentence, (_, end) in mentions),
        Drop.SHAPE: not usage,
        Drop.NAME: usage and usage.is_name,
        Drop.INSIDE: usage and not usage.alone,
        Drop.RARE: usage and usage.frequency < 2,
    }
    drop = next((drop for drop, fails in tests.items() if fails), Drop.RANK)
    return Explanation(drop, [sentence.quote(span) for sentence, span in mentions])
