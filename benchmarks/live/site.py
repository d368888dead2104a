"""A site that is run by its commands and used through HTTP, as an administrator and a team would."""

import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import requests

from benchmarks.live.services import eventually

ROOT = Path(__file__).parents[2]
_NEW_USER = """
from curation.actions.tokens import make_token
from curation.management.upgrading import migrate
from curation.models import User
migrate()
print(make_token("live", actor=User.objects.get_or_create(username="owner")[0]))
"""


class Site:
    """Each process has a data folder of its own unless the database is SQLite: they share only the servers."""

    def __init__(self, folder: Path, **variables: str) -> None:
        self.folder, self.log = folder, folder / "log"
        kept = {name: value for name, value in os.environ.items() if not name.startswith(("DATABASE_", "REDIS_"))}
        self.environment = kept | {"DJANGO_SETTINGS_MODULE": "benchmarks.live.impatient"} | variables
        self._processes: list[subprocess.Popen] = []
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}"

    def command(self, *arguments: object, **options: Any) -> str:
        done = subprocess.run(**self._invocation(arguments), stdout=subprocess.PIPE, text=True, check=True, **options)
        return done.stdout

    def python(self, code: str) -> str:
        return self.command("shell", "--no-imports", "--command", code).strip()

    def launch(self, *arguments: object, **options: Any) -> subprocess.Popen:
        with self.log.open("a") as log:
            self._processes.append(subprocess.Popen(**self._invocation(arguments), stdout=log, stderr=log, **options))
        return self._processes[-1]

    def serve(self, *arguments: str, **options: Any) -> subprocess.Popen:
        server = self.launch("serve", "--port", self.port, *arguments, **options)
        eventually(lambda: self.health() is not None)
        return server

    def health(self) -> dict[str, bool] | None:
        with suppress(requests.RequestException):
            return requests.get(f"{self.address}/health/", timeout=10).json()
        return None

    def stop(self) -> None:
        for process in self._processes:
            process.kill()
            process.wait()

    @cached_property
    def token(self) -> str:
        return self.python(_NEW_USER)

    def ask(self, method: str, path: str, **options: Any) -> requests.Response:
        headers = {"Authorization": f"Bearer {self.token}"}
        return requests.request(method, f"{self.address}/api/{path}", headers=headers, timeout=60, **options)

    def api(self, method: str, path: str, **options: Any) -> Any:
        answer = self.ask(method, path, **options)
        if not answer.ok:
            raise RuntimeError(f"{method} {path}: {answer.status_code} {answer.text}")
        return answer.json()

    def rows(self, path: str) -> list[dict[str, Any]]:
        page = self.api("get", path, params={"limit": 1000})
        return page["results"] + (self.rows(page["next"].partition("/api/")[2]) if page["next"] else [])

    def ended(self, job: str, seconds: float = 120) -> dict[str, Any]:
        def look() -> dict[str, Any] | None:
            found = self.api("get", job)
            return None if found["state"] in ("waiting", "running") else found

        return eventually(look, seconds)

    def new_project(self, name: str, content: bytes) -> str:
        """The address of a project that has read the file."""
        project = f"projects/{self.api('post', 'projects/', json={'title': name})['id']}/"
        upload = self.api("post", f"{project}uploads/", files={"files": (name, content)})
        self.ended(f"{project}uploads/{upload['id']}/")
        return project

    def start_run(self, project: str, **settings: object) -> str:
        return f"{project}runs/{self.api('post', f'{project}runs/', json=settings)['number']}/"

    def taxonomy(self, project: str) -> list[str]:
        """The draft's rows, with their confidences and evidence."""
        return sorted(self.ask("get", f"{project}export/", params={"format": "tsv"}).text.splitlines())

    def _invocation(self, arguments: tuple[object, ...]) -> dict[str, Any]:
        data = tempfile.mkdtemp(dir=self.folder) if "DATABASE_URL" in self.environment else str(self.folder)
        shared = {"TAXOAPP_DATA": data, "TAXOAPP_SECRET_KEY": f"only for this throwaway site in {self.folder}"}
        return {"args": [sys.executable, ROOT / "manage.py", *map(str, arguments)], "env": self.environment | shared}


@contextmanager
def site(**variables: str) -> Iterator[Site]:
    with tempfile.TemporaryDirectory(prefix="taxoapp-", ignore_cleanup_errors=True) as folder:
        made = Site(Path(folder), **variables)
        try:
            yield made
        finally:
            made.stop()
