"""Words that say nothing about what kind of thing is meant, in any domain."""

from pipeline.corpus.sentences import Sentence, Span

# An "important algorithm" is no kind of algorithm.
VAGUE_MODIFIERS = frozenset(
    """
    additional available average basic best big certain close common complete considerable current different distinct
    diverse early effective enough entire essential excellent extant famous few first following former frequent full
    general good great huge important individual key known large last late latter less likely little living main major
    many medium-sized minor modern more most much multiple native new next normal notable numerous old only original
    other overall own particular popular possible potential previous principal rare real recent related remaining
    same second separate serious several severe significant similar simple single sized small special specific such
    third tiny total traditional true typical uncommon unique unusual useful usual various well-known whole wide
    widespread
    """.split()
)

# "A genus of plants" and "a type of cancer" point past themselves to the real hypernym.
CLASSIFIERS = frozenset(
    """
    breed category clade class cultivar example family form genus group infraorder instance kind member name
    order phylum race sort species strain style subclass subfamily subgroup suborder subphylum subspecies subtype
    superfamily subcategory subset superorder taxon term tribe type variant variety version word
    """.split()
)

# Being "a part of" or "a cause of" something is a relation to it, not a kind.
RELATIONS = frozenset(
    """
    addition advantage alternative amount ancestor aspect basis bit branch case cause choice combination component
    concern consequence cousin descendant end exception factor feature focus goal hallmark idea indication indicator
    issue key lack lot majority matter mixture number one option part percent piece portion possibility problem range
    reason relative rest result series set sign source step subject symbol synonym target thing time topic use way
    collection copy pair spectrum
    """.split()
)


def without_vague_modifiers(sentence: Sentence, phrase: Span) -> Span:
    """The end of a noun phrase, after its last vague modifier."""
    start, end = phrase
    for place in range(end - 2, start - 1, -1):
        if is_vague(sentence, place):
            return place + 1, end
    return phrase


def is_vague(sentence: Sentence, place: int) -> bool:
    word = sentence.words[place]
    # A capital inside a sentence makes it part of a name: "the Little Owl".
    return (word if place else word.lower()) in VAGUE_MODIFIERS or sentence.tags[place] == "K"
