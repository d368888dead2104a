from collections import Counter, defaultdict

_EXAMPLES = 8


class Remarks:
    """What a reader changed or could not keep: each kind of thing, how often, and a few examples."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, list[str]] = defaultdict(list)

    def add(self, what: str, example: str) -> None:
        self._counts[what] += 1
        if len(self._examples[what]) < _EXAMPLES and example[:300] not in self._examples[what]:
            self._examples[what].append(example[:300])

    def listed(self) -> list[tuple[str, int, list[str]]]:
        return [(what, count, self._examples[what]) for what, count in self._counts.items()]
