"""How much an XML file's entities would add to it, found without expanding them."""

import re
from collections import Counter
from contextlib import suppress
from functools import cache
from xml.parsers import expat

from pipeline import limits
from pipeline.errors import UserError

_REFERENCE = re.compile(r"&([^#&;\s]{1,500});")


class _PrologueRead(Exception):
    pass


def check_expansion(data: bytes, text: str) -> None:
    """Expat's own limit is a hundred times the file, which for a large one is more memory than a server has."""
    values = _declared(data)

    @cache
    def size(name: str) -> int:
        return len(values[name]) + added(values[name]) if name in values else 0

    def added(by: str) -> int:
        return sum(count * size(name) for name, count in Counter(_REFERENCE.findall(by)).items())

    with suppress(RecursionError):
        if added(text) <= max(limits.ENTITY_FACTOR * len(text), limits.MEGABYTE):
            return
    raise UserError(f"has XML entities that expand to more than {limits.ENTITY_FACTOR} times the file's own size")


def _declared(data: bytes) -> dict[str, str]:
    values: dict[str, str] = {}

    def declare(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if value and not is_parameter:
            values.setdefault(name, value)

    def stop() -> None:
        raise _PrologueRead

    parser = expat.ParserCreate()
    parser.EntityDeclHandler, parser.EndDoctypeDeclHandler = declare, stop
    # A fault in the file is reported by the parse that follows.
    with suppress(_PrologueRead, expat.ExpatError, ValueError, LookupError):
        parser.Parse(data)
    return values
