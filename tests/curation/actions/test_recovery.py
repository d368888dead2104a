import io

import pytest
from django.db import OperationalError

from curation import tasks
from curation.actions import analysing, corpus, jobs, runs
from curation.actions.corpus import add_pasted_text
from curation.actions.recovery import MOST_ATTEMPTS, Watchdog
from curation.actions.runs import cancel_run, start_run
from curation.models import Analysis, JobState, Run, RunKind
from pipeline.corpus import analysis
from pipeline.proposal import Method, Settings
from tests import animals
from tests.curation.shortcuts import live


@pytest.fixture
def run(unlearned, owner):
    return start_run(unlearned, RunKind.TAXONOMY, Settings(Method.ONTOLEARN), actor=owner)


def watch(rounds=3):
    watchdog = Watchdog(patience=3)
    for job in (job for _ in range(rounds) for job in watchdog.round()):
        tasks.start(job)


def lose_worker(run):
    Run.objects.filter(pk=run.pk).update(state=JobState.RUNNING, attempt=1)
    run.refresh_from_db()


def test_a_run_whose_worker_died_starts_again_by_itself(run, unlearned):
    lose_worker(run)
    watch(rounds=2)
    assert live(unlearned) == set()
    watch()
    assert (live(unlearned), unlearned.runs.get().attempt) == (animals.EDGES, 2)


def test_a_run_whose_message_was_lost_is_sent_again(run, unlearned):
    watch()
    assert live(unlearned) == animals.EDGES


def test_a_run_with_a_heartbeat_is_left_alone(run):
    lose_worker(run)
    watchdog = Watchdog(patience=2)
    for _ in range(6):
        with jobs.still_mine(run):
            assert watchdog.round() == []


def test_a_worker_that_was_given_up_for_dead_can_write_no_more(run):
    lose_worker(run)
    [taken] = Watchdog(patience=1).round()

    def succeed(successor):
        with pytest.raises(jobs.Stopped), jobs.still_mine(run):
            pass
        assert not jobs.end(jobs.while_running(run), JobState.FAILED)

    jobs.perform(taken, succeed)
    assert Run.objects.get().state == JobState.FINISHED


@pytest.mark.django_db(transaction=True)
def test_a_fault_that_does_not_pass_fails_the_run_with_its_cause(run, monkeypatch):
    def full(*_):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(analysis, "_analyse", full)
    watch(rounds=3 * (MOST_ATTEMPTS + 1))
    run.refresh_from_db()
    assert (run.state, run.attempt) == (JobState.FAILED, MOST_ATTEMPTS)
    assert "disk is full" in run.error


def test_a_job_is_kept_when_its_queue_is_away(run, settings, unlearned):
    working = settings.TASKS
    settings.TASKS = {"default": working["default"] | {"QUEUES": ["none"]}}
    tasks.start(run)
    settings.TASKS = working
    assert live(unlearned) == set()
    watch()
    assert live(unlearned) == animals.EDGES


def test_other_workers_take_batches_from_the_far_end_while_the_job_lasts(run, unlearned, owner, monkeypatch):
    monkeypatch.setattr(analysing, "_WORDS_IN_A_BATCH", 5)
    for name in ("b", "c", "d"):
        add_pasted_text(unlearned, name, f"The {name}ird is an animal.", actor=owner)
    names = dict(unlearned.documents.values_list("pk", "name"))
    first, second, _ = batches = analysing.batches_to_share(unlearned)
    assert [[names[pk] for pk in batch] for batch in batches] == [["d"], ["c"], ["b"]]
    tasks.analyse_batch.call("curation.Run", run.pk, first)
    assert analysing.batches_to_share(unlearned) == batches[1:]
    cancel_run(run, actor=owner)
    tasks.analyse_batch.call("curation.Run", run.pk, second)
    assert Analysis.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_run_that_was_cut_off_while_writing_leaves_no_row_twice(run, unlearned, monkeypatch):
    def cut_off(run):
        written.append(run.evidence.count())
        monkeypatch.undo()
        raise OperationalError

    written = []
    monkeypatch.setattr(runs, "publish", cut_off)
    tasks.start(run)
    assert live(unlearned) == set()
    watch()
    assert (live(unlearned), [run.evidence.count()]) == (animals.EDGES, written)


@pytest.mark.django_db(transaction=True)
def test_an_upload_goes_on_where_it_was_cut_off(unlearned, owner, monkeypatch):
    def second_fails(project, documents):
        if documents and documents[0].name == "c.txt":
            monkeypatch.undo()
            raise OperationalError
        store(project, documents)

    store = corpus.store_documents
    monkeypatch.setattr(corpus, "BATCH_ROWS", 1)
    monkeypatch.setattr(corpus, "store_documents", second_fails)
    texts = {"a.txt": b"An auk is a bird.", "b.txt": b" ", "c.txt": b"A cod is a fish."}
    upload = corpus.receive_files(unlearned, [(n, len(t), io.BytesIO(t)) for n, t in texts.items()], actor=owner)
    tasks.start(upload)
    watch()
    upload.refresh_from_db()
    assert (upload.state, upload.attempt, upload.loaded) == (JobState.FINISHED, 2, 2)
    assert ([each.name for each in upload.skipped.all()], upload.parts.count()) == (["b.txt"], 0)


def test_half_a_file_is_never_read_and_does_not_block_the_project(unlearned):
    upload = unlearned.uploads.create(state=JobState.RUNNING, is_received=False)
    upload.parts.create(file=0, name="half.txt", data=b"An auk is a")
    watch()
    upload.refresh_from_db()
    assert ("cut off" in upload.error, upload.parts.count(), unlearned.documents.count()) == (True, 0, 1)
