from django.db import models

from curation.models.projects import User


class Token(models.Model):
    """Lets a script act as its user. Only the secret's digest is kept, so a copy of the database opens nothing."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)
    last_used = models.DateField(null=True)
