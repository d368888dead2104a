from django.db import models

from curation.models.history import ChangeSet
from curation.models.jobs import Job, JobState
from curation.models.projects import Project


class Import(Job):
    """A vocabulary file. It is a job twice: once to make the preview and, when confirmed, once to be taken in."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="imports")
    name = models.CharField(max_length=500)
    as_reference = models.BooleanField(default=False)
    # Whether a label under several parents is several concepts, and whether a learned concept of the same name is one.
    separate = models.BooleanField(default=False)
    match_labels = models.BooleanField(default=True)
    preview = models.JSONField(null=True)
    confirmed_by = models.ForeignKey("User", null=True, on_delete=models.SET_NULL, related_name="+")
    confirmed = models.BooleanField(default=False)
    record = models.OneToOneField(ChangeSet, null=True, on_delete=models.SET_NULL, related_name="imported")
    # Both compressed, and last, so that SQLite reads the other columns without stepping over them.
    context = models.BinaryField(null=True)
    data = models.BinaryField()

    @property
    def queue(self) -> str:
        return "long" if self.confirmed else "quick"

    @property
    def awaits_confirmation(self) -> bool:
        return (
            self.preview is not None and not self.is_active and not (self.confirmed and self.state == JobState.FINISHED)
        )


class Release(models.Model):
    """It never changes. `snapshot` is in the format of `curation.formats.snapshots`."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="releases")
    name = models.CharField(max_length=100)
    notes = models.TextField(blank=True)
    licence = models.CharField(max_length=500, blank=True)
    actor_name = models.CharField(max_length=150)
    issued = models.DateTimeField()
    concepts = models.PositiveIntegerField()
    edges = models.PositiveIntegerField()
    snapshot = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="a_release_name_once")]
