"""Costly work on many pieces of a corpus: each piece once, on all cores, and kept as soon as it is done."""

from collections.abc import Callable, Generator, Iterator, Sequence, Sized
from contextlib import closing
from functools import partial
from typing import Protocol, TypeVar

from pipeline.corpus.model import locate_model
from pipeline.grouping import by_size
from pipeline.processes import in_processes, most_processes

# Starting a process and loading the model costs about as much as working on this many groups.
_GROUPS_PER_PROCESS = 8

T = TypeVar("T", bound=Sized)


class AnalysisCache(Protocol):
    """Analyses by the digest of what they are of, all made by one analyser."""

    def fetch(self, digests: list[str]) -> dict[str, bytes]: ...

    def store(self, analyses: dict[str, bytes]) -> None: ...


def analysed(
    pieces: Sequence[tuple[str, T]],
    analyse: Callable[[str, dict[str, T]], dict[str, bytes]],
    group_size: int,
    model: str,
    cache: AnalysisCache | None,
) -> Generator[bytes, None, None]:
    """The analysis of each (digest, piece), in order. `analyse` is given the model and a group of pieces."""
    known = cache.fetch([digest for digest, _ in pieces]) if cache else {}
    missing = {digest: piece for digest, piece in pieces if digest not in known}

    def still_missing() -> Iterator[dict[str, T]]:
        """Other workers may be filling the cache meanwhile."""
        for group in by_size(((digest, len(piece)) for digest, piece in missing.items()), group_size):
            known.update(cache.fetch(group) if cache else {})
            yield {digest: missing[digest] for digest in group if digest not in known}

    worthwhile = sum(map(len, missing.values())) // (group_size * _GROUPS_PER_PROCESS)
    work = partial(analyse, locate_model(model) if missing else model)
    with closing(in_processes(work, still_missing(), min(worthwhile, len(missing), most_processes()))) as fresh:
        for digest, _ in pieces:
            while digest not in known:
                known.update(made := next(fresh))
                if cache and made:
                    cache.store(made)
            yield known[digest]
