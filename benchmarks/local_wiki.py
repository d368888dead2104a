"""A real MediaWiki on loopback, for tests and benchmarks: Debian's package on SQLite, with TextExtracts."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from xml.sax.saxutils import escape

MEDIAWIKI = Path(os.environ.get("MEDIAWIKI", "/usr/share/mediawiki"))
NAME = "Localpedia"
LICENCE, LICENCE_URL = "GNU Free Documentation License 1.3", "https://www.gnu.org/copyleft/fdl.html"
# Debian has no Disambiguator extension, so this tag sets the page property that it would.
DISAMBIGUATION = "<disambiguation/>"

_SETTINGS = f"""
wfLoadExtension('TextExtracts');
$wgRightsText = '{LICENCE}';
$wgRightsUrl = '{LICENCE_URL}';
$wgPingback = false;
$wgJobRunRate = 0;
$wgHooks['ParserFirstCallInit'][] = function ($parser) {{
    $parser->setHook('disambiguation', function ($text, $attributes, $parser) {{
        $parser->getOutput()->setPageProperty('disambiguation', '');
        return '';
    }});
}};
"""
_SECONDS_TO_START = 30


def is_installed() -> bool:
    return bool(shutil.which("php")) and (MEDIAWIKI / "extensions" / "TextExtracts").is_dir()


@contextmanager
def local_wiki(pages: Mapping[str, str], port: int = 0) -> Iterator[str]:
    """Serves these pages (title, wikitext) from a temporary folder, and gives the address of the API."""
    port = port or _free_port()
    with tempfile.TemporaryDirectory(prefix="taxoapp-wiki-") as folder:
        settings = Path(folder, "LocalSettings.php")
        environment = os.environ | {"MW_CONFIG_FILE": str(settings)}

        def maintain(script: str, *arguments: str, given: str = "") -> None:
            command = ["php", str(MEDIAWIKI / "maintenance" / script), *arguments]
            done = subprocess.run(command, env=environment, input=given, capture_output=True, encoding="utf-8")
            if done.returncode:
                raise RuntimeError(f"MediaWiki's {script} failed: {done.stdout}{done.stderr}")

        maintain(
            "install.php", "--dbtype=sqlite", f"--dbpath={folder}", f"--confpath={folder}", "--scriptpath=",
            f"--server=http://127.0.0.1:{port}", f"--pass={secrets.token_hex()}", NAME, "Admin",
        )  # fmt: skip
        settings.write_text(f"{settings.read_text()}{_SETTINGS}$wgCacheDirectory = '{folder}';\n")
        maintain("importDump.php", given=_dump(pages))
        command = ["php", "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{port}", "-t", str(MEDIAWIKI)]
        with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as server:
            try:
                _wait_for(port)
                yield f"http://127.0.0.1:{port}/api.php"
            finally:
                server.terminate()


def _dump(pages: Mapping[str, str]) -> str:
    listed = "".join(
        f"<page><title>{escape(title)}</title><revision><text>{escape(text)}</text></revision></page>"
        for title, text in pages.items()
    )
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11">{listed}</mediawiki>'


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _wait_for(port: int) -> None:
    deadline = time.monotonic() + _SECONDS_TO_START
    while True:
        try:
            return socket.create_connection(("127.0.0.1", port)).close()
        except ConnectionRefusedError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)
