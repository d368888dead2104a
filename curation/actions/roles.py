"""Analysing the roles of terms, in the background."""

import json
import uuid
import zlib
from collections.abc import Mapping, Sequence

from django.conf import settings
from django.db import transaction

from curation.actions.bulk import delete_in_batches
from curation.actions.history import change_set
from curation.actions.jobs import end, perform, reporter, while_running
from curation.actions.scheduling import STILL_READING, cancel, refuse_while_active
from curation.models import ACTIVE, JobState, Project, Reach, Relation, RoleAnalysis, RolePart, Verb
from curation.models.parts import in_parts
from curation.permissions import Actor, Permission, require
from curation.queries.analyses import StoredAnalyses
from curation.queries.layers import Layer
from curation.queries.role_nodes import nodes_of
from curation.queries.roles import FINDINGS
from pipeline.corpus.corpus import analyse_corpus
from pipeline.corpus.readers.archives import File
from pipeline.corpus.readers.characters import one_line
from pipeline.corpus.readers.failures import naming
from pipeline.errors import UserError
from pipeline.progress import Stage
from pipeline.roles.analysis import find_roles
from pipeline.roles.categories import read_categories
from pipeline.roles.contrasts import Roles
from pipeline.roles.findings import survey
from pipeline.roles.storage import LAYOUT, pack
from pipeline.roles.units import Unit


def start_analysis(
    project: Project,
    reach: str,
    *,
    actor: Actor,
    file: File | None = None,
    in_taxonomy: bool = False,
    relation: str = Relation.IS_A,
    unit: str = Unit.AUTOMATIC,
) -> RoleAnalysis:
    """With no `file`, a table is the one that was given last. `analyse_roles` does the work."""
    require(actor, project, Permission.EDIT)
    table_name, table = _table(project, file) if reach == Reach.TABLE else ("", b"")
    in_taxonomy = in_taxonomy or reach == Reach.MENTION
    with change_set(project, actor, Verb.RUN) as changes:
        refuse_while_active(project.role_analyses, "An analysis is already under way. Wait for it, or cancel it.")
        refuse_while_active(project.uploads, STILL_READING)
        if not project.documents.filter(withdrawn=False, is_reference=False).exists():
            raise UserError("There is nothing to analyse yet. Add documents first.")
        if in_taxonomy and not Layer(project, relation).concepts.filter(visible=True, below__gt=0).exists():
            raise UserError(f"There is no {relation} hierarchy yet. Learn or import one, or use your own categories.")
        analysis = project.role_analyses.create(
            number=project.role_analyses.count() + 1,
            actor_name=actor.username,
            reach=reach,
            in_taxonomy=in_taxonomy,
            relation=relation,
            unit=unit,
            table_name=table_name,
            table=table,
        )
        changes.describe("started an analysis of term roles")
    return analysis


def cancel_analysis(analysis: RoleAnalysis, *, actor: Actor) -> None:
    with change_set(analysis.project, actor, Verb.RUN) as changes:
        cancel(RoleAnalysis.objects.filter(pk=analysis.pk), "That analysis has already ended.")
        changes.describe("cancelled an analysis of term roles")


def analyse_roles(job: RoleAnalysis) -> None:
    perform(job, _analyse)
    ended = job.project.role_analyses.exclude(state__in=ACTIVE)
    # In one query, so that an analysis that finishes meanwhile is not taken for a stale one.
    kept = ended.filter(state=JobState.FINISHED).order_by("-number").values("result")[:1]
    delete_in_batches(RolePart.objects.filter(analysis__in=ended).exclude(result__in=kept), 1)


def _analyse(job: RoleAnalysis) -> None:
    report = reporter(job)
    latest_change = job.project.change_sets.order_by("pk").values_list("pk", flat=True).last()
    found = nodes_of(job, json.loads(zlib.decompress(job.table)) if job.table else [])
    corpus = analyse_corpus(found.documents, settings.SPACY_MODEL, StoredAnalyses(), report)
    report(Stage.TERMS, 0)
    conclude(job, find_roles(corpus, found.nodes, Unit(job.unit)), found.warnings, latest_change or 0)


def conclude(job: RoleAnalysis, roles: Roles, warnings: Sequence[str] = (), latest_change: int = 0) -> None:
    """Compare all siblings, write the result unseen, and show it."""
    report = reporter(job)
    findings = survey(roles, lambda done: report("Comparing siblings", done))
    report(Stage.SAVING, 0)
    result = _store(job, pack(roles) | {FINDINGS: findings.to_json()})
    # The result and the state change together, so that another attempt can't come between them.
    with transaction.atomic():
        while_running(job).update(result=result, layout=LAYOUT, warnings=warnings, latest_change=latest_change)
        end(while_running(job), JobState.FINISHED)


def _table(project: Project, file: File | None) -> tuple[str, bytes]:
    if file:
        with naming(name := one_line(file.name)[:500]):
            return name, zlib.compress(json.dumps(read_categories(file.name, file.data)).encode())
    earlier = project.role_analyses.filter(reach=Reach.TABLE).order_by("number").last()
    if earlier is None:
        raise UserError("Choose a table with the columns “document” and “category”.")
    return earlier.table_name, bytes(earlier.table)


def _store(job: RoleAnalysis, packed: Mapping[str, bytes]) -> uuid.UUID:
    result = uuid.uuid4()
    for name, data in packed.items():
        for part in in_parts(data):
            job.parts.create(result=result, name=name, data=part)
    return result
