"""What is past a limit is refused by a process that has little memory and time."""

import http.client
import io
import resource
import subprocess
import zipfile
from itertools import pairwise

import pytest

from pipeline import limits
from tests.files import zipped

MEMORY, SECONDS = 1024 * limits.MEGABYTE, 20


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


def claiming(size):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("a.txt", "A dog is an animal.")
        archive.infolist()[0].file_size = size
    return data.getvalue()


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth else {"a.txt": "A dog is an animal."})


def with_entities(declarations, body):
    return f'<?xml version="1.0"?><!DOCTYPE r [{declarations}]><r a="b">{body}</r>'.encode()


def laughs():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    return with_entities(f'<!ENTITY e0 "ha">{levels}', "&e12;")


def chain(length, *more):
    return "".join(f"{n}\tc{a}\tc{b}\n" for n, (a, b) in enumerate([*pairwise(range(length)), *more])).encode()


@pytest.mark.parametrize(
    ("command", "name", "content", "cause"),
    [
        ("learn", "bomb.zip", lambda: claiming(limits.UNPACKED_BYTES + 1), "unpacks to more than 2,048 MB"),
        ("learn", "nested.zip", lambda: nested(limits.ARCHIVE_DEPTH), "inside 3 other archives"),
        ("learn", "long.txt", lambda: b"A dog is an animal.\n\n" * 1_000_100, "more than 20,000,000 characters"),
        ("convert", "laughs.rdf", laughs, "entities that expand"),
        ("convert", "wide.rdf", lambda: with_entities(f'<!ENTITY e "{"x" * 250}">', "&e;" * 5_000_000), "entities"),
        ("convert", "deep.taxo", lambda: chain(50_000), "more than 100 levels"),
        ("convert", "loop.taxo", lambda: chain(50_000, (49_999, 0)), "concepts in one loop"),
    ],
)
def test_a_command_refuses_a_file_in_one_line(embedded, tmp_path, command, name, content, cause):
    (tmp_path / name).write_bytes(content())
    output = [*(["--output"] if command == "learn" else []), tmp_path / "out.tsv"]
    with pytest.raises(subprocess.CalledProcessError) as ended:
        embedded.command(command, tmp_path / name, *output, preexec_fn=cap, stderr=subprocess.PIPE)
    [line] = ended.value.stderr.splitlines()
    assert cause in line


def test_the_server_refuses_too_large_an_upload_before_it_is_sent(embedded):
    embedded.serve("--no-worker", preexec_fn=cap)
    connection = http.client.HTTPConnection("127.0.0.1", embedded.port, timeout=SECONDS)
    connection.request("POST", "/api/projects/1/uploads/", headers={"Content-Length": str(2 * limits.FILE_BYTES)})
    assert connection.getresponse().status == 413
