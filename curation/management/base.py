"""What the commands share: files in and out, progress, and one-line errors."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import InterfaceError, OperationalError

from curation.management.files import replacing
from pipeline import limits
from pipeline.corpus.readers.archives import TOO_LARGE, File
from pipeline.corpus.readers.failures import naming
from pipeline.errors import UserError
from pipeline.progress import Stage

SEPARATORS = {"tsv": "\t", "csv": ","}


class TaxoappCommand(BaseCommand):
    # The checks import every view, which costs a short command more than its own work.
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--no-color",
        "--force-color",
    }
    # The stages that take longest, and so get a line for each fifth.
    slow_stages: Collection[str] = (Stage.ANALYSIS,)
    _shown: tuple[str, int] | None = None

    def execute(self, *arguments: Any, **options: Any) -> Any:
        try:
            return super().execute(*arguments, **options)
        except UserError as error:
            raise CommandError(error) from error
        except (OperationalError, InterfaceError) as error:
            raise CommandError(
                f"The database can't be reached or written to: {' '.join(str(error).split())}"
            ) from error

    def tell(self, message: str) -> None:
        self.stderr.write(message, style_func=str)

    def progress(self, stage: str, done: float) -> None:
        step = stage, min(int(done * 5), 4) if stage in self.slow_stages else 0
        if step != self._shown:
            self._shown = step
            self.tell(f"{stage}… {step[1] * 20}%" if step[1] else f"{stage}…")


@contextmanager
def reading(path: Path) -> Iterator[File]:
    """The file's content. An error while it is being read gets its name."""
    with naming(path):
        if path.stat().st_size > limits.FILE_BYTES:
            raise UserError(TOO_LARGE)
        yield File(path.name, path.read_bytes())


def output_format(path: Path, formats: Collection[str], inputs: Collection[Path | None] = ()) -> str:
    """The format that the extension picks. Called before the work, so that a typing slip costs no time."""
    extension = path.suffix.lower().removeprefix(".")
    if extension not in formats:
        raise UserError(f"{path} has no extension that can be written; use .{', .'.join(formats)}")
    check_writable(path, inputs)
    return extension


def check_writable(path: Path, inputs: Collection[Path | None] = ()) -> None:
    if not path.parent.is_dir() or path.is_dir():
        raise UserError(
            f"{path} can't be written: {'it is a folder' if path.is_dir() else 'its folder does not exist'}"
        )
    if any(each and each.resolve() == path.resolve() for each in inputs):
        raise UserError(f"{path} is named twice, and would be overwritten")


def write(path: Path, data: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data)
