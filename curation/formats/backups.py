"""The backup archive: a ZIP with `backup.json`, and a file for each table that has a JSON array on each line.

It names the migration that its tables follow, so any later version can build that schema, fill it and migrate it.
"""

import json
import zipfile
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any
from uuid import UUID

from pipeline.errors import UserError

FORMAT = 1
_MANIFEST = "backup.json"
# By Django's name for the kind of column: what JSON has no type for.
_READERS: dict[str, Callable[[str], object]] = {
    "BinaryField": b64decode,
    "DateTimeField": datetime.fromisoformat,
    "UUIDField": UUID,
}


@dataclass(frozen=True)
class Table:
    """`last_id` is the highest id ever given. The history names deleted rows, so their ids must not come again."""

    columns: list[str]
    rows: int
    last_id: int


@dataclass(frozen=True)
class Manifest:
    migration: str
    taken: str
    tables: dict[str, Table]
    format: int = FORMAT

    def __str__(self) -> str:
        counts = (f"{self.tables[f'curation_{name}'].rows:,}" for name in ("project", "user"))
        return "{} project(s) and {} account(s) as of {}".format(*counts, self.taken)


def is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return _MANIFEST in archive.namelist()
    except (OSError, zipfile.BadZipFile):
        return False


def write_manifest(archive: zipfile.ZipFile, manifest: Manifest) -> None:
    archive.writestr(_MANIFEST, json.dumps(asdict(manifest), indent=1))


def read_manifest(archive: zipfile.ZipFile) -> Manifest:
    fields = json.loads(archive.read(_MANIFEST))
    if fields["format"] > FORMAT:
        raise UserError("was made by a later version of Taxoapp; install that version")
    return Manifest(**fields | {"tables": {name: Table(**each) for name, each in fields["tables"].items()}})


def write_rows(archive: zipfile.ZipFile, table: str, rows: Iterable[Sequence[object]]) -> int:
    encode, remaining, count = json.JSONEncoder(separators=(",", ":"), default=_as_text).encode, iter(rows), 0
    with archive.open(f"{table}.jsonl", "w", force_zip64=True) as member:
        while lines := [encode(row) + "\n" for row in islice(remaining, 20)]:
            member.write("".join(lines).encode())
            count += len(lines)
    return count


def read_rows(archive: zipfile.ZipFile, table: str, kinds: Sequence[str]) -> Iterator[list[Any]]:
    readers = [(at, _READERS[kind]) for at, kind in enumerate(kinds) if kind in _READERS]
    with archive.open(f"{table}.jsonl") as member:
        for row in map(json.loads, member):
            for at, read in readers:
                row[at] = None if row[at] is None else read(row[at])
            yield row


def _as_text(value: object) -> str:
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
