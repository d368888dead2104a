from django.db import models
from django.db.models import F, Q

from curation.models.projects import Project
from pipeline.evaluation.sampling import confidence_band


class Concept(models.Model):
    """Its identity is its IRI. `label` is the preferred label in the project's language."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="concepts", db_index=False)
    iri = models.CharField(max_length=1000)
    label = models.CharField(max_length=500)
    # The label without case or accents, for sorting and searching alike on every database.
    folded = models.CharField(max_length=500)
    # False while only an unpublished or superseded run, or a rival parent, speaks of it.
    visible = models.BooleanField(default=False)
    is_top = models.BooleanField(default=False)
    # Counts of live edges, kept by every action, so that the tree needs no join.
    broader_count = models.PositiveIntegerField(default=0)
    narrower_count = models.PositiveIntegerField(default=0)
    # The same three, in the part-of hierarchy.
    is_top_whole = models.BooleanField(default=False)
    whole_count = models.PositiveIntegerField(default=0)
    part_count = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "iri"], name="an_iri_once_in_a_project")]
        indexes = [
            models.Index(
                fields=["project", "is_top", "narrower_count", "folded"],
                condition=Q(visible=True, broader_count=0),
                name="parentless_concepts",
            ),
            models.Index(fields=["project", "folded"], name="concepts_by_label"),
        ]


class Label(models.Model):
    """Any label but the concept's own `label`."""

    class Kind(models.TextChoices):
        PREFERRED = "preferred"
        ALTERNATIVE = "alternative"
        HIDDEN = "hidden"

    concept = models.ForeignKey(Concept, on_delete=models.CASCADE, related_name="labels", db_index=False)
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.ALTERNATIVE)
    language = models.CharField(max_length=35)
    text = models.CharField(max_length=500)
    folded = models.CharField(max_length=500)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["concept", "language", "text"], name="labels_do_not_overlap"),
            models.UniqueConstraint(
                fields=["concept", "language"], condition=Q(kind="preferred"), name="one_preferred_label_a_language"
            ),
        ]


class Term(models.Model):
    """The pipeline's name for something, what the user has said of it, and the concepts that it stands for."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="terms", db_index=False)
    key = models.CharField(max_length=500)
    label = models.CharField(max_length=500)
    given = models.BooleanField(default=False)
    is_root = models.BooleanField(default=False)
    struck = models.BooleanField(default=False)
    concepts = models.ManyToManyField(Concept, related_name="terms")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "key"], name="a_term_once_in_a_project")]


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


LIVE = (State.PROPOSED, State.ACCEPTED)
DECIDED = (State.ACCEPTED, State.REJECTED, State.SUPERSEDED)


class Edge(models.Model):
    """One row for a pair of concepts, for good: runs and people change its state, and never delete it."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="edges", db_index=False)
    child = models.ForeignKey(Concept, on_delete=models.CASCADE, related_name="broader_edges", db_index=False)
    parent = models.ForeignKey(Concept, on_delete=models.CASCADE, related_name="narrower_edges")
    relation = models.CharField(max_length=20, choices=Relation, default=Relation.IS_A)
    origin = models.CharField(max_length=20, choices=EdgeOrigin, default=EdgeOrigin.LEARNED)
    state = models.CharField(max_length=20, choices=State, default=State.DORMANT)
    confidence = models.FloatField(null=True)
    # Its place in the review queue.
    position = models.PositiveIntegerField(default=0)
    # Rises with each change of state, so that a decision made on a stale page conflicts.
    version = models.PositiveIntegerField(default=0)
    decision = models.ForeignKey("ChangeSet", null=True, on_delete=models.SET_NULL, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["child", "parent", "relation"], name="one_edge_for_a_pair"),
            models.CheckConstraint(condition=~Q(child=F("parent")), name="no_edge_to_itself"),
        ]
        indexes = [models.Index(fields=["project", "state", "relation", "position"], name="review_queue")]

    def __str__(self) -> str:
        link = "under" if self.relation == Relation.IS_A else "as part of"
        return f"“{self.child.label}” {link} “{self.parent.label}”"

    @property
    def confidence_band(self) -> str:
        return "" if self.confidence is None else confidence_band(self.confidence)

    @property
    def is_live(self) -> bool:
        return self.state in LIVE
