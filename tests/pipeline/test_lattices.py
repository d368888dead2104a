from itertools import pairwise

import numpy as np
import pytest

from pipeline.corpus.sentences import Sentence
from pipeline.evidence.lattice_learning import Example, build_lattice, learn_model
from pipeline.evidence.lattices import Model, shipped_model
from pipeline.evidence.matching import Reading
from pipeline.evidence.rows import analyse_texts, defining_hypernyms


def tagged(text, tags):
    words = text.split()
    return Sentence(0, 1, words, [word.lower() for word in words], tags, np.zeros((len(words), 2), dtype=np.int32))


def test_the_three_definitions_of_figure_2_share_one_lattice():
    def nodes(text):
        return [(word.rstrip("!"), word.endswith("!")) for word in text.split()]

    cluster = ["in NN , a T is a JJ NN!", "in NN , a T is a NN NN!", "in NN NN , a T is a NN!"]
    lattice = build_lattice([nodes(text) for text in cluster])
    # Nine nodes of the first, one for "data" and one for "computer".
    assert (len(lattice.nodes), lattice.support) == (11, 3)
    steps = {(lattice.nodes[a], lattice.nodes[b]) for a, b in lattice.edges if min(a, b) >= 0}
    assert steps == {step for text in cluster for step in pairwise(nodes(text))}


def test_learned_fields_combine_to_match_a_sentence_unlike_any_one_example():
    examples = 3 * [
        Example(tagged("In arts , a chiaroscuro is a picture", "INxDNVDN"), ((0, 5), (5, 6), (6, 8)), (4, 5), {7}),
        Example(tagged("A pixel means a tiny dot", "DNVDJN"), ((0, 2), (2, 3), (3, 6)), (1, 2), {5}),
    ]
    model = Model.from_json(learn_model(examples).to_json())
    sentence = tagged("In computer science , a graph means a linked data structure", "INNxDNVDJNN")
    assert Reading(sentence, model).hypernyms((5, 6)) == [(8, 11)]
    assert Reading(tagged("A graph needs a node", "DNVDN"), model).hypernyms((1, 2)) is None


CASES = [
    ("ferret", "The ferret is a mustelid that hunts rabbits.", ["mustelid"]),
    ("aardvark", "The Aardvark (Orycteropus afer) is a medium-sized mammal native to Africa.", ["mammal"]),
    ("pixel", "In computer science, a pixel is a dot that is part of an image.", ["dot"]),
    ("boa", "Boas are a type of snake.", ["snake"]),
    ("oud", "The oud is a fretless lute with a short neck.", ["fretless lute"]),
    ("whale", "The whale is not a fish.", None),
    ("tonsil", "The tonsil is located at the base of the tongue.", None),
    ("elephant", "The African elephant is a mammal of the savanna.", None),
    ("lion", "The diet of the lion is a mystery.", None),
    ("bird", "Some birds are swimmers.", None),
    ("otter", "", None),
    ("wren", "Wrens are a genus of birds.", ["birds"]),
    ("fleet", "According to sailors, the word fleet often refers to a collection of ships.", ["ships"]),
    ("tarn", "Tarn is a northern term used to describe a mountain lake.", ["mountain lake"]),
    ("valence", "The valence is the number of bonds that an atom forms.", ["number"]),
    ("Rust", "Rust is a general-purpose, compiled language.", ["language"]),
    ("MRI", "Magnetic resonance imaging (MRI) is a technique used in hospitals.", ["technique"]),
    ("yew", "The yew (Taxus baccata, syn. Taxus communis) is a conifer.", ["conifer"]),
    ("whale", "The word whale never refers to a fish.", None),
]


@pytest.mark.parametrize(("term", "sentence", "hypernyms"), CASES)
def test_definitions_are_told_from_other_sentences(term, sentence, hypernyms):
    [sentences] = analyse_texts([sentence])
    assert defining_hypernyms(term, sentences, shipped_model()) == hypernyms
