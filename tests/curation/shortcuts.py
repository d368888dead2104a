from curation.actions import imports, taxonomy
from curation.actions.corpus import add_pasted_text
from curation.actions.descriptions import add_label, add_note
from curation.actions.judging import judge
from curation.actions.projects import create_project
from curation.actions.releases import publish_release
from curation.actions.runs import execute_run, start_run
from curation.actions.sampling import Design, create_study
from curation.actions.studies import advance
from curation.actions.team import comment
from curation.actions.terms import add_terms, set_roots
from curation.actions.undo import undo
from curation.models import LIVE, Answer, Role, RunKind, Strata, User
from curation.permissions import OPERATOR
from curation.queries import cards
from curation.queries.layers import Layer
from curation.queries.queues import tally
from pipeline.corpus.readers.archives import File
from pipeline.proposal import Method, Settings
from tests import animals


def animals_project(owner):
    """A project with the animals text, terms and root, and a member named after each role."""
    project = create_project("Animals", actor=owner)
    for role in (Role.EDITOR, Role.ANNOTATOR, Role.VIEWER):
        project.memberships.create(user=User.objects.create_user(role.value), role=role)
    add_pasted_text(project, "animals.txt", animals.TEXT, actor=owner)
    add_terms(project, animals.TERMS, only=True, actor=owner)
    set_roots(project, ["animal"], actor=owner)
    project.refresh_from_db()
    return project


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


def work_on_everything(project):
    """Decisions, edits, an undo, an import, a closed study and two releases, on the animals project."""
    owner, editor, annotator = (User.objects.get(username=name) for name in ("owner", "editor", "annotator"))
    study = start_study(project, [editor, annotator], strata=Strata.DEPTH)
    for panelist in study.panel.all():
        for judgment in panelist.judgments.all():
            is_wrong = judgment.item.child in ("bat", "moth" if panelist.user == editor else "")
            judge(judgment, Answer.INCORRECT if is_wrong else Answer.CORRECT, actor=panelist.user)
    advance(study, seen=study.phase, actor=owner)
    decide(taxonomy.accept, project, "otter", "mustelid", editor)
    move(project, "bat", "bird", "mammal", editor)
    publish_release(project, "1.0", actor=owner)
    import_now(project, "fish.tsv", "child\tparent\ntrout\tfish\nfish\tanimal\n", editor)
    add_note(concept(project, "otter"), "definition", "A “swimming” mustelid,\n<b>=1+1</b> 🦦", "en", actor=editor)
    comment(edge(project, "moth", "insect"), "Is this right?", actor=editor)
    publish_release(project, "2.0", "With fish", actor=owner)
    add_label(concept(project, "otter"), "alternative", "Fischotter", "de", actor=editor)
    undo(project, actor=editor)
    decide(taxonomy.reject, project, "moth", "insect", editor)
    project.refresh_from_db()
