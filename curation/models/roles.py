from django.db import models

from curation.models.edges import Relation
from curation.models.jobs import StagedJob
from curation.models.projects import Project
from pipeline.roles.units import Unit


class Reach(models.TextChoices):
    """How a document reaches a node."""

    MENTION = "mention", "By the concepts that they mention"
    FOLDERS = "folders", "By their folders"
    TABLE = "table", "By a table of categories"


class RoleAnalysis(StagedJob):
    """A snapshot of which terms occur below which nodes. Only the latest finished one keeps its parts."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="role_analyses")
    number = models.PositiveIntegerField()
    reach = models.CharField(max_length=20, choices=Reach)
    # Whether the nodes are the project's concepts, and not the categories themselves.
    in_taxonomy = models.BooleanField()
    relation = models.CharField(max_length=20, choices=Relation)
    unit = models.CharField(max_length=20, choices=[(each.value, each.title()) for each in Unit])
    warnings = models.JSONField(default=list)
    # The id of the project's latest change set when the work began.
    latest_change = models.BigIntegerField(default=0)
    # Names the parts that are the result. A job that is run again, or by two workers, makes several.
    result = models.UUIDField(null=True)
    layout = models.PositiveIntegerField(default=0)
    table_name = models.CharField(max_length=500, blank=True)
    # The table's rows, as compressed JSON.
    table = models.BinaryField(default=b"")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="role_analyses_are_numbered")]


class RolePart(models.Model):
    """A piece of one array of a result, small enough to write without holding up reviewers."""

    analysis = models.ForeignKey(RoleAnalysis, on_delete=models.CASCADE, related_name="parts")
    result = models.UUIDField()
    name = models.CharField(max_length=40)
    data = models.BinaryField()
