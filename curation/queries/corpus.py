from django.db.models import Count, Sum

from curation.models import Project


def corpus_size(project: Project) -> dict[str, int | None]:
    """The `documents` that the next run would read, and their `words`."""
    return project.documents.filter(withdrawn=False).aggregate(documents=Count("pk"), words=Sum("words"))
