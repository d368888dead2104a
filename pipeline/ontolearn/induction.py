from collections.abc import Set

import networkx as nx

from pipeline.ontolearn.branching import optimal_branching, with_edge_weights, with_one_root_each
from pipeline.ontolearn.recovery import keep_loose_branches, recover_components, recover_edges
from pipeline.ontolearn.weighting import weigh, without_false_roots_and_leaves
from pipeline.progress import Progress, Stage, silent
from pipeline.proposal import Count, Recovery


def induce(
    noisy: nx.DiGraph, terms: Set[str], upper: Set[str], recovery: Recovery, progress: Progress = silent
) -> tuple[nx.DiGraph, list[Count]]:
    """Reduce the harvested graph to a taxonomy (sections 3.4 and 3.5), and say what each step kept."""
    progress(Stage.PRUNING, 0)
    trimmed = without_false_roots_and_leaves(noisy, terms, upper)
    weights = weigh(trimmed, terms, upper)
    forest = optimal_branching(with_edge_weights(with_one_root_each(trimmed, weights, upper), weights))
    progress(Stage.RECOVERY, 0)
    backbone = recover_components(forest, noisy, terms, upper)
    trees = keep_loose_branches(backbone, forest, noisy, terms)
    dag = recover_edges(trees, noisy, recovery)
    counts = [
        Count(Stage.PRUNING, "edges after trimming", trimmed.size()),
        Count(Stage.PRUNING, "edges in the optimal branching", forest.size()),
        Count(Stage.RECOVERY, "edges that lead to a top concept", backbone.size()),
        Count(Stage.RECOVERY, "edges with the loose branches", trees.size()),
        Count(Stage.RECOVERY, "edges with second parents", dag.size()),
    ]
    if weights.budget_hits:
        counts.append(Count(Stage.PRUNING, "tangles of loops weighed only in part", weights.budget_hits))
    return dag, counts
