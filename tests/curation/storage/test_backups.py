import io
import threading
import zipfile

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from curation.actions.descriptions import add_label
from curation.actions.taxonomy import accept
from curation.management import backups
from curation.management.upkeep import Upkeep
from curation.models import Change, Label, Project, State
from tests.curation.shortcuts import concept, decide, edge, work_on_everything

pytestmark = pytest.mark.django_db(transaction=True)


def command(*arguments):
    call_command(*map(str, arguments), stderr=io.StringIO())


def everything():
    models = apps.get_app_config("curation").get_models(include_auto_created=True)
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


@pytest.fixture
def archive(project, tmp_path):
    work_on_everything(project)
    command("backup", tmp_path / "site.zip")
    return tmp_path / "site.zip"


def test_a_backup_restores_every_row_and_gives_no_old_id_again(archive, project, editor):
    before = everything()
    deleted = max(Change.objects.filter(model="curation.label").values_list("row", flat=True))
    command("flush", "--no-input")
    command("restore", archive)
    assert everything() == before
    add_label(concept(project, "bat"), "alternative", "Fledermaus", "de", actor=editor)
    assert Label.objects.get(text="Fledermaus").pk > deleted


def test_data_is_replaced_only_when_asked_and_is_kept(archive, project, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    Project.objects.update(title="Later")
    with pytest.raises(CommandError, match="add --replace"):
        command("restore", archive)
    command("restore", archive, "--replace")
    assert Project.objects.get().title == "Animals"
    [kept] = (tmp_path / "backups").iterdir()
    assert b"Later" in zipfile.ZipFile(kept).read("curation_project.jsonl")
    Upkeep().round()
    with pytest.raises(CommandError, match="site is running"):
        command("restore", archive, "--replace")


@pytest.mark.parametrize(
    ("member", "spoil", "cause"),
    [
        ("curation_edge.jsonl", lambda data: data.partition(b"\n")[2], "is incomplete"),
        ("backup.json", lambda data: data.replace(b'"migration": "0', b'"migration": "9'), "later version"),
    ],
)
def test_a_restore_that_fails_changes_nothing(archive, tmp_path, member, spoil, cause):
    with zipfile.ZipFile(archive) as whole, zipfile.ZipFile(tmp_path / "spoilt.zip", "w") as spoilt:
        for name in whole.namelist():
            spoilt.writestr(name, spoil(whole.read(name)) if name == member else whole.read(name))
    Project.objects.update(title="Later")
    before = everything()
    with pytest.raises(CommandError, match=f"spoilt.zip .*{cause}"):
        command("restore", tmp_path / "spoilt.zip", "--replace")
    assert everything() == before


def test_a_backup_overwrites_no_other_file_and_no_other_file_is_restored(unlearned, tmp_path):
    (tmp_path / "corpus.zip").write_text("mine")
    for name, cause in (("backup", "not overwritten"), ("restore", "not a backup")):
        with pytest.raises(CommandError, match=cause):
            command(name, tmp_path / "corpus.zip")
    assert (tmp_path / "corpus.zip").read_text() == "mine"


def test_a_decision_made_during_a_backup_is_saved_and_is_wholly_left_out_of_it(project, editor, tmp_path, monkeypatch):
    before, write = everything(), backups._write

    def colleague():
        decide(accept, project, "otter", "mustelid", editor)
        connection.close()

    def write_as_people_work(archive, model):
        monkeypatch.undo()
        table = write(archive, model)
        working = threading.Thread(target=colleague)
        working.start()
        working.join()
        return table

    monkeypatch.setattr(backups, "_write", write_as_people_work)
    command("backup", tmp_path / "site.zip")
    assert edge(project, "otter", "mustelid").state == State.ACCEPTED
    command("restore", tmp_path / "site.zip", "--replace")
    assert everything() == before
