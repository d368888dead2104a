import os
import time
from contextlib import closing

import pytest

from pipeline import limits
from pipeline.corpus import reading
from pipeline.corpus.readers.archives import File
from pipeline.errors import UserError
from pipeline.isolation import Isolation


def misbehave(file):
    """Stands in for a parser with a fault that some files set off."""
    if file.name == "crash.html":
        os._exit(9)
    if file.name == "hang.html":
        time.sleep(600)
    return list(reading._read(file))


def hoard():
    held = b"x" * (300 * limits.MEGABYTE)
    time.sleep(600)
    return held


def test_a_file_that_crashes_its_parser_costs_only_that_file(monkeypatch):
    monkeypatch.setattr(reading, "_read_whole", misbehave)
    files = [File(f"{name}.html", f"<p>This is the {name} page.</p>".encode()) for name in ("first", "crash", "last")]
    first, crash, last = reading.read_documents(files, {})
    assert (first.text, last.text) == ("This is the first page.", "This is the last page.")
    assert (crash.name, crash.cause.startswith("crashed")) == ("crash.html", True)


def test_a_parser_that_hangs_is_ended_and_the_next_file_is_read():
    with closing(Isolation()) as isolation:
        with pytest.raises(UserError, match="within 1 seconds"):
            isolation.call(1, misbehave, File("hang.html", b""))
        assert isolation.call(60, len, "next") == 4


def test_a_parser_that_takes_too_much_memory_is_ended(monkeypatch):
    monkeypatch.setattr(limits, "READER_BYTES", 250 * limits.MEGABYTE)
    with closing(Isolation()) as isolation, pytest.raises(UserError, match="more than 250 MB"):
        isolation.call(60, hoard)
