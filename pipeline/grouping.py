from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def by_size(items: Iterable[tuple[T, int]], enough: int, most_items: int | None = None) -> Iterator[list[T]]:
    """Groups of (item, size), in order. Each ends with the item that makes its size `enough`.

    >>> list(by_size([("a", 2), ("b", 9), ("c", 1), ("d", 1), ("e", 1)], 5, most_items=2))
    [['a', 'b'], ['c', 'd'], ['e']]
    """
    group: list[T] = []
    held = 0
    for item, size in items:
        group.append(item)
        held += size
        if held >= enough or len(group) == most_items:
            yield group
            group, held = [], 0
    if group:
        yield group
