from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from pipeline.corpus.corpus import Corpus
from pipeline.terms.abbreviations import find_abbreviations
from pipeline.terms.candidates import Usage, count_candidates, variants
from pipeline.terms.ranking import ScoredTerm, general_frequency, pertinence, rank_terms


@dataclass(frozen=True)
class Extraction:
    """All of a corpus's candidate terms. `ranked` leaves out names, and phrases seen only inside longer ones."""

    ranked: list[ScoredTerm]
    usages: dict[str, Usage]
    abbreviations: dict[str, str]
    word_counts: Counter[str]

    @cached_property
    def words(self) -> int:
        return self.word_counts.total()

    def pertinence(self, key: str) -> float:
        usage = self.usages.get(key)
        return pertinence(usage.frequency / self.words, general_frequency(key)) if usage else 0.0

    def variants(self, key: str, label: str) -> tuple[str, ...]:
        return variants(key, self.usages.get(key), label, self._short_forms)

    @cached_property
    def _short_forms(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for short, key in sorted(self.abbreviations.items()):
            if not (short.endswith("s") and short[:-1] in self.abbreviations):
                found[key].append(short)
        return dict(found)


def extract_terms(corpus: Corpus) -> Extraction:
    abbreviations = find_abbreviations(corpus.sentences)
    usages = count_candidates(corpus, abbreviations)
    word_counts: Counter[str] = Counter()
    for key, count in Counter(chain.from_iterable(sentence.keys for sentence in corpus.sentences)).items():
        for word in key.split():
            word_counts[word] += count
    plausible = {key: usage for key, usage in usages.items() if usage.alone and not usage.is_name}
    return Extraction(rank_terms(plausible, word_counts), usages, abbreviations, word_counts)
