"""Everything in the database, to an archive and back, whichever database and version wrote it."""

import zipfile
from pathlib import Path
from typing import Any

from django.apps import apps
from django.db import DataError, IntegrityError, connection, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from curation.actions.bulk import batches, insert, refresh_statistics
from curation.formats.backups import Manifest, Table, read_manifest, read_rows, write_manifest, write_rows
from curation.management.files import replacing
from curation.management.upgrading import schema_lock
from curation.queries.moments import one_moment
from pipeline.corpus.readers.failures import naming, reported_as_broken
from pipeline.errors import UserError

_APP = "curation"
# They speak of the running site, not of its data.
_PASSING = ("curation_pulse", "django_session", "django_tasks_database_dbtaskresult")
_CONVERTED = ("JSONField", "DateTimeField", "UUIDField")


def holds_data() -> bool:
    tables = {"curation_user", "curation_project"} & set(connection.introspection.table_names())
    return any(_value(f"SELECT COUNT(*) FROM {table}") for table in tables)


def back_up(path: Path) -> Manifest:
    """The data as of one moment, while people go on working. It migrates nothing, so it can precede an upgrade."""
    with one_moment(), replacing(path) as draft:
        loader = MigrationLoader(connection)
        migration = max(name for app, name in loader.applied_migrations if app == _APP)
        draft.touch(mode=0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            tables = {name: _write(archive, model) for name, model in _models_at(loader, migration).items()}
            manifest = Manifest(migration, f"{timezone.now():%Y-%m-%dT%H:%M:%SZ}", tables)
            write_manifest(archive, manifest)
    return manifest


def restore(path: Path) -> Manifest:
    """Replaces what the database holds, in one transaction: a restore that fails or is killed changes nothing."""
    with (
        naming(path),
        reported_as_broken(ValueError, LookupError, TypeError, IntegrityError, DataError),
        zipfile.ZipFile(path) as archive,
    ):
        manifest = read_manifest(archive)
        stored = _models_at(MigrationLoader(None), manifest.migration)
        with schema_lock(), connection.constraint_checks_disabled(), transaction.atomic():
            _clear()
            MigrationExecutor(connection).migrate([(_APP, manifest.migration)])
            _check_foreign_keys("DEFERRED")
            for name, table in manifest.tables.items():
                _read(archive, stored[name], table)
            connection.check_constraints()
            _check_foreign_keys("IMMEDIATE")
            _count_on(manifest)
            executor = MigrationExecutor(connection)
            executor.migrate(executor.loader.graph.leaf_nodes())
            # SQLite forgets the count of a table that a migration rebuilds.
            _count_on(manifest)
    refresh_statistics(*apps.get_app_config(_APP).get_models())
    return manifest


def _models_at(loader: MigrationLoader, migration: str) -> dict[str, type[models.Model]]:
    if (_APP, migration) not in loader.graph:
        raise UserError("needs a later version of Taxoapp than this one")
    found = loader.project_state((_APP, migration)).apps.get_app_config(_APP).get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in found if model._meta.db_table not in _PASSING}


def _write(archive: zipfile.ZipFile, model: type[models.Model]) -> Table:
    name, columns = model._meta.db_table, [field.attname for field in model._meta.concrete_fields]
    rows = model._base_manager.order_by("pk").values_list(*columns).iterator(chunk_size=_rows_at_once(model))
    if connection.vendor == "sqlite":
        last = "SELECT seq FROM sqlite_sequence WHERE name = %s"
    else:
        last = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))"
    is_counted = isinstance(model._meta.pk, models.AutoField)
    return Table(columns, write_rows(archive, name, rows), (is_counted and _value(last, name)) or 0)


def _read(archive: zipfile.ZipFile, model: type[models.Model], table: Table) -> None:
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields, database = [by_name[column] for column in table.columns], connections["default"]
    kinds = [field.get_internal_type() for field in fields]
    converted = [field for field, kind in zip(fields, kinds, strict=True) if kind in _CONVERTED]
    for batch in batches(read_rows(archive, model._meta.db_table, kinds), _rows_at_once(model)):
        rows = [dict(zip(table.columns, values, strict=True)) for values in batch]
        for row in rows:
            row.update({each.attname: each.get_db_prep_save(row[each.attname], database) for each in converted})
        insert(model, rows)
    if model._base_manager.count() != table.rows:
        raise UserError("is incomplete")


def _rows_at_once(model: type[models.Model]) -> int:
    is_heavy = any(each.name == "text" or isinstance(each, models.BinaryField) for each in model._meta.concrete_fields)
    return 50 if is_heavy else 2000


def _clear() -> None:
    cascade = "" if connection.vendor == "sqlite" else "CASCADE"
    for table in connection.introspection.table_names():
        if table.startswith(f"{_APP}_"):
            _execute(f"DROP TABLE {connection.ops.quote_name(table)} {cascade}")
        elif table in _PASSING:
            _execute(f"DELETE FROM {table}")
        elif table == "django_migrations":
            _execute("DELETE FROM django_migrations WHERE app = %s", _APP)


def _check_foreign_keys(when: str) -> None:
    """Migrations leave some of PostgreSQL's checks immediate, and can't alter a table that has some pending."""
    if connection.vendor == "postgresql":
        _execute(f"SET CONSTRAINTS ALL {when}")


def _count_on(manifest: Manifest) -> None:
    for name in connection.introspection.table_names():
        if (table := manifest.tables.get(name)) and table.last_id:
            _count_from(name, table.last_id)


def _count_from(table: str, last_id: int) -> None:
    last_id = max(last_id, _value(f"SELECT MAX(id) FROM {connection.ops.quote_name(table)}") or 0)
    if connection.vendor == "sqlite":
        _execute("DELETE FROM sqlite_sequence WHERE name = %s", table)
        _execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", table, last_id)
    else:
        _execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", table, last_id)


def _execute(statement: str, *values: Any) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)


def _value(query: str, *values: Any) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return (cursor.fetchone() or [None])[0]
