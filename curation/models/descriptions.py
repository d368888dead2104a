"""What is said of a concept beside its place: labels, notes and links."""

from django.db import models
from django.db.models import F, Q

from curation.models.projects import Project
from curation.models.taxonomy import Concept


class Description(models.Model):
    """`imported` marks the rows that go when that import is undone."""

    imported = models.ForeignKey("Import", null=True, on_delete=models.SET_NULL, related_name="+", db_index=False)

    class Meta:
        abstract = True


class Label(Description):
    """Any label but the concept's own `label`."""

    class Kind(models.TextChoices):
        ALTERNATIVE = "alternative", "Synonym"
        PREFERRED = "preferred", "Preferred label"
        HIDDEN = "hidden", "Hidden label"

    concept = models.ForeignKey(Concept, on_delete=models.CASCADE, related_name="labels", db_index=False)
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.ALTERNATIVE)
    language = models.CharField(max_length=35)
    text = models.CharField(max_length=500)
    folded = models.CharField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["concept", "language", "text"], name="labels_do_not_overlap"),
            models.UniqueConstraint(
                fields=["concept", "language"], condition=Q(kind="preferred"), name="one_preferred_label_a_language"
            ),
        ]


class Note(Description):
    """Kinds are named as in SKOS. `source` is the name of the document that the text is quoted from."""

    class Kind(models.TextChoices):
        DEFINITION = "definition"
        SCOPE = "scopeNote", "Scope note"
        EXAMPLE = "example"
        NOTE = "note"
        EDITORIAL = "editorialNote", "Editorial note"
        HISTORY = "historyNote", "History note"
        CHANGE = "changeNote", "Change note"

    concept = models.ForeignKey(Concept, on_delete=models.CASCADE, related_name="notes")
    kind = models.CharField(max_length=20, choices=Kind)
    language = models.CharField(max_length=35)
    text = models.TextField()
    source = models.TextField(blank=True)


class Related(Description):
    """`skos:related`, which runs both ways and is stored once."""

    first = models.ForeignKey(Concept, on_delete=models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey(Concept, on_delete=models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["first", "second"], name="related_once"),
            models.CheckConstraint(condition=Q(first__lt=F("second")), name="related_in_order"),
        ]


class Mapping(Description):
    """A link to a concept of another vocabulary."""

    class Kind(models.TextChoices):
        EXACT = "exactMatch", "Exact match"
        CLOSE = "closeMatch", "Close match"
        BROAD = "broadMatch", "Broader match"
        NARROW = "narrowMatch", "Narrower match"
        RELATED = "relatedMatch", "Related match"

    concept = models.ForeignKey(Concept, on_delete=models.CASCADE, related_name="mappings", db_index=False)
    kind = models.CharField(max_length=20, choices=Kind)
    iri = models.CharField(max_length=1000)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["concept", "iri"], name="one_mapping_to_an_iri")]


class Extra(Description):
    """What a file said that we don't model, as N-Triples: of a concept, with its schemes, or else of other things."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="extras")
    concept = models.ForeignKey(Concept, null=True, on_delete=models.CASCADE, related_name="extras")
    # IRIs, with spaces between.
    schemes = models.TextField(blank=True)
    statements = models.TextField(blank=True)
