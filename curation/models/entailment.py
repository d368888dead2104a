"""Findings belong to one learning of a pivot. Decisions belong to the project, and so outlive it."""

from django.db import models

from curation.models.corpus import Document
from curation.models.jobs import StagedJob
from curation.models.marks import marked_pieces
from curation.models.projects import Project
from curation.models.taxonomy import Concept


class Pivot(StagedJob):
    """Learning the templates of `verb`. With no verb, it only analyses the corpus and suggests some."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="pivots")
    number = models.PositiveIntegerField()
    verb = models.CharField(max_length=100, blank=True)
    # The key and the wording of the verb's own template, such as "X cause Y".
    key = models.CharField(max_length=300, blank=True)
    wording = models.CharField(max_length=500, blank=True)
    # The digest of the documents that it reads.
    corpus = models.CharField(max_length=64, blank=True)
    survivors = models.JSONField(default=list)
    anchors = models.JSONField(default=list)
    suggestions = models.JSONField(default=list)
    # The corpus was analysed when it started, so it need not wait behind runs.
    is_quick = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="pivots_are_numbered")]

    @property
    def queue(self) -> str:
        return "quick" if self.is_quick else "long"

    @property
    def found(self) -> int:
        """How many templates the method proposed. Any ranked after them are listed for having been accepted."""
        return self.survivors[-1][1] if self.survivors else 0


class Standing(models.TextChoices):
    PROPOSED = "proposed"
    ACCEPTED = "accepted"
    REJECTED = "rejected"


class Template(models.Model):
    """One row for a pivot's key and a template's, for good."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="templates", db_index=False)
    pivot_key = models.CharField(max_length=300)
    key = models.CharField(max_length=300)
    state = models.CharField(max_length=20, choices=Standing, default=Standing.PROPOSED)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "pivot_key", "key"], name="a_template_once")]


class Finding(models.Model):
    """Ranks count from 1. The pivot's own template has rank 0 and no `template`, since it needs no decision."""

    pivot = models.ForeignKey(Pivot, on_delete=models.CASCADE, related_name="findings")
    template = models.ForeignKey(Template, null=True, on_delete=models.CASCADE, related_name="findings")
    rank = models.PositiveIntegerField()
    wording = models.CharField(max_length=500)
    anchor_sets = models.PositiveIntegerField()
    sentences = models.PositiveIntegerField()


class Statement(models.Model):
    """A sentence in which a template links the terms with the keys `x` and `y`. The best examples come first."""

    finding = models.ForeignKey(Finding, on_delete=models.CASCADE, related_name="statements", db_index=False)
    position = models.PositiveIntegerField()
    x = models.CharField(max_length=200)
    y = models.CharField(max_length=200)
    document = models.ForeignKey(Document, on_delete=models.CASCADE, related_name="+")
    paragraph = models.PositiveIntegerField()
    # These count characters of the quotation.
    x_start = models.PositiveIntegerField()
    x_end = models.PositiveIntegerField()
    y_start = models.PositiveIntegerField()
    y_end = models.PositiveIntegerField()
    quotation = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["finding", "position"], name="statements_in_order")]

    @property
    def pieces(self) -> list[tuple[str, str]]:
        """The quotation, cut so that X and Y can be marked as a term and its hypernym are."""
        spans = (self.x_start, self.x_end, "term"), (self.y_start, self.y_end, "hypernym")
        return marked_pieces(self.quotation, spans)


class RejectedPair(models.Model):
    """Two concepts, in the order of their ids, that no pivot is to offer as related again."""

    first = models.ForeignKey(Concept, on_delete=models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey(Concept, on_delete=models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["first", "second"], name="a_pair_rejected_once")]
