import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pipeline.corpus.readers.failures import naming


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write, which becomes `path` whole or not at all."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    with naming(path):
        try:
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
