from curation.actions import imports, taxonomy
from curation.actions.runs import execute_run, start_run
from curation.actions.sampling import Design, create_study
from curation.models import LIVE, RunKind
from curation.permissions import OPERATOR
from curation.queries import cards
from curation.queries.layers import Layer
from curation.queries.queues import tally
from pipeline.corpus.readers.archives import File
from pipeline.proposal import Method, Settings


def run_now(project, kind=RunKind.TAXONOMY, **options):
    """With OntoLearn, whose result follows from the sentences alone and does not shift when the ranker is refitted."""
    run = start_run(project, kind, Settings(Method.ONTOLEARN), actor=OPERATOR)
    execute_run(run, **options)
    run.refresh_from_db()
    project.refresh_from_db()
    return run


def concept(project, label):
    return project.concepts.get(label=label)


def edge(project, child, parent):
    return project.edges.get(child__label=child, parent__label=parent)


def live(project):
    return set(project.edges.filter(state__in=LIVE).values_list("child__label", "parent__label"))


def decide(action, project, child, parent, actor, **options):
    found = edge(project, child, parent)
    return action(found, version=found.version, actor=actor, **options)


def move(project, child, parent, new_parent, actor, **options):
    found = edge(project, child, parent)
    return taxonomy.reattach(found, concept(project, new_parent), version=found.version, actor=actor, **options)


def start_study(project, annotators, **design):
    design = {"runs": [project.run], "size": 100, "judges_per_item": len(annotators), "seed": 1} | design
    study = create_study(project, Design("A study", annotators=annotators, **design), actor=OPERATOR)
    study.refresh_from_db()
    return study


def card(project, shown, shown_edge=None):
    project.refresh_from_db()
    return cards.card(Layer(project), tally(Layer(project)), shown, shown_edge)


def edit(action, project, label, *arguments, **options):
    found = concept(project, label)
    return action(found, *arguments, version=found.version, **options)


def seen(edges):
    return {each.pk: each.version for each in edges}


def import_now(project, name, text, actor, as_reference=False, **choices):
    imported = imports.receive_vocabulary(project, File(name, text.encode()), actor=actor, as_reference=as_reference)
    imports.make_preview(imported)
    imports.confirm_import(imported, actor=actor, **choices)
    imported.refresh_from_db()
    imports.take_in(imported)
    imported.refresh_from_db()
    project.refresh_from_db()
    return imported
