"""What is done now and then wherever workers run."""

from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from curation import tasks
from curation.actions.recovery import Watchdog
from curation.models import Pulse

_ROUNDS_IN_A_TIDYING = 3600


class Upkeep:
    """A round takes place about once a second."""

    def __init__(self) -> None:
        self._watchdog = Watchdog(settings.JOB_PATIENCE_SECONDS)
        self._rounds = 0

    def round(self) -> None:
        for job in self._watchdog.round():
            tasks.start(job)
        if self._rounds % Pulse.SECONDS == 0:
            Pulse.objects.update_or_create(pk=1, defaults={"at": timezone.now()})
        self._rounds += 1
        if self._rounds % _ROUNDS_IN_A_TIDYING == 60:
            SessionStore.clear_expired()
            DBTaskResult.objects.filter(started_at__lt=timezone.now() - timedelta(days=7)).delete()
            tasks.tidy.enqueue()
