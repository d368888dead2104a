"""An analysis as named runs of bytes: UTF-8, or little-endian 32-bit integers."""

from collections.abc import Mapping

import numpy as np
from scipy.sparse import csr_array

from pipeline.roles.arrays import NUMBERS, Strings, from_parts
from pipeline.roles.contrasts import Roles
from pipeline.roles.nodes import Hierarchy
from pipeline.roles.occurrences import Occurrences

# Raise it when these bytes, those of `Findings` or the keys of terms change. Older analyses are then not shown.
LAYOUT = 1


def pack(roles: Roles) -> dict[str, bytes]:
    terms, nodes = roles.occurrences, roles.hierarchy
    strings = {
        "terms": terms.keys,
        "spellings": terms.labels,
        "ids": nodes.ids,
        "labels": nodes.labels,
        "keys": nodes.keys,
    }
    matrices = {"matrix": terms.matrix, "parents": nodes.parents, "members": nodes.members, "names": roles.names}
    numbers = {"kinds": terms.kinds, "in passages": np.array([roles.in_passages])}
    for name, matrix in matrices.items():
        numbers |= {name: matrix.indices, f"{name} starts": matrix.indptr}
    return {name: each.data for name, each in strings.items()} | {
        name: each.astype(NUMBERS).tobytes() for name, each in numbers.items()
    }


def unpack(packed: Mapping[str, bytes]) -> Roles:
    def numbers(name: str) -> np.ndarray:
        return np.frombuffer(packed[name], NUMBERS)

    def matrix(name: str, width: int) -> csr_array:
        return from_parts(numbers(f"{name} starts"), numbers(name), width)

    terms, spellings, ids, labels, keys = (Strings(packed[e]) for e in ("terms", "spellings", "ids", "labels", "keys"))
    occurrences = Occurrences(terms, spellings, numbers("kinds"), matrix("matrix", len(terms)))
    hierarchy = Hierarchy(
        ids, labels, keys, matrix("parents", len(ids)), matrix("members", occurrences.matrix.shape[0])
    )
    return Roles(occurrences, hierarchy, matrix("names", len(terms)), bool(numbers("in passages")[0]))
