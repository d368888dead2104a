"""Backing up, restoring and erasing, at the usual size and ten times it: python -m benchmarks.storage"""

import sqlite3
from contextlib import closing

from benchmarks.site import made_up_project, seconds

# isort: split
from django.conf import settings
from django.db import connection
from django.utils import timezone

from curation.actions.deletion import GRACE, erase_expired_projects
from curation.management.backups import back_up, restore
from curation.models import Project

SIZES = (5_000, 50_000)


def measure(size: int) -> dict[str, float]:
    made_up_project(size)
    archive = settings.DATA_FOLDER / "backup.zip"
    with closing(sqlite3.connect(settings.DATA_FOLDER / "copy")) as copy:
        times = {"SQLite copies its file": seconds(lambda: connection.connection.backup(copy))}
    times |= {"Backup": seconds(lambda: back_up(archive)), "Restore": seconds(lambda: restore(archive))}
    Project.objects.update(deleted=timezone.now() - GRACE)
    return times | {"Erasing the project, in the background": seconds(erase_expired_projects)}


def main() -> None:
    results = [measure(size) for size in SIZES]
    print("| Seconds |", " | ".join(f"{size:,} concepts" for size in SIZES), "|")
    for name in results[0]:
        print("|", name, "|", " | ".join(f"{times[name]:.1f}" for times in results), "|")


if __name__ == "__main__":
    main()
