import uuid

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower


class User(AbstractUser):
    """The first account is the site's administrator (`is_superuser`), which gives no rights in others' projects."""

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="username_unique_in_any_case")]

    @property
    def open_memberships(self) -> "models.QuerySet[Membership]":
        """With their projects, leaving out the deleted ones."""
        return self.memberships.filter(project__deleted=None).select_related("project")


class Role(models.TextChoices):
    OWNER = "owner"
    EDITOR = "editor"
    ANNOTATOR = "annotator"
    VIEWER = "viewer"


class Project(models.Model):
    title = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    language = models.CharField(max_length=35, default="en")
    base_iri = models.CharField(max_length=500)
    # The IRI of the concept scheme, where an import brought one.
    scheme_iri = models.CharField(max_length=1000, blank=True)
    licence = models.CharField(max_length=500, blank=True)
    is_sample = models.BooleanField(default=False)
    only_given_terms = models.BooleanField(default=False)
    # The runs whose is-a proposals, part-of proposals and terms are on show.
    run = models.ForeignKey("Run", null=True, on_delete=models.SET_NULL, related_name="+")
    part_run = models.ForeignKey("Run", null=True, on_delete=models.SET_NULL, related_name="+")
    term_run = models.ForeignKey("Run", null=True, on_delete=models.SET_NULL, related_name="+")
    # Changes whenever a search could find something else, which is how each process knows to renew its index.
    labels_stamp = models.UUIDField(default=uuid.uuid4)
    created = models.DateTimeField(auto_now_add=True)
    # A deleted project shows nowhere, and is kept for a while in case an owner wants it back.
    deleted = models.DateTimeField(null=True)

    @property
    def has_taxonomy(self) -> bool:
        return bool(self.run_id or self.part_run_id) or self.concepts.filter(curated=True).exists()


class Membership(models.Model):
    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role)
    # Whether an earlier role showed them the taxonomy, after which they can't be a blind annotator.
    could_read = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_role_in_a_project")]


class Invitation(models.Model):
    """A link that works once: into a project or, with no project, to create the first account."""

    token_digest = models.CharField(max_length=64, unique=True)
    project = models.ForeignKey(Project, null=True, on_delete=models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=20, choices=Role, blank=True)
    inviter = models.ForeignKey(User, null=True, on_delete=models.CASCADE, related_name="+")
    expires = models.DateTimeField()
