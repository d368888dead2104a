"""The numbers that the ranker sees for each pair. They are named "family: name", and the ablation goes by family."""

import numpy as np

from pipeline.embeddings import centred, unit
from pipeline.matrices import Table, best, best_of_product, ranks_in_rows, shares
from pipeline.ranking.pairs import Pairs
from pipeline.terms.ranking import general_frequency

Features = dict[str, np.ndarray]

_BOTH_WAYS = (
    "patterns: share", "patterns: sibling", "patterns: synonym", "patterns: of", "patterns: in_definition",
    "wording: covered", "company: sentences", "company: paragraphs", "company: subject",
)  # fmt: skip


def first_look(pairs: Pairs, usage: Features) -> Features:
    """`usage` has a value for each term, and the result one for each pair."""
    said, wording, children, parents = pairs.seen.said, pairs.wording, pairs.children, pairs.parents
    of_terms = {name: values.astype(np.float32) for name, values in (_of_terms(pairs) | usage).items()}
    frequency = of_terms["company: frequency"]
    cosines = {
        "meaning: names": pairs.cosines(pairs.names, pairs.names),
        "meaning: genus": pairs.cosines(pairs.genera, pairs.names),
        "meaning: description": pairs.cosines(pairs.descriptions, pairs.names),
        "meaning: as a kind": pairs.cosines(pairs.meanings, centred(pairs.kinds)),
        "meaning: as a part": pairs.cosines(pairs.meanings, centred(pairs.parts)),
        "meaning: all": pairs.cosines(pairs.meanings, pairs.meanings),
    }
    tables = {
        **{f"patterns: {kind.name.lower()}": counts.log1p() for kind, counts in said.patterns.items()},
        "patterns: share": shares(said.stated, 0.5),
        "wording: head": wording.heads,
        "wording: ending": wording.endings,
        "wording: covered": wording.covered,
        "wording: rhyme": wording.rhymes,
        **{f"company: {name}": each.sqrt() for name, each in pairs.company.items()},
        **{f"neighbours: {name}": each.sqrt() for name, each in pairs.borrowed.items()},
    }
    return {
        "root: parent": pairs.is_root[parents].astype(np.float32),
        **{name: pairs.at(each) for name, each in tables.items()},
        **{f"{name}, reversed": pairs.at(tables[name], reverse=True) for name in _BOTH_WAYS},
        **{f"{name} of child": values[children] for name, values in of_terms.items()},
        **{f"{name} of parent": values[parents] for name, values in of_terms.items()},
        **cosines,
        **{f"{name}, below best": pairs.row_maxima(values) - values for name, values in cosines.items()},
        "meaning: kind of, not above": pairs.cosines(pairs.names, pairs.kinds)
        - pairs.cosines(pairs.kinds, pairs.names),
        "meaning: rank": np.log1p(ranks_in_rows(children, cosines["meaning: names"])),
        "company: more frequent": frequency[parents] - frequency[children],
    }


def second_look(pairs: Pairs, parent_chance: np.ndarray, ancestor_chance: np.ndarray) -> Features:
    """Features of the taxonomy that a first ranking suggests: what is general, and what fits more closely."""
    children, parents = pairs.children, pairs.parents
    direct, above = (
        best(Table((chance, (children, parents)), (pairs.size, pairs.size)), 8)
        for chance in (parent_chance, ancestor_chance * ~pairs.is_root[parents])
    )
    breadth = np.log1p(direct.sum(axis=0))
    found = {
        "parent": parent_chance,
        "ancestor": ancestor_chance,
        "parent, below best": pairs.row_maxima(parent_chance) - parent_chance,
        "parent, rank": np.log1p(ranks_in_rows(children, parent_chance)),
        "ancestor, reversed": pairs.at(above, reverse=True),
        "breadth of parent": breadth[parents],
        "breadth of child": breadth[children],
        "a closer parent fits": pairs.at(best_of_product(above, above, 30)),
        "grandparent": pairs.at(best_of_product(direct, direct, 30)),
        "lies below other ancestors": pairs.at(best_of_product(above, above.T, 60)),
        "shares a parent": pairs.at(best_of_product(direct, direct.T, 60)),
        "like its children": pairs.cosines(pairs.meanings, unit(direct.T @ pairs.meanings)),
        **{
            f"{kind} of {name}": pairs.at(best_of_product(near, chances, 30))
            for name, near in pairs.neighbours.items()
            for kind, chances in (("parents", direct), ("ancestors", above))
        },
    }
    return {f"second look: {name}": np.sqrt(np.maximum(values, 0)) for name, values in found.items()}


def _of_terms(pairs: Pairs) -> Features:
    seen, names, heads = pairs.seen, pairs.names, pairs.wording.heads
    frequency = np.log1p(seen.in_sentences.sum(axis=1))
    return {
        "patterns: hyponyms": np.log1p((seen.said.stated > 0).sum(axis=0)),
        "patterns: hypernyms": np.log1p((seen.said.stated > 0).sum(axis=1)),
        "wording: compounds": np.log1p(heads.sum(axis=0)),
        "wording: has a head": np.minimum(heads.sum(axis=1), 1),
        "wording: words": np.log([key.count(" ") + 1 for key in pairs.keys]),
        "company: frequency": frequency - frequency.mean(),
        "company: in English": np.log10([general_frequency(key) for key in pairs.keys]),
        "company: has a document": np.minimum(seen.titles.sum(axis=1), 1),
        "company: spread": _standardised(np.log1p((seen.in_documents > 0).sum(axis=1)) - frequency),
        "meaning: centrality": _standardised(names @ names.mean(axis=0)),
        "meaning: hub": pairs.hubs,
        "meaning: class-like": _standardised((names * pairs.kinds).sum(axis=1)),
        "meaning: near the root": _standardised(names @ names[pairs.is_root].sum(axis=0)),
    }


def _standardised(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / (values.std() + 1e-9)
