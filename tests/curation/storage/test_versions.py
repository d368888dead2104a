"""`versions/` has a site as each version stored it, on SQLite, with what that version showed of it."""

import gzip
import io
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from curation.actions.undo import undo
from curation.management.upgrading import migrate
from curation.models import Project, State, User
from pipeline.errors import UserError
from tests.curation.shortcuts import edge
from tests.curation.storage.observing import observed

VERSIONS = Path(__file__).with_name("versions")
pytestmark = pytest.mark.django_db(transaction=True)


def cut_to(now, then):
    """Without the fields that have been added since."""
    if isinstance(then, dict):
        return {name: cut_to(now[name], value) for name, value in then.items()}
    if isinstance(then, list):
        return [cut_to(*pair) for pair in zip(now, then, strict=True)]
    return pytest.approx(now) if isinstance(then, float) else now


def assert_whole(version):
    then = json.loads((VERSIONS / version / "observed.json").read_text())
    assert cut_to(observed(), then) == then
    project = Project.objects.get()
    undo(project, actor=User.objects.get(username="editor"))
    assert edge(project, "moth", "insect").state == State.PROPOSED


def latest():
    return MigrationLoader(None).graph.leaf_nodes("curation")[0][1]


@pytest.mark.parametrize("version", sorted(each.parent.name for each in VERSIONS.glob("*/backup.zip")))
def test_its_backup_restores_with_the_same_releases_history_and_figures(version):
    call_command("restore", str(VERSIONS / version / "backup.zip"), stderr=io.StringIO())
    assert_whole(version)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="the stored databases are SQLite's")
@pytest.mark.parametrize("version", sorted(each.name for each in VERSIONS.iterdir()))
def test_its_database_opens_whole_and_is_copied_before_it_is_migrated(version, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    (tmp_path / "old").write_bytes(gzip.decompress((VERSIONS / version / "taxoapp.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(tmp_path / "old")) as old:
        connection.ensure_connection()
        old.backup(connection.connection)
        before = list(old.iterdump())
    migrate()
    assert_whole(version)
    copies = [list(sqlite3.connect(each).iterdump()) for each in tmp_path.glob("backups/*")]
    assert copies == ([] if version == latest() else [before])


def test_the_present_version_is_kept_too():
    assert (VERSIONS / latest() / "backup.zip").exists(), "run python -m tests.curation.storage.keep"


def test_a_database_of_a_later_version_is_left_alone():
    recorder = MigrationRecorder(connection)
    recorder.record_applied("curation", "9999_later")
    try:
        with pytest.raises(UserError, match="later version"):
            migrate()
    finally:
        recorder.record_unapplied("curation", "9999_later")
