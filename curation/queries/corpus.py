from django.db.models import Count, QuerySet, Sum

from curation.models import Concept, Document, Project
from pipeline.corpus import documents as plain


def own_documents(project: Project) -> QuerySet[Document]:
    """Those that people added, withdrawn or not. The leads that runs looked up are left out."""
    return project.documents.exclude(page__is_looked_up=True)


def corpus_size(project: Project) -> dict[str, int | None]:
    """The `documents` that the next run would read, and their `words`."""
    return own_documents(project).filter(withdrawn=False).aggregate(documents=Count("pk"), words=Sum("words"))


def defined_from(document: Document) -> QuerySet[Concept]:
    """The concepts whose definition a person took from it. That was their decision, so withdrawing it changes none."""
    concepts = Concept.objects.filter(project=document.project_id, visible=True, notes__source=document.name)
    return concepts.distinct().order_by("folded", "pk")


def plain_document(row: Document) -> plain.Document:
    """Select the row with its `page`."""
    credit = plain.Credit(**row.page.credit) if hasattr(row, "page") else None
    return plain.Document(row.name, row.text, row.is_glossary, row.is_reference, credit)
