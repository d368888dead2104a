import math
from collections import Counter

import networkx as nx

from pipeline.proposal import Proposal


def urgency_ranks(proposal: Proposal) -> dict[tuple[str, str], int]:
    """Each (child, parent)'s place, from 1, when those come first that are likeliest wrong and have most below them."""
    doubts = {(term.key, each.parent): 1 - each.confidence for term in proposal.terms for each in term.parents}
    upwards = nx.DiGraph(list(doubts))
    below: Counter[str] = Counter()
    for child in nx.topological_sort(upwards):
        for parent in upwards[child]:
            below[parent] += 1 + below[child]

    def urgency(child: str) -> float:
        # An edge to a top concept is all but sure to be true, and still may not be the nearest parent.
        doubt = 0.1 + max(doubts[child, parent] for parent in upwards[child])
        return doubt * math.sqrt(1 + min(below[child], len(doubts)))

    # A concept's edges stay together, so that it is thought about once.
    urgent = sorted(doubts, key=lambda edge: -urgency(edge[0]))
    return {edge: place for place, edge in enumerate(urgent, start=1)}
