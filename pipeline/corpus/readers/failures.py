import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from pipeline.errors import UserError


@contextmanager
def reported_as_broken(*kinds: type[Exception]) -> Iterator[None]:
    """Turn a parser's own errors, and those of the ZIP container around many formats, into one for users."""
    kinds += (zipfile.BadZipFile, zlib.error, EOFError)
    try:
        yield
    except UserError:
        raise
    except kinds as error:
        raise UserError("is broken, or is not the kind of file that its name says") from error


@contextmanager
def naming(name: object) -> Iterator[None]:
    """Readers give a cause ("is empty"); this puts the file's name before it."""
    try:
        yield
    except UserError as error:
        raise UserError(f"{name} {error}") from error
    except OSError as error:
        raise UserError(f"{name}: {error.strerror or error}") from error
