"""Large values are stored as several rows, each small enough to write without holding up reviewers."""

from collections.abc import Iterator

from pipeline import limits

PART_BYTES = 2 * limits.MEGABYTE


def in_parts(data: bytes) -> Iterator[bytes]:
    """
    >>> list(in_parts(b"")), [len(each) for each in in_parts(bytes(PART_BYTES + 1))]
    ([b''], [2097152, 1])
    """
    return (data[start : start + PART_BYTES] for start in range(0, len(data) or 1, PART_BYTES))
