"""A simulated expert follows the gold through the product's own queue, cards and actions.

    python -m benchmarks.review FOLDER… [--shipped]

A choice that is on the card, the proposed parent or one of the next four, costs 1. Any other needs a search, and costs
5. A domain that the shipped weights were fitted on is reviewed with weights fitted on the folders beside it instead.
"""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from functools import cache, partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
from django.db import transaction

from benchmarks.site import OWNER  # isort: skip
from benchmarks.feedback import fit_weights, unseen_domains
from benchmarks.scorers import row
from benchmarks.taxonomies import read_gold
from curation.actions import runs, taxonomy
from curation.actions.corpus import add_documents
from curation.actions.projects import create_project
from curation.actions.terms import add_terms, set_roots
from curation.models import Concept, Edge, Project, RunKind, State
from curation.queries.cards import Card, card
from curation.queries.layers import Layer
from curation.queries.queues import Queue, tally
from pipeline.corpus.corpus import Corpus
from pipeline.corpus.readers.archives import files_at
from pipeline.corpus.readers.term_lists import read_term_list
from pipeline.corpus.reading import read_documents
from pipeline.evaluation.hierarchy import matching_key
from pipeline.ontolearn.recovery import head_words
from pipeline.proposal import Basis, Candidate, Origin, Proposal, Settings, Term, Terminology
from pipeline.terms.selection import keyed

FITTED_ON = ("anatomy", "animals", "diseases", "food")
ON_THE_CARD, SEARCH = 5, 5


class Expert:
    def __init__(self, project: Project, folder: Path) -> None:
        self.layer, self.queue = Layer(project), Queue(Layer(project))
        ids = {matching_key(label): pk for pk, label in project.concepts.values_list("pk", "label")}
        self.gold: dict[int, list[int]] = defaultdict(list)
        for child, parent in sorted(read_gold(folder).edges):
            if child in ids and parent in ids:
                self.gold[ids[child]].append(ids[parent])

    def card(self, concept_id: int, edge: Edge | None = None) -> Card:
        return card(self.layer, tally(self.layer), Concept.objects.get(pk=concept_id), edge)

    def right_choice(self, shown: Card) -> int | None:
        choices = [shown.edge.parent_id] if shown.edge else []
        choices += [each.parent_id for each in shown.other_edges if each.is_live]
        choices += [each.concept_id for each in shown.rivals]
        return next((each for each in choices[:ON_THE_CARD] if each in self.gold[shown.concept.pk]), None)

    def decide(self, shown: Card) -> int:
        """Returns the cost."""
        edge, gold = shown.edge, self.gold[shown.concept.pk]
        choice = self.right_choice(shown)
        if (
            edge
            and edge.parent_id not in gold
            and (not gold or any(e.state == State.ACCEPTED for e in shown.other_edges))
        ):
            taxonomy.reject(edge, version=edge.version, actor=OWNER)
            return 1
        parent = Concept.objects.get(pk=choice or gold[0])
        if edge is None:
            taxonomy.attach(shown.concept, parent, actor=OWNER, hold=True)
        elif parent == edge.parent:
            taxonomy.accept(edge, version=edge.version, actor=OWNER)
        else:
            taxonomy.reattach(edge, parent, version=edge.version, actor=OWNER, hold=True)
        return 1 if choice else SEARCH

    def hit_at_5_gain(self) -> tuple[float, float]:
        """Hit@5 on four fifths of the terms, before and after the other fifth is settled."""
        terms = random.Random(0).sample(sorted(self.gold), len(self.gold))
        fifth, rest = terms[: len(terms) // 5], terms[len(terms) // 5 :]

        def hits() -> float:
            return float(np.mean([self.right_choice(self.card(each)) is not None for each in rest]))

        before = hits()
        for term in fifth:
            self.decide(self.card(term))
        return before, hits()

    def effort_ratio(self) -> float:
        """The cost of emptying both queues, over that of searching for every term."""
        cost, edge, terms = 0, None, len(self.gold)
        while edge := self.queue.edge_after(edge):
            cost += self.decide(self.card(edge.child_id, edge))
        while waiting := [pk for pk in self.queue.unplaced().values_list("pk", flat=True) if self.gold.get(pk)]:
            cost += sum(self.decide(self.card(each)) for each in waiting)
            while edge := self.queue.edge_after(edge):
                cost += self.decide(self.card(edge.child_id, edge))
        live = set(self.layer.edges.filter(state=State.ACCEPTED).values_list("child", "parent"))
        assert all(parent in self.gold[child] for child, parent in live)
        assert len({child for child, _ in live}) == terms
        return cost / (SEARCH * terms)


def head_words_only(corpus: Corpus, terminology: Terminology, *_: object) -> Proposal:
    """The baseline: each term under its longest listed ending."""
    roots = keyed(terminology.roots, Origin.ROOT)
    named, terms = keyed(terminology.given, Origin.GIVEN) | roots, []
    for key, each in named.items():
        heads = [head for head in head_words(key) if head in named and key not in roots]
        parents = tuple(Candidate(head, 0.75, Basis.HEAD_WORD, not place) for place, head in enumerate(heads))
        terms.append(Term(key, each.label, each.origin, in_taxonomy=True, is_top=key in roots, candidates=parents))
    return Proposal(terms)


def review(folder: Path) -> dict[str, float]:
    project = create_project(folder.name, actor=OWNER)
    terms, roots = (read_term_list(name, (folder / name).read_bytes()) for name in ("terms.txt", "roots.txt"))
    add_documents(project, read_documents(files_at(folder / "corpus.zip"), {}), actor=OWNER)
    add_terms(project, terms, only=True, actor=OWNER)
    set_roots(project, roots, actor=OWNER)
    assert runs.execute_run(runs.start_run(project, RunKind.TAXONOMY, Settings(), actor=OWNER))
    project.refresh_from_db()
    expert = Expert(project, folder)
    with transaction.atomic():
        before, after = expert.hit_at_5_gain()
        transaction.set_rollback(True)
    with transaction.atomic():
        return {"hit_at_5": before, "hit_at_5_gain": after - before, "effort_ratio": expert.effort_ratio()}


@contextmanager
def weights_without(folder: Path, domains: Callable[[Path], dict]) -> Iterator[None]:
    domain = folder.name.removeprefix("texeval-")
    with ExitStack() as stack:
        if domain in FITTED_ON and all((folder.parent / each).is_dir() for each in FITTED_ON):
            unseen = domains(folder.parent.parent)
            weights = fit_weights([case for name, each in unseen.items() if name != domain for case in each.cases])
            stack.enter_context(patch("pipeline.ranking.method.shipped_ranker", lambda _: unseen[domain].ranker))
            stack.enter_context(patch("pipeline.ranking.feedback.shipped_weights", lambda: weights))
        yield


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--shipped", action="store_true", help="use the shipped weights, even on their own domains")
    arguments = parser.parse_args()
    unseen, results = partial(weights_without, domains=cache(unseen_domains)), []
    row("Set", "Hit@5", "Gain", "Effort", "Head word: hit@5", "Gain", "Effort")
    for folder in (each.resolve() for each in arguments.folders):
        with nullcontext() if arguments.shipped else unseen(folder):
            result = review(folder)
            with patch.object(runs, "learn", head_words_only):
                result |= {f"head_word_{name}": value for name, value in review(folder).items()}
        results.append(result)
        row(folder.name, *result.values())
    print(json.dumps({name: round(float(np.mean([each[name] for each in results])), 3) for name in results[0]}))


if __name__ == "__main__":
    main()
