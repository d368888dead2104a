"""PostgreSQL and Redis servers of our own, reached by sockets in a temporary folder, so that no port can clash."""

import os
import shutil
import subprocess
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

T = TypeVar("T")


def eventually(look: Callable[[], T | None], seconds: float = 120) -> T:
    deadline = time.monotonic() + seconds
    while not (found := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still waiting after {seconds} seconds")
        time.sleep(0.1)
    return found


def postgres_programs() -> Path | None:
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else None


class Postgres:
    def __init__(self, folder: Path) -> None:
        # PostgreSQL refuses to run as root.
        self._folder, self._user = folder, "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "--no-sync", "--auth=trust", "--username=postgres", "-E", "UTF8", "--locale=C.UTF-8")
        self.start()

    def start(self) -> None:
        self._run("pg_ctl", "start", "-w", "-l", "log", "-o", f"-c listen_addresses='' -k {self._folder}")

    def crash(self) -> None:
        self._run("pg_ctl", "stop", "-m", "immediate")

    def new_database(self) -> str:
        self._run("createdb", "-h", str(self._folder), "-U", "postgres", name := f"site_{uuid.uuid4().hex}")
        return f"postgres://postgres@{quote(str(self._folder), safe='')}/{name}"

    def _run(self, program: str, *arguments: str) -> None:
        command = [f"{postgres_programs()}/{program}", *arguments]
        environment = os.environ | {"PGDATA": str(self._folder / "data")}
        subprocess.run(command, user=self._user, cwd=self._folder, env=environment, check=True, capture_output=True)


class Redis:
    """It keeps nothing on disk, so a restart loses every queued task."""

    def __init__(self, folder: Path) -> None:
        self._socket = folder / "redis.sock"
        self.url = f"unix://{self._socket}"
        self.start()

    def start(self) -> None:
        self._socket.unlink(missing_ok=True)
        command = ["redis-server", "--port", "0", "--unixsocket", str(self._socket), "--save", ""]
        self._process = subprocess.Popen(command, cwd=self._socket.parent, stdout=subprocess.DEVNULL)
        eventually(self._socket.exists)

    def crash(self) -> None:
        self._process.kill()
        self._process.wait()


@contextmanager
def services() -> Iterator[tuple[Postgres, Redis]]:
    with tempfile.TemporaryDirectory(prefix="taxoapp-") as folder:
        postgres, redis = Postgres(Path(folder)), Redis(Path(folder))
        try:
            yield postgres, redis
        finally:
            redis.crash()
            postgres.crash()
