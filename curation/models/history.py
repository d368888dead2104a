from django.db import models

from curation.models.projects import Project, User


class Verb(models.TextChoices):
    ACCEPT = "accept"
    REJECT = "reject"
    ATTACH = "attach"
    REATTACH = "reattach"
    APPLY = "apply"
    BULK = "bulk"
    ADD = "add"
    EDIT = "edit"
    MERGE = "merge"
    SPLIT = "split"
    RETIRE = "retire"
    IMPORT = "import"
    RELEASE = "release"
    ASSIGN = "assign"
    COMMENT = "comment"
    UNDO = "undo"
    STUDY = "study"
    PROJECT = "project"
    MEMBERS = "members"
    DOCUMENTS = "documents"
    TERMS = "terms"
    RUN = "run"
    PUBLISH = "publish"
    # A decision on an entailment template, or the rejection of a pair that one offered.
    TEMPLATE = "template"


DECISIONS = (Verb.ACCEPT, Verb.REJECT, Verb.ATTACH, Verb.REATTACH, Verb.APPLY, Verb.BULK)
EDITS = (Verb.ADD, Verb.EDIT, Verb.MERGE, Verb.SPLIT, Verb.RETIRE)
UNDOABLE = (*DECISIONS, *EDITS, Verb.ASSIGN, Verb.IMPORT, Verb.TEMPLATE)


class ChangeSet(models.Model):
    """One action. The log is only ever added to."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="change_sets")
    actor = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    actor_name = models.CharField(max_length=150)
    verb = models.CharField(max_length=20, choices=Verb)
    summary = models.TextField()
    at = models.DateTimeField(auto_now_add=True)
    # Made by the client, which sends the same one again when it retries.
    request_id = models.CharField(max_length=64, blank=True)
    undoes = models.OneToOneField("self", null=True, on_delete=models.CASCADE, related_name="undone_by")
    # The edge or concept to show for it, and all the concepts in whose history it belongs.
    edge = models.ForeignKey("Edge", null=True, on_delete=models.SET_NULL, related_name="+")
    concept = models.ForeignKey("Concept", null=True, on_delete=models.SET_NULL, related_name="+")
    concepts = models.ManyToManyField("Concept", related_name="change_sets")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project", "request_id"], condition=~models.Q(request_id=""), name="a_request_counts_once"
            )
        ]

    @property
    def is_undoable(self) -> bool:
        return self.verb in UNDOABLE


class Change(models.Model):
    """The changed fields of one row. A row that was made has no `before`, and a deleted one no `after`."""

    change_set = models.ForeignKey(ChangeSet, on_delete=models.CASCADE, related_name="changes")
    model = models.CharField(max_length=40)
    row = models.BigIntegerField()
    before = models.JSONField()
    after = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["model", "row"], name="changes_of_row")]
