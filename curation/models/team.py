from django.db import models

from curation.models.edges import Edge
from curation.models.projects import Membership, Project
from curation.models.taxonomy import Concept


class Assignment(models.Model):
    """Who reviews the branch below a concept, down to any concept that is assigned to someone else."""

    concept = models.OneToOneField(Concept, on_delete=models.CASCADE, related_name="assignment")
    member = models.ForeignKey(Membership, on_delete=models.CASCADE, related_name="assignments")


class Comment(models.Model):
    """On a concept or, with `edge`, on one of the edges above it."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="comments")
    concept = models.ForeignKey(Concept, on_delete=models.CASCADE, related_name="comments")
    edge = models.ForeignKey(Edge, null=True, on_delete=models.CASCADE, related_name="comments")
    author_name = models.CharField(max_length=150)
    text = models.TextField()
    at = models.DateTimeField(auto_now_add=True)
