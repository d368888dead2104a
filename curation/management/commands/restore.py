from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import connection

from curation.formats.backups import is_backup
from curation.management.backups import back_up, holds_data, restore
from curation.management.base import TaxoappCommand
from curation.management.upgrading import safety_file
from curation.models import Pulse
from pipeline.errors import UserError


class Command(TaxoappCommand):
    help = "Fill an empty database from a backup."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="F", help="an archive that `backup` wrote")
        parser.add_argument("--replace", action="store_true", help="replace existing data, after backing it up")

    def handle(self, *, file: Path, replace: bool, **options: Any) -> None:
        if not is_backup(file):
            raise UserError(
                f"{file} {'is broken, or is not a backup of Taxoapp' if file.exists() else 'does not exist'}"
            )
        if holds_data():
            if not replace:
                raise UserError("The database holds accounts or projects already. To replace them all, add --replace.")
            if Pulse._meta.db_table in connection.introspection.table_names() and Pulse.is_beating():
                raise UserError("The site is running. Stop its server and workers, and try again in half a minute.")
            back_up(kept := safety_file("before-restore", ".zip"))
            self.tell(f"The present data is kept in {kept}")
        self.tell(f"Restored {restore(file)}")
