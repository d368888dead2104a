"""Bringing the database up to this version."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import FileLock

from curation.management.files import replacing
from pipeline.errors import UserError

_ADVISORY_LOCK = 0x7461786F

logger = logging.getLogger(__name__)


def migrate() -> None:
    """An SQLite database that is about to change is copied first."""
    with schema_lock():
        executor = MigrationExecutor(connection)
        unknown = executor.loader.applied_migrations.keys() - executor.loader.disk_migrations.keys()
        if any(app == "curation" for app, _ in unknown):
            raise UserError("The database was last used by a later version of Taxoapp. Install that version.")
        latest = executor.loader.graph.leaf_nodes()
        if executor.migration_plan(latest):
            if connection.vendor == "sqlite" and executor.loader.applied_migrations:
                _copy_sqlite(safety_file("before-upgrade", ".sqlite3"))
            executor.migrate(latest)


def safety_file(occasion: str, extension: str) -> Path:
    folder = settings.DATA_FOLDER / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{occasion}-{timezone.now():%Y-%m-%d-%H%M%S}{extension}"


@contextmanager
def schema_lock() -> Iterator[None]:
    """A server and its workers may all start at once, on several machines."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_FOLDER / "start-up.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])


def _copy_sqlite(path: Path) -> None:
    logger.warning("Copying the database to %s before upgrading it", path)
    try:
        with replacing(path) as draft, closing(sqlite3.connect(draft)) as copy:
            connection.connection.backup(copy)
    except sqlite3.Error as error:
        raise UserError(f"{path} can't be written ({error}), so the database was not upgraded.") from error
