from django.db import models
from django.db.models import F, Q

from curation.models.projects import Project
from curation.models.taxonomy import Concept
from pipeline.evaluation.sampling import confidence_band


class Relation(models.TextChoices):
    IS_A = "is-a", "is a kind of"
    PART_OF = "part-of", "is part of"


class EdgeOrigin(models.TextChoices):
    LEARNED = "learned"
    IMPORTED = "imported"
    PERSON = "person"


class State(models.TextChoices):
    # Not on show: written by a run that is not published, no longer proposed, or made by a change that was undone.
    DORMANT = "dormant"
    PROPOSED = "proposed"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    # Still true, but replaced by a more specific parent.
    SUPERSEDED = "superseded"
    # Set aside because it would close a loop.
    HELD = "held"


class Fault(models.TextChoices):
    REVERSED = "reversed", "It is the wrong way round"
    PART_OF = "part-of", "It is a part, not a kind"
    INSTANCE = "instance", "It is one individual, not a kind"
    SYNONYM = "synonym", "The two mean the same"
    TOO_GENERAL = "too-general", "The broader concept is too general"
    NOT_A_TERM = "not-a-term", "It is not a term"


class News(models.TextChoices):
    """What learning again changed about an edge. The next decision on it clears this."""

    NEW = "new", "New since an earlier run"
    EVIDENCE = "evidence", "New evidence since it was rejected"
    UNSUPPORTED = "unsupported", "It has lost its support"


LIVE = (State.PROPOSED, State.ACCEPTED)
DECIDED = (State.ACCEPTED, State.REJECTED, State.SUPERSEDED)


class Edge(models.Model):
    """One row for a pair of concepts, for good: runs and people change its state, and never delete it."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="edges", db_index=False)
    child = models.ForeignKey(Concept, on_delete=models.CASCADE, related_name="broader_edges", db_index=False)
    parent = models.ForeignKey(Concept, on_delete=models.CASCADE, related_name="narrower_edges", db_index=False)
    relation = models.CharField(max_length=20, choices=Relation, default=Relation.IS_A)
    origin = models.CharField(max_length=20, choices=EdgeOrigin, default=EdgeOrigin.LEARNED)
    state = models.CharField(max_length=20, choices=State, default=State.DORMANT)
    confidence = models.FloatField(null=True)
    basis = models.CharField(max_length=40, blank=True)
    # Its places in the review queue: branch by branch, and the most urgent first.
    position = models.PositiveIntegerField(default=0)
    rank = models.PositiveIntegerField(default=0)
    # A copy of the child's `folded`, so that a page of thousands of children comes from an index.
    child_folded = models.CharField(blank=True)
    fault = models.CharField(max_length=20, choices=Fault, blank=True)
    news = models.CharField(max_length=20, choices=News, blank=True)
    # Rises with each change of state, so that a decision made on a stale page conflicts.
    version = models.PositiveIntegerField(default=0)
    imported = models.ForeignKey("Import", null=True, on_delete=models.SET_NULL, related_name="+", db_index=False)
    decision = models.ForeignKey("ChangeSet", null=True, on_delete=models.SET_NULL, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["child", "parent", "relation"], name="one_edge_for_a_pair"),
            models.CheckConstraint(condition=~Q(child=F("parent")), name="no_edge_to_itself"),
        ]
        indexes = [
            models.Index(fields=["project", "state", "relation", "position"], name="review_queue"),
            models.Index(fields=["project", "state", "relation", "rank"], name="urgent_queue"),
            models.Index(fields=["project", "relation", "rank"], condition=Q(news__gt=""), name="changed_queue"),
            models.Index(fields=["parent", "relation", "child_folded", "child", "state"], name="children_by_label"),
        ]

    def __str__(self) -> str:
        link = "under" if self.relation == Relation.IS_A else "as part of"
        return f"“{self.child.label}” {link} “{self.parent.label}”"

    @property
    def confidence_band(self) -> str:
        return "" if self.confidence is None else confidence_band(self.confidence)

    @property
    def is_live(self) -> bool:
        return self.state in LIVE


class EdgeCount(models.Model):
    """How many edges are in a state, kept by every action, so that no card counts them all."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="edge_counts", db_index=False)
    relation = models.CharField(max_length=20, choices=Relation)
    state = models.CharField(max_length=20, choices=State)
    number = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "relation", "state"], name="one_count_of_a_state")]
