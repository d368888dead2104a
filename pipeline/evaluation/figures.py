from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """A number from `n` items, with its 95% interval if it has one. `note` says why either is missing."""

    value: float | None
    n: int
    interval: tuple[float, float] | None = None
    note: str = ""


def undefined(reason: str, n: int = 0) -> Figure:
    return Figure(None, n, None, reason)
