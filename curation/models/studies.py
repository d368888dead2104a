"""A study copies all that it shows and counts when it is drawn, so that nothing done later can change its figures."""

from django.db import models

from curation.models.edges import Edge
from curation.models.entailment import Template
from curation.models.history import ChangeSet
from curation.models.projects import Project, User
from curation.models.runs import Run


class Phase(models.TextChoices):
    # Its rows are still being written, and nothing shows it.
    DRAWING = "drawing"
    PILOT = "pilot"
    OPEN = "open"
    CLOSED = "closed"


class Kind(models.TextChoices):
    """What a study's items are."""

    EDGES = "edges"
    TEMPLATES = "templates"


class Strata(models.TextChoices):
    NONE = "none", "Nothing: a plain random sample"
    DEPTH = "depth", "Depth"
    CONFIDENCE = "confidence", "Confidence"
    EVIDENCE = "evidence", "Kind of evidence"


class Answer(models.TextChoices):
    CORRECT = "correct"
    INCORRECT = "incorrect"
    UNSURE = "unsure"


class Reason(models.TextChoices):
    REVERSED = "reversed", "The wrong way round"
    PART_OF = "part-of", "A part, not a kind"
    INSTANCE = "instance", "An individual, not a kind"
    SYNONYM = "synonym", "They mean the same"
    TOO_GENERAL = "too general", "Too general"
    NOT_A_TERM = "not a term", "Not a term"
    UNRELATED = "unrelated", "Unrelated"


class Study(models.Model):
    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="studies")
    title = models.CharField(max_length=200)
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.EDGES, db_default=Kind.EDGES)
    guidelines = models.TextField(blank=True)
    seed = models.PositiveIntegerField()
    strata = models.CharField(max_length=20, choices=Strata)
    judges_per_item = models.PositiveSmallIntegerField()
    shows_quotations = models.BooleanField()
    phase = models.CharField(max_length=20, choices=Phase, default=Phase.DRAWING)
    # The latest change that applied its verdicts to the working taxonomy.
    application = models.ForeignKey(ChangeSet, null=True, on_delete=models.SET_NULL, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    @property
    def answers_are_shared(self) -> bool:
        """Until then only owners see them, since any other reader may still be judging."""
        return self.phase == Phase.CLOSED

    @property
    def noun(self) -> str:
        return self.kind.removesuffix("s")

    @property
    def unsure(self) -> str:
        """The name of the third answer, which for templates is the TE/ASE paper's."""
        return "No evaluation" if self.kind == Kind.TEMPLATES else Answer.UNSURE.label


class Source(models.Model):
    """A run or a pivot that a study samples. `sizes` counts its edges or templates in each stratum."""

    study = models.ForeignKey(Study, on_delete=models.CASCADE, related_name="sources")
    run = models.ForeignKey(Run, null=True, on_delete=models.RESTRICT, related_name="+")
    name = models.CharField(max_length=200)
    sizes = models.JSONField()


class Item(models.Model):
    """A statement to judge. Pilot items and the rest each count from 0.

    Of an edge: `child` is a kind of `parent`. Of a template: `child` entails the pivot `parent`, or follows from it.
    """

    study = models.ForeignKey(Study, on_delete=models.CASCADE, related_name="items", db_index=False)
    is_pilot = models.BooleanField()
    number = models.PositiveIntegerField()
    child = models.CharField(max_length=500)
    parent = models.CharField(max_length=500)
    # Where its verdict goes in the working taxonomy.
    edge = models.ForeignKey(Edge, null=True, on_delete=models.SET_NULL, related_name="+")
    template = models.ForeignKey(Template, null=True, on_delete=models.SET_NULL, related_name="+")
    ruling = models.CharField(max_length=20, choices=Answer, blank=True)
    ruled_by = models.CharField(max_length=150, blank=True)
    quotation = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "is_pilot", "number"], name="items_are_numbered")]


class Draw(models.Model):
    """An item as part of one source's sample. An item that two sources share has two."""

    source = models.ForeignKey(Source, on_delete=models.CASCADE, related_name="draws")
    item = models.ForeignKey(Item, on_delete=models.CASCADE, related_name="draws")
    stratum = models.CharField(max_length=40)
    depth = models.PositiveIntegerField()
    confidence = models.FloatField()
    basis = models.CharField(max_length=40)
    # A template has this in place of the three above.
    rank = models.PositiveIntegerField(default=0, db_default=0)


class Panelist(models.Model):
    """One of a study's annotators. Downloads know them only by `code`."""

    study = models.ForeignKey(Study, on_delete=models.CASCADE, related_name="panel")
    user = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="panels")
    name = models.CharField(max_length=150)
    number = models.PositiveSmallIntegerField()
    is_blind = models.BooleanField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["study", "user"], name="on_a_panel_once")]

    @property
    def code(self) -> str:
        return f"A{self.number + 1}"


class Judgment(models.Model):
    """Made empty when the item is assigned. `position` is its place in this annotator's own order, from 1."""

    panelist = models.ForeignKey(Panelist, on_delete=models.CASCADE, related_name="judgments", db_index=False)
    item = models.ForeignKey(Item, on_delete=models.CASCADE, related_name="judgments", db_index=False)
    is_pilot = models.BooleanField()
    position = models.PositiveIntegerField()
    answer = models.CharField(max_length=20, choices=Answer, blank=True)
    reason = models.CharField(max_length=20, choices=Reason, blank=True)
    comment = models.TextField(blank=True)
    at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["item", "panelist"], name="an_item_judged_once"),
            models.UniqueConstraint(fields=["panelist", "is_pilot", "position"], name="judgments_are_in_order"),
        ]


class Gold(models.Model):
    """An uploaded gold standard, as rows of child and parent."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="golds")
    name = models.CharField(max_length=500)
    created = models.DateTimeField(auto_now_add=True)
    rows = models.JSONField()
