"""Writing many rows without holding up reviewers."""

from collections.abc import Iterable, Iterator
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


def insert(model: type[models.Model], rows: list[Row]) -> None:
    """Rows that all have the same columns in the same order. Several times as fast as `bulk_create`."""
    quote = connection.ops.quote_name
    columns, places = ", ".join(map(quote, rows[0])), ", ".join(["%s"] * len(rows[0]))
    with transaction.atomic(), connection.cursor() as cursor:
        statement = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({places})"
        cursor.executemany(statement, [list(row.values()) for row in rows])
