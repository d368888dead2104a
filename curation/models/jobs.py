from datetime import timedelta

from django.db import models
from django.utils import timezone


class JobState(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    FINISHED = "finished"
    FAILED = "failed"
    CANCELLED = "cancelled"


ACTIVE = (JobState.WAITING, JobState.RUNNING)


class Job(models.Model):
    """Background work. The task backends don't notice a killed worker, so a running job keeps a heartbeat."""

    state = models.CharField(max_length=20, choices=JobState, default=JobState.WAITING)
    error = models.TextField(blank=True)
    # How often a worker has taken it up. Only the latest of them may write.
    attempt = models.PositiveSmallIntegerField(default=0)
    actor_name = models.CharField(max_length=150)
    created = models.DateTimeField(auto_now_add=True)
    started = models.DateTimeField(null=True)
    heartbeat = models.DateTimeField(null=True)
    ended = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @property
    def queue(self) -> str:
        return "long"

    @property
    def log_name(self) -> str:
        return f"{type(self).__name__} {self.pk}"

    @property
    def is_active(self) -> bool:
        return self.state in ACTIVE

    @property
    def seconds(self) -> float | None:
        return (self.ended - self.started).total_seconds() if self.started and self.ended else None


class StagedJob(Job):
    """A job that analyses the corpus, and says how far it is."""

    stage = models.CharField(max_length=100, blank=True)
    stage_done = models.FloatField(default=0)

    class Meta:
        abstract = True


class Pulse(models.Model):
    """One row, which says when workers were last known to be running."""

    SECONDS = 10
    at = models.DateTimeField()

    @classmethod
    def is_beating(cls) -> bool:
        return cls.objects.filter(at__gt=timezone.now() - timedelta(seconds=3 * cls.SECONDS)).exists()
