from django.db import models
from django.db.models import Q

from curation.models.projects import Project


class Retirement(models.TextChoices):
    # Still exported, with its replacement, for those who use its IRI.
    DEPRECATED = "deprecated"
    MERGED = "merged"
    # It never belonged, so it is not exported.
    REJECTED = "rejected"


class Concept(models.Model):
    """Its identity is its IRI. `label` is the preferred label that screens show."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="concepts", db_index=False)
    iri = models.CharField(max_length=1000)
    label = models.CharField(max_length=500)
    # The label without case or accents, for sorting and searching alike on every database.
    folded = models.CharField()
    # The language of `label` where it is not the project's, and what an imported label lacked.
    language = models.CharField(max_length=35, blank=True, db_default="")
    flaw = models.CharField(max_length=20, blank=True, db_default="")
    imported = models.ForeignKey("Import", null=True, on_delete=models.SET_NULL, related_name="+", db_index=False)
    # Once in a release, it is exported for good, if only as deprecated.
    released = models.BooleanField(default=False, db_default=False)
    # False when it is retired, or while only an unpublished or superseded run, or a rival parent, speaks of it.
    visible = models.BooleanField(default=False)
    # A person has made or edited it, so runs leave it as it is.
    curated = models.BooleanField(default=False)
    retired = models.CharField(max_length=20, choices=Retirement, blank=True)
    retirement = models.ForeignKey("ChangeSet", null=True, on_delete=models.SET_NULL, related_name="+")
    replacement = models.ForeignKey("self", null=True, on_delete=models.SET_NULL, related_name="replaces")
    # Rises with each edit of it or its labels, notes and links, so that an edit made on a stale page conflicts.
    version = models.PositiveIntegerField(default=0)
    is_top = models.BooleanField(default=False)
    # Counts of live edges, kept by every action, so that the tree needs no join.
    broader_count = models.PositiveIntegerField(default=0)
    narrower_count = models.PositiveIntegerField(default=0)
    accepted_narrower_count = models.PositiveIntegerField(default=0)
    # The same four, in the part-of hierarchy.
    is_top_whole = models.BooleanField(default=False)
    whole_count = models.PositiveIntegerField(default=0)
    part_count = models.PositiveIntegerField(default=0)
    accepted_part_count = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "iri"], name="an_iri_once_in_a_project")]
        indexes = [
            models.Index(
                fields=["project", "is_top", "narrower_count", "folded"],
                condition=Q(visible=True, broader_count=0),
                name="parentless_concepts",
            ),
            models.Index(fields=["project", "folded"], name="concepts_by_label"),
            models.Index(fields=["project", "folded"], condition=Q(visible=True, broader_count=0), name="to_place"),
            models.Index(fields=["project", "folded"], condition=Q(retired__gt=""), name="retired_concepts"),
            models.Index(fields=["project", "accepted_narrower_count"], name="most_used_parents"),
            models.Index(fields=["project", "accepted_part_count"], name="most_used_wholes"),
        ]

    def __str__(self) -> str:
        return f"“{self.label}”"

    def label_language(self, project: Project) -> str:
        return self.language or project.language


class Term(models.Model):
    """The pipeline's name for something, what the user has said of it, and the concepts that it stands for."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="terms", db_index=False)
    key = models.CharField()
    label = models.CharField(max_length=500)
    given = models.BooleanField(default=False)
    is_root = models.BooleanField(default=False)
    struck = models.BooleanField(default=False)
    concepts = models.ManyToManyField(Concept, related_name="terms")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "key"], name="a_term_once_in_a_project")]


Sense = Term.concepts.through


class Lookalike(models.Model):
    """Two concepts that may be one. Once a person has told them apart, they are not offered again."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="lookalikes")
    first = models.ForeignKey(Concept, on_delete=models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey(Concept, on_delete=models.CASCADE, related_name="+")
    likeness = models.CharField(max_length=40)
    distinct = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["first", "second"], name="lookalikes_once")]
