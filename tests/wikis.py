"""A real MediaWiki with a few made-up pages, and a mock that gives scripted answers. Both listen on loopback."""

import atexit
import json
import os
import threading
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from benchmarks.local_wiki import DISAMBIGUATION, is_installed, local_wiki

# It defines none of the terms.
TEXT = """Keepers feed the stoat, the puma and the crane on meat and fish at night. The turkey and the ferret eat eggs.
Each bird has a black band on its legs and a nest on a rock. The mammals have fur, claws and a long tail.
The Snowy Owl hunts prey in the forest and the marsh. The kit and the wombat sleep. Every animal needs water."""
TERMS = ["stoat", "puma", "crane", "turkey", "ferret", "bird", "mammal", "snowy owl", "kit", "wombat", "band", "rock"]
PAGES = {
    "Stoat": "The '''stoat''' is a [[mustelid]] with a long tail and white fur. It hunts prey at night.\n"
    "== Diet ==\nStoats eat rabbits.\n== References ==\nA field guide.\n[[Category:Mustelids]]",
    "Otter": "The otter is a mustelid that eats fish. Otters swim, as many mammals can.\n[[Category:Mustelids]]",
    "Badger": "The badger is a mustelid that digs. Few mammals have stronger claws.\n[[Category:Mustelids]]",
    "Mustelid": "A mustelid is a mammal with fur and claws.\n== Young ==\nThey are born blind.\n[[Category:Mammals]]",
    "Mammal": "A mammal is an animal with fur. Mammals give milk.\n[[Category:Mammals]]",
    "List of mammals": "There are many of them.\n[[Category:Mammals]]",
    "Category:Mustelids": "[[Category:Mammals]]",
    "Category:Mammals": "[[Category:Mustelids]]",
    "Cougar": "The cougar, also known as the puma, is a large mammal with a long tail.",
    "Puma": "#REDIRECT [[Cougar]]",
    "Kit": "#REDIRECT [[Mustelid#Young]]",
    "Wombat": "#REDIRECT [[Mammal]]",
    "Snowy Owl": "The Snowy Owl is a bird that hunts prey at night.",
    "Crane": f"Cranes are these:\n* [[Crane (machine)]]\n* [[Crane (bird)]]\n* [[Stoat]]\n{DISAMBIGUATION}",
    "Crane (bird)": "A crane is a bird with long legs that builds a nest in a marsh.",
    "Crane (machine)": "A crane is a machine with a hoist and cables for lifting loads.",
    "Turkey": "Turkey is a country with a large economy. Its capital is the seat of its parliament.",
    "Turkey (disambiguation)": "Turkey may also refer to:\n* [[Turkey (bird)]]",
    "Turkey (bird)": "The turkey is a large bird of the forest.",
    "Ferret": "Ferret is an English rock band.",
    **{f"Filler {number}": f"This is filler {number}." for number in range(25)},
}
SITE = {
    "query": {
        "general": {"sitename": "Mock", "server": "//wiki.example.org", "script": "/index.php"},
        "rightsinfo": {"text": "CC0", "url": "//example.org/cc0"},
        "extensions": [{"name": "TextExtracts"}],
    }
}


@cache
def real_wiki():
    """The address of its API. It is started once for all tests."""
    if not is_installed():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("MediaWiki is not installed, so no test of it ran")
    running = ExitStack()
    atexit.register(running.close)
    return running.enter_context(local_wiki(PAGES))


def reply(body, status=200, **headers):
    def send(handler):
        handler.send_response(status)
        for name, value in headers.items():
            handler.send_header(name.replace("_", "-"), value)
        handler.end_headers()
        handler.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    return send


def lead(title, text, **more):
    page = {"ns": 0, "title": title, "lastrevid": 7, "canonicalurl": f"https://wiki.example.org/{title}"}
    return {"query": {"pages": [page | {"extract": text} | more]}}


def hang_up(handler):
    handler.close_connection = True


@contextmanager
def mock_wiki(*script):
    """Each step is an answer, or a function of the request handler, and the last repeats. `asked` lists requests."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            step = script[min(len(server.asked), len(script) - 1)]
            server.asked.append(dict(parse_qsl(urlsplit(self.path).query), agent=self.headers["User-Agent"]))
            with suppress(ConnectionError):
                (step if callable(step) else reply(step))(self)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.api = [], f"http://127.0.0.1:{server.server_port}/api.php"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
