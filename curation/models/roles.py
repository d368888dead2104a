from django.db import models

from curation.models.jobs import Job
from curation.models.projects import Project


class RoleAnalysis(Job):
    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="role_analyses")
