"""Keep a small site as this version stores it, for all later ones to open: python -m tests.curation.storage.keep

Run it once for each release that has a new migration, and never change what it wrote.
"""

import gzip
import json
from pathlib import Path

from benchmarks.site import OWNER

# isort: split
from django.conf import settings
from django.db import connection

from curation.actions.corpus import add_pasted_text
from curation.actions.entailment import learn_templates, start_pivot
from curation.actions.roles import analyse_roles, start_analysis
from curation.management.backups import back_up
from curation.models.roles import Reach
from tests import facts
from tests.curation.shortcuts import animals_project, run_now, work_on_everything
from tests.curation.storage.observing import observed


def main():
    project = animals_project(OWNER)
    run_now(project)
    work_on_everything(project)
    add_pasted_text(project, "facts", facts.TEXT, actor=OWNER)
    learn_templates(start_pivot(project, "cause", actor=OWNER))
    analyse_roles(start_analysis(project, Reach.MENTION, actor=OWNER))
    backup, database = settings.DATA_FOLDER / "backup.zip", settings.DATA_FOLDER / "copy"
    folder = Path(__file__).with_name("versions") / back_up(backup).migration
    folder.mkdir(parents=True)
    connection.cursor().execute("VACUUM INTO %s", [str(database)])
    (folder / "backup.zip").write_bytes(backup.read_bytes())
    (folder / "taxoapp.sqlite3.gz").write_bytes(gzip.compress(database.read_bytes()))
    settings.ALLOWED_HOSTS.append("testserver")
    (folder / "observed.json").write_text(json.dumps(observed()) + "\n")


if __name__ == "__main__":
    main()
