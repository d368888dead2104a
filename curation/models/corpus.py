from django.db import models

from curation.models.jobs import Job
from curation.models.projects import Project


class Upload(Job):
    """Files that came together, waiting in the database to be read."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="uploads")
    # False while its files are being stored, and for good if that was cut off.
    is_received = models.BooleanField(default=True)
    loaded = models.PositiveIntegerField(default=0)
    # How many documents and skipped files are stored, and so where a later attempt goes on.
    handled = models.PositiveIntegerField(default=0)

    @property
    def queue(self) -> str:
        return "quick"


class UploadPart(models.Model):
    """A piece of one file, small enough to write without holding up reviewers. Deleted once the file is read."""

    upload = models.ForeignKey(Upload, on_delete=models.CASCADE, related_name="parts")
    file = models.PositiveIntegerField()
    name = models.CharField(max_length=500)
    data = models.BinaryField()


class SkippedFile(models.Model):
    upload = models.ForeignKey(Upload, on_delete=models.CASCADE, related_name="skipped")
    name = models.CharField(max_length=500)
    cause = models.TextField()


class Document(models.Model):
    """The text never changes, because evidence points into it. A withdrawn document is left out of later runs."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="documents")
    name = models.CharField(max_length=500)
    digest = models.CharField(max_length=64)
    is_glossary = models.BooleanField(default=False)
    # It gives evidence and no terms: a glossary made from another vocabulary, or a lead that a run looked up.
    is_reference = models.BooleanField(default=False)
    words = models.PositiveIntegerField()
    withdrawn = models.BooleanField(default=False)
    # Last, so that SQLite reads the other columns without stepping over it.
    text = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "digest", "is_reference"], name="a_text_once_in_a_project")
        ]


class Analysis(models.Model):
    """A cache, which can always be made again."""

    digest = models.CharField(max_length=64)
    analyser = models.CharField(max_length=500)
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["digest", "analyser"], name="one_analysis_of_a_text")]
