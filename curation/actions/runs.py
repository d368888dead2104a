import hashlib
from dataclasses import asdict
from functools import partial
from importlib.metadata import version
from pathlib import Path

from django.conf import settings as site

from curation.actions.history import change_set
from curation.actions.jobs import perform, reporter
from curation.actions.lookups import look_up_for
from curation.actions.publishing import publish
from curation.actions.recording import record
from curation.actions.scheduling import NO_DOCUMENTS, STILL_READING, cancel, refuse_while_active
from curation.models import Project, Run, RunKind, State, Verb
from curation.permissions import Actor
from curation.queries.analyses import StoredAnalyses
from curation.queries.corpus import own_documents, plain_document
from curation.queries.layers import Layer
from curation.queries.web import is_on, wiki_host
from pipeline import embeddings
from pipeline.corpus.corpus import analyse_corpus, analyser_version
from pipeline.corpus.documents import in_run_order
from pipeline.errors import UserError
from pipeline.evidence import lattices
from pipeline.learning import find_terms, learn
from pipeline.metric import distance
from pipeline.progress import Progress, silent
from pipeline.proposal import Proposal, Settings, Terminology
from pipeline.ranking import ranker


def start_run(project: Project, kind: RunKind, settings: Settings, *, actor: Actor) -> Run:
    """Freeze what the run is to use. `execute_run` does the work."""
    with change_set(project, actor, Verb.RUN) as changes:
        if changes.project.language != "en":
            raise UserError("Taxoapp learns only English terms, and this project's main language is another.")
        refuse_while_active(project.runs, "A run is already under way. Wait for it, or cancel it.")
        refuse_while_active(project.uploads, STILL_READING)
        refuse_while_active(project.imports, STILL_READING)
        documents = list(own_documents(project).filter(withdrawn=False).values_list("pk", flat=True))
        if not documents:
            raise UserError(NO_DOCUMENTS)
        run = project.runs.create(
            number=project.runs.count() + 1,
            kind=kind,
            relation=settings.relation,
            actor_name=actor.username,
            wiki=wiki_host() if kind == RunKind.TAXONOMY and is_on(project) else "",
            settings=asdict(settings),
            terminology=_terminology(Layer(changes.project, settings.relation), kind),
            versions={
                "analyser": analyser_version(site.SPACY_MODEL),
                "spacy": version("spacy"),
                "lattices": _digest(lattices.SHIPPED),
                "ranker": _digest(ranker.shipped_file(settings.relation)),
                "metric": _digest(distance.shipped_file(settings.relation)),
                "embeddings": site.EMBEDDING_MODEL or embeddings.REPOSITORY,
            },
        )
        run.documents.add(*documents)
        changes.describe(f"started run {run.number}")
    return run


def cancel_run(run: Run, *, actor: Actor) -> None:
    with change_set(run.project, actor, Verb.RUN) as changes:
        cancel(Run.objects.filter(pk=run.pk), "That run has already ended.")
        changes.describe(f"cancelled run {run.number}")


def execute_run(run: Run, listener: Progress = silent) -> Proposal | None:
    """Learn, write the result unseen, and publish it. None if the run failed or was cancelled."""
    results = []

    def work(run: Run) -> None:
        progress = reporter(run, listener)
        rows = {row.digest: row for row in run.documents.select_related("page")}
        documents = in_run_order(map(plain_document, rows.values()))
        corpus = analyse_corpus(documents, site.SPACY_MODEL, StoredAnalyses(), progress)
        said = run.terminology
        terminology = Terminology(
            tuple(said["given"]), tuple(said["roots"]), frozenset(said["struck"]), said["only"], **said["decided"]
        )
        settings = Settings.from_plain(run.settings)
        if run.kind == RunKind.TAXONOMY:
            embed = partial(embeddings.embed, model=site.EMBEDDING_MODEL)
            proposal = learn(corpus, terminology, settings, progress, embed, partial(look_up_for, run))
        else:
            proposal = find_terms(corpus, terminology, settings, progress)
        record(run, proposal, [rows[each.digest] for each in documents], progress)
        publish(run)
        results.append(proposal)

    perform(run, work)
    return results[0] if results else None


def _terminology(layer: Layer, kind: RunKind) -> dict[str, object]:
    project = layer.project

    def column(name: str, **marks: bool) -> list[str]:
        return sorted(project.terms.filter(**marks).values_list(name, flat=True))

    given = column("label", given=True, struck=False)
    return {
        "given": given,
        "roots": column("label", is_root=True, struck=False),
        "struck": column("key", struck=True),
        "only": project.only_given_terms and bool(given) and kind == RunKind.TAXONOMY,
        "decided": _decided(layer),
    }


def _decided(layer: Layer) -> dict[str, object]:
    def pairs(state: State) -> list[tuple[str, str]]:
        rows = layer.edges.filter(state=state).values_list("child__terms__key", "parent__terms__key")
        return sorted({pair for pair in rows if all(pair) and pair[0] != pair[1]})

    accepted = pairs(State.ACCEPTED)
    settled = {key for pair in accepted for key in pair}
    terms = layer.project.terms.filter(concepts__visible=True, struck=False)
    rows = sorted(terms.values_list("key", "label", "concepts__curated"))
    return {
        "kept": {key: label for key, label, is_curated in rows if is_curated or key in settled},
        "accepted": accepted,
        # A term with two senses may be both in and out of a class.
        "rejected": sorted(set(pairs(State.REJECTED)) - set(accepted)),
    }


def _digest(weights: Path) -> str:
    return hashlib.sha256(weights.read_bytes()).hexdigest()[:12]
