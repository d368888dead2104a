"""A run is a frozen record. Nothing here changes once the run has ended."""

from django.db import models

from curation.models.corpus import Document
from curation.models.edges import Edge, Relation
from curation.models.jobs import ACTIVE, StagedJob
from curation.models.projects import Project
from curation.models.taxonomy import Term


class RunKind(models.TextChoices):
    TERMS = "terms", "Finding terms"
    TAXONOMY = "taxonomy", "Learning the taxonomy"


class Run(StagedJob):
    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="runs")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=20, choices=RunKind)
    relation = models.CharField(max_length=20, choices=Relation, default=Relation.IS_A)
    # The fields of the pipeline's `Settings` and `Terminology`, and the versions of the models.
    settings = models.JSONField()
    versions = models.JSONField()
    # The fields of each of the pipeline's `Count`s.
    counts = models.JSONField(default=list)
    terminology = models.JSONField()
    documents = models.ManyToManyField(Document, related_name="runs")
    # The host at which it is to look up its terms, if any, and the leads that it took from there.
    wiki = models.CharField(max_length=300, blank=True)
    pages = models.ManyToManyField(Document, related_name="runs_as_page")
    warning = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "number"], name="runs_are_numbered"),
            models.UniqueConstraint(fields=["project"], condition=models.Q(state__in=ACTIVE), name="one_run_at_a_time"),
        ]


class RunTerm(models.Model):
    run = models.ForeignKey(Run, on_delete=models.CASCADE, related_name="terms", db_index=False)
    term = models.ForeignKey(Term, on_delete=models.CASCADE, related_name="in_runs")
    label = models.CharField(max_length=500)
    origin = models.CharField(max_length=20)
    in_taxonomy = models.BooleanField()
    is_top = models.BooleanField()
    score = models.FloatField()
    frequency = models.PositiveIntegerField()
    variants = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "term"], name="a_term_once_in_a_run")]


class Candidate(models.Model):
    """A possible parent of a term. Of a chosen one, `edge` is the edge that it proposes."""

    run = models.ForeignKey(Run, on_delete=models.CASCADE, related_name="candidates", db_index=False)
    child = models.ForeignKey(Term, on_delete=models.CASCADE, related_name="+", db_index=False)
    parent = models.ForeignKey(Term, on_delete=models.CASCADE, related_name="+")
    # Orders all of the run's candidates: by child in reading order, then best first.
    position = models.PositiveIntegerField()
    # Of a chosen one, its place among the run's edges, the most urgent first.
    rank = models.PositiveIntegerField(default=0)
    confidence = models.FloatField()
    basis = models.CharField(max_length=40)
    chosen = models.BooleanField()
    edge = models.ForeignKey(Edge, null=True, on_delete=models.SET_NULL, related_name="candidates", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["child", "run", "parent"], name="a_pair_once_in_a_run")]
        indexes = [
            models.Index(fields=["edge", "run"], name="candidates_of_edge"),
            models.Index(fields=["run", "chosen"], name="candidates_of_run"),
        ]


class Leads(models.Model):
    """The pipeline's `Leads` of a term, as lists of a term's id and a number."""

    run = models.ForeignKey(Run, on_delete=models.CASCADE, related_name="leads", db_index=False)
    term = models.ForeignKey(Term, on_delete=models.CASCADE, related_name="+")
    merits = models.JSONField()
    alike = models.JSONField()
    expected = models.FloatField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "term"], name="leads_once_in_a_run")]
