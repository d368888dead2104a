from django.conf import settings
from django.db import close_old_connections
from django_rq.queues import get_queue
from django_tasks_rq import Job
from rq import Queue, SimpleWorker
from rq.job import Job as AnyJob


class _Worker(SimpleWorker):
    """Does not fork, so that models stay loaded between batches."""

    max_connection_wait_time = 5

    def execute_job(self, job: AnyJob, queue: Queue) -> None:
        close_old_connections()
        super().execute_job(job, queue)


def work(name: str) -> None:
    queue, serializer = get_queue(name, job_class=Job), str(settings.RQ_QUEUES[name]["SERIALIZER"])
    _Worker([queue], connection=queue.connection, job_class=Job, serializer=serializer).work(logging_level="WARNING")
