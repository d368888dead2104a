import time
from typing import Any

from curation.management.base import TaxoappCommand
from curation.management.upgrading import migrate
from curation.management.workers import running_workers, until_interrupted


class Command(TaxoappCommand):
    help = "Run the background workers, with no web server."

    def handle(self, **options: Any) -> None:
        migrate()
        self.tell("Waiting for work. Press Ctrl+C to stop.")
        with until_interrupted(), running_workers():
            while True:
                time.sleep(60)
