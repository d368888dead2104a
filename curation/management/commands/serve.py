import socket
from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from curation.actions.accounts import first_account_token
from curation.management.base import TaxoappCommand
from curation.management.upgrading import migrate
from curation.management.warming import warm_up
from curation.management.workers import running_workers, until_interrupted
from pipeline import limits
from pipeline.corpus.model import locate_model
from pipeline.embeddings import locate_embedder
from pipeline.errors import UserError

_BEHIND_PROXY: dict[str, object] = {"trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"}}


class Command(TaxoappCommand):
    help = "Migrate the database, then run the web server and the workers."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="address to listen on (default: this machine only)")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--no-worker", action="store_true", help="leave background work to `worker` processes")

    def handle(self, *, host: str, port: int, no_worker: bool, **options: Any) -> None:
        migrate()
        try:
            if not no_worker:
                locate_model(settings.SPACY_MODEL)
                locate_embedder(settings.EMBEDDING_MODEL)
        except UserError as error:
            self.tell(f"{error} Reviewing and exporting work without it.")
        warm_up()
        name = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append(name)
        try:
            server = waitress.create_server(
                get_wsgi_application(),
                host=host,
                port=port,
                threads=8,
                max_request_body_size=limits.FILE_BYTES + 100 * limits.MEGABYTE,
                connection_limit=400,
                **(_BEHIND_PROXY | {"trusted_proxy": settings.TRUSTED_PROXY} if settings.PUBLIC_URL else {}),
            )
        except (OSError, ValueError, OverflowError) as error:
            raise UserError(f"Can't listen on {name}:{port} ({error}). Try another --port.") from error
        address = settings.PUBLIC_URL or f"http://{name}:{getattr(server, 'effective_port', port)}"
        self.stdout.write(f"Taxoapp is running at {address}/ with its data in {settings.DATA_FOLDER}")
        if token := first_account_token():
            self.stdout.write(f"Create the first account with this link, which works once:\n\n    {address}", ending="")
            self.stdout.write(reverse("join", args=[token]), ending="\n\n")
        self.stdout.write("Press Ctrl+C to stop.")
        self.stdout.flush()
        with until_interrupted(), nullcontext() if no_worker else running_workers():
            server.run()
