"""Writing and deleting many rows without holding up reviewers."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, models, transaction

# Few enough rows that writing them holds SQLite's one lock for well under 50 ms.
BATCH_ROWS = 500

T = TypeVar("T")
# Column names, with values as the database takes them.
Row = dict[str, Any]


def batches(items: Iterable[T], size: int = BATCH_ROWS) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def insert(model: type[models.Model], rows: list[Row], skip_present: bool = False) -> None:
    """Rows that all have the same columns in the same order. Several times as fast as `bulk_create`."""
    quote = connection.ops.quote_name
    columns, places = ", ".join(map(quote, rows[0])), ", ".join(["%s"] * len(rows[0]))
    conflicts = " ON CONFLICT DO NOTHING" if skip_present else ""
    table, values = f"{quote(model._meta.db_table)} ({columns})", [list(row.values()) for row in rows]
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql" and not skip_present:
            with connection.wrap_database_errors, cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in values:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {table} VALUES ({places}){conflicts}", values)


def refresh_statistics(*changed: type[models.Model]) -> None:
    """After writing many rows. PostgreSQL would notice only a minute later, and till then plan clicks for seconds."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {', '.join(model._meta.db_table for model in changed)}")


def insert_all(model: type[models.Model], rows: Iterable[Row]) -> None:
    """A batch at a time, leaving alone the rows that are there already."""
    for batch in batches(rows, 2 * BATCH_ROWS):
        insert(model, batch, skip_present=True)


def delete_in_batches(
    rows: models.QuerySet, size: int = BATCH_ROWS, within: Callable[[], AbstractContextManager] = nullcontext
) -> None:
    """The rows as they are now. `within` gives each batch a transaction of the caller's."""
    for batch in batches(list(rows.values_list("pk", flat=True)), size):
        with within():
            rows.model._base_manager.filter(pk__in=batch).delete()


def defaults(model: type[models.Model]) -> Row:
    """For `insert`, which knows nothing of a model's defaults."""
    fields = (
        each for each in model._meta.concrete_fields if not (each.primary_key or each.null or each.has_db_default())
    )
    return {each.attname: each.get_default() for each in fields}
