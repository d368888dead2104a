from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from curation.formats.backups import is_backup
from curation.management.backups import back_up, holds_data
from curation.management.base import TaxoappCommand, check_writable
from pipeline.errors import UserError


class Command(TaxoappCommand):
    help = "Write all projects and accounts to one archive. People may go on working meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="F", help="the archive to write, such as taxoapp.zip")

    def handle(self, *, file: Path, **options: Any) -> None:
        check_writable(file)
        if not holds_data():
            raise UserError("There is nothing to back up. Check TAXOAPP_DATA and DATABASE_URL.")
        if file.exists() and file.stat().st_size and not is_backup(file):
            raise UserError(f"{file} exists and is not a backup, so it was not overwritten")
        self.tell(f"Wrote {back_up(file)} to {file}")
