"""Deleting many rows without holding up reviewers."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from django.db.models import QuerySet

from curation.actions.bulk import BATCH_ROWS, batches


def delete_in_batches(
    rows: QuerySet, size: int = BATCH_ROWS, within: Callable[[], AbstractContextManager] = nullcontext
) -> None:
    """The rows as they are now. `within` gives each batch a transaction of the caller's."""
    for batch in batches(list(rows.values_list("pk", flat=True)), size):
        with within():
            rows.model._base_manager.filter(pk__in=batch).delete()
