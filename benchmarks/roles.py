"""Term roles: the transitions on real categories, and how long a node's page takes at 20,000 documents.

python -m benchmarks.roles BENCHMARKS
"""

import gc
import math
import random
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from django.urls import reverse

from benchmarks.scorers import row
from benchmarks.site import OWNER, seconds, signed_in

# isort: split
from curation.actions.corpus import add_documents
from curation.actions.jobs import perform
from curation.actions.projects import create_project
from curation.actions.roles import conclude, start_analysis
from curation.models.roles import Reach
from curation.queries import roles as stored
from pipeline.corpus.corpus import Corpus, analyse_corpus
from pipeline.corpus.documents import Document, in_run_order
from pipeline.corpus.readers.archives import files_at
from pipeline.corpus.reading import read_documents
from pipeline.roles import arrays
from pipeline.roles.analysis import find_roles
from pipeline.roles.categories import by_table, read_categories
from pipeline.roles.contrasts import Roles
from pipeline.roles.findings import survey
from pipeline.roles.likeness import FEWEST_COMPARED
from pipeline.roles.nodes import Node, build_hierarchy
from pipeline.roles.regions import RADIUS, Region
from pipeline.roles.units import Unit

DOCUMENTS, PASSAGES_EACH = 20_000, 3
CONCEPTS, MENTIONS_EACH = 50_000, 20
TIMED_NODES = 22


def transitions(roles: Roles, nodes: Sequence[Node]) -> None:
    """The baseline deals the same documents out to the same categories at random."""
    count = roles.occurrences.matrix.shape[0]
    dealt = random.Random(0).sample(range(count), count)
    shuffled = build_hierarchy(nodes, [[dealt[each] for each in node.documents] for node in nodes], count)
    findings = [survey(each) for each in (roles, replace(roles, hierarchy=shuffled))]
    counts = [{(e.start, e.end): e.count for e in each.transitions_at(RADIUS)} for each in findings]
    row("Transition", "Real categories", "Shuffled")
    for pair in sorted(((a, b) for a in Region for b in Region), key=lambda pair: -counts[0].get(pair, 0)):
        row(f"{pair[0].symbol} → {pair[1].symbol}", *(f"{each.get(pair, 0):,}" for each in counts))
    row("φ− → φ−, of all", *(f"{each[Region.RARE, Region.RARE] / sum(each.values()):.2%}" for each in counts))
    families = Counter(map(roles.hierarchy.above, np.flatnonzero(roles.hierarchy.sizes >= FEWEST_COMPARED).tolist()))
    pairs = sum(math.comb(each, 2) for each in families.values())
    row(f"Of {pairs} pairs of siblings, those that no term tells apart", *(len(each.alike) for each in findings))


def enlarged(corpus: Corpus, nodes: Sequence[Node]) -> Roles:
    """Each made-up document has the terms of a few random passages of one category."""
    small, chance = find_roles(corpus, nodes, Unit.PASSAGES), random.Random(0)
    leaves = [place for place, node in enumerate(nodes) if node.documents]
    homes = chance.choices(leaves, k=DOCUMENTS)
    picks = [chance.sample(arrays.row(small.hierarchy.members, each).tolist(), PASSAGES_EACH) for each in homes]
    matrix = arrays.incidence(picks, small.occurrences.matrix.shape[0]) @ small.occurrences.matrix
    matrix.sort_indices()
    matrix.data[:] = 1
    own = [np.flatnonzero(np.array(homes) == place).tolist() for place in range(len(nodes))]
    hierarchy = build_hierarchy(nodes, own, DOCUMENTS)
    return replace(small, occurrences=replace(small.occurrences, matrix=matrix), hierarchy=hierarchy)


def with_many_concepts(roles: Roles) -> Roles:
    """A random tree in which one concept has a tenth of all as children, and mentions follow Zipf's law."""
    chance = random.Random(0)
    parents = [[1] if place % 10 == 5 else [chance.randrange(max(place // 4, 1))] for place in range(1, CONCEPTS)]
    nodes = [Node(f"term {place}", f"term {place}", above) for place, above in enumerate([[], *parents])]
    own: list[list[int]] = [[] for _ in nodes]
    weights = chance.sample([1 / rank for rank in range(1, CONCEPTS + 1)], CONCEPTS)
    for place, concept in enumerate(chance.choices(range(CONCEPTS), weights, k=DOCUMENTS * MENTIONS_EACH)):
        own[concept].append(place % DOCUMENTS)
    names = arrays.incidence([[] for _ in nodes], roles.names.shape[1])
    return replace(roles, hierarchy=build_hierarchy(nodes, own, DOCUMENTS), names=names)


def time_pages(name: str, roles: Roles) -> None:
    """On the nodes with most documents, which are the slowest."""
    project, client = create_project(name, actor=OWNER), signed_in()
    add_documents(project, [Document("unread", "unread")], actor=OWNER)
    job = start_analysis(project, Reach.FOLDERS, actor=OWNER)
    surveying = seconds(partial(perform, job, partial(conclude, roles=roles)))
    result = stored.result_of(stored.analysis_on_show(project))
    nodes = roles.hierarchy.largest_first(np.flatnonzero(result.compared))[:TIMED_NODES]

    def opening(node: int, **values: str) -> float:
        def get() -> None:
            page = client.get(reverse("roles", args=[project.pk]), {"node": roles.hierarchy.ids[node], **values})
            assert b'class="dots"' in page.content

        return 1000 * seconds(get)

    opening(nodes[0])
    times = []
    for node in nodes:
        stored._load.cache_clear()
        cold = opening(node)
        stored.result_of(stored.analysis_on_show(project)).contrast.cache_clear()
        times.append((cold, opening(node), opening(node, radius="0.2", term="history")))
    figures = (f"{np.median(each):.0f} ({max(each):.0f})" for each in zip(*times, strict=True))
    row(name, f"{roles.occurrences.matrix.nnz:,}", f"{result.compared.sum():,}", f"{surveying:.1f}", *figures)


def main(data: Path) -> None:
    folder = data / "term-roles"
    documents = in_run_order(e for e in read_documents(files_at(folder / "corpus.zip"), {}) if isinstance(e, Document))
    found = by_table(documents, [], read_categories("categories.csv", (folder / "categories.csv").read_bytes()))
    corpus = analyse_corpus(found.documents)
    roles = find_roles(corpus, found.nodes)
    transitions(roles, found.nodes)
    # A server holds no corpus, which the collector would walk in the middle of a request.
    gc.freeze()
    print("\nA node's page, in milliseconds: the median (and the slowest). Cold, it first reads the stored analysis.")
    row("Analysis", "Entries", "Nodes with a plot", "Comparing all, s", "Cold", "Warm", "Following a term")
    time_pages(f"{len(documents)} documents", roles)
    large = enlarged(corpus, found.nodes)
    time_pages(f"{DOCUMENTS:,} documents", large)
    time_pages(f"{DOCUMENTS:,} documents, {CONCEPTS:,} concepts", with_many_concepts(large))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
