import io
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from pipeline import limits
from pipeline.corpus.documents import Skipped
from pipeline.corpus.readers.failures import reported_as_broken
from pipeline.errors import UserError

TOO_LARGE = f"is larger than {limits.FILE_BYTES // limits.MEGABYTE} MB"
_ENCRYPTED_FLAG = 0x1


@dataclass(frozen=True)
class File:
    name: str
    data: bytes


@dataclass
class _Allowance:
    """What one archive may still unpack, together with the archives inside it."""

    size: int
    members: int


def is_clutter(name: str) -> bool:
    """Whether the operating system or an editor left this file, not the user."""
    parts = [part for part in PurePosixPath(name.replace("\\", "/")).parts if part != ".."]
    return any(part.startswith((".", "~$")) or part in ("__MACOSX", "Thumbs.db", "desktop.ini") for part in parts)


def files_at(path: Path) -> Iterator[File | Skipped]:
    """The file, or every file below the folder, named from there."""
    if not path.exists():
        raise UserError(f"{path} does not exist")
    if path.is_dir():
        named = {file.relative_to(path).as_posix(): file for file in path.rglob("*") if file.is_file()}
        named = {name: file for name, file in named.items() if not is_clutter(name)}
    else:
        named = {path.name: path}
    for name, file in sorted(named.items()):
        try:
            too_large = file.stat().st_size > limits.FILE_BYTES
            yield Skipped(name, TOO_LARGE) if too_large else File(name, file.read_bytes())
        except OSError as error:
            yield Skipped(name, f"can't be read: {error.strerror}")


def unpack(file: File) -> Iterator[File | Skipped]:
    """The file itself or, for a ZIP, the files inside it. Nothing is written to disk."""
    return _unpack(file, "", 0, _Allowance(limits.UNPACKED_BYTES, limits.ARCHIVE_MEMBERS))


def _unpack(file: File, prefix: str, depth: int, allowance: _Allowance) -> Iterator[File | Skipped]:
    if not file.name.lower().endswith(".zip"):
        yield file
        return
    try:
        if depth >= limits.ARCHIVE_DEPTH:
            raise UserError(f"lies inside {limits.ARCHIVE_DEPTH} other archives; unpack it first")
        with reported_as_broken(ValueError, NotImplementedError):
            archive = zipfile.ZipFile(io.BytesIO(file.data))
        members = [
            each for each in archive.infolist() if each.filename[-1:] not in "/" and not is_clutter(each.filename)
        ]
        _spend(allowance, members)
    except UserError as error:
        yield Skipped(file.name, str(error))
        return
    for member in sorted(members, key=lambda member: member.filename):
        name = prefix + member.filename
        try:
            inner = File(name, _extract(archive, member))
        except UserError as error:
            yield Skipped(name, str(error))
        else:
            yield from _unpack(inner, f"{name}/", depth + 1, allowance)


def _spend(allowance: _Allowance, members: list[zipfile.ZipInfo]) -> None:
    if not members:
        raise UserError("is empty")
    allowance.members -= len(members)
    allowance.size -= sum(member.file_size for member in members)
    if allowance.members < 0:
        raise UserError(f"holds more than {limits.ARCHIVE_MEMBERS:,} files; split it")
    if allowance.size < 0:
        raise UserError(f"unpacks to more than {limits.UNPACKED_BYTES // limits.MEGABYTE:,} MB; split it")


def _extract(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & _ENCRYPTED_FLAG:
        raise UserError("is encrypted; make the archive again without a password")
    if member.file_size > limits.FILE_BYTES:
        raise UserError(TOO_LARGE)
    # zipfile bounds the output of a read only for these two methods.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UserError("is compressed in an unusual way; make the archive again with ordinary (Deflate) compression")
    with reported_as_broken(ValueError, NotImplementedError, OSError), archive.open(member) as content:
        return content.read(member.file_size + 1)
