from django.db import models

from curation.models.corpus import Document
from curation.models.jobs import ACTIVE, Job
from curation.models.projects import Project, User
from curation.models.runs import Run


class WebAccess(models.Model):
    """An owner's leave to send the project's terms to `host`. Empty is off, and so is any host but the site's wiki."""

    project = models.OneToOneField(Project, on_delete=models.CASCADE, related_name="web_access")
    host = models.CharField(max_length=300, blank=True)


class WikiPage(models.Model):
    """Says that a document is from a wiki. A lead that a run looked up is none of the user's documents."""

    document = models.OneToOneField(Document, primary_key=True, on_delete=models.CASCADE, related_name="page")
    is_looked_up = models.BooleanField()
    # The fields of the pipeline's `Credit`.
    credit = models.JSONField()


class WikiAnswer(models.Model):
    """A cache. The key is a digest of the wiki's address, the question and the title."""

    key = models.CharField(max_length=64, unique=True)
    fetched = models.DateTimeField(db_index=True)
    answer = models.JSONField()


class Harvest(Job):
    """Fetching the articles of a category. `run` then learns from them."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="harvests")
    actor = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    category = models.CharField(max_length=255)
    depth = models.PositiveIntegerField()
    most_articles = models.PositiveIntegerField()
    # Articles in the category, and those of them that are at hand so far.
    found = models.PositiveIntegerField(default=0)
    fetched = models.PositiveIntegerField(default=0)
    warning = models.TextField(blank=True)
    run = models.OneToOneField(Run, null=True, on_delete=models.SET_NULL, related_name="harvest")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project"], condition=models.Q(state__in=ACTIVE), name="one_harvest_at_a_time"
            )
        ]

    @property
    def wanted(self) -> int:
        return min(self.found, self.most_articles)
