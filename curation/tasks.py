from django_tasks import task

from curation.actions import imports
from curation.actions.corpus import read_upload
from curation.actions.runs import execute_run
from curation.models import Import, Run, Upload


@task(queue_name="quick")
def read_files(upload_id: int) -> None:
    read_upload(Upload.objects.get(pk=upload_id))


@task(queue_name="long")
def learn(run_id: int) -> None:
    execute_run(Run.objects.get(pk=run_id))


@task(queue_name="quick")
def preview_import(import_id: int) -> None:
    imports.make_preview(Import.objects.get(pk=import_id))


@task(queue_name="long")
def apply_import(import_id: int) -> None:
    imports.take_in(Import.objects.get(pk=import_id))
