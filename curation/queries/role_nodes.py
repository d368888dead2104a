"""The documents and the hierarchy that an analysis of term roles starts from."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from curation.models import LIVE, Label, Project, RoleAnalysis, Sense, SkippedFile
from curation.models.roles import Reach
from curation.queries.layers import Layer
from pipeline.corpus.documents import Document, Skipped, in_run_order
from pipeline.corpus.readers.failures import naming
from pipeline.errors import UserError
from pipeline.roles.categories import Categories, Filing, by_folder, by_table, counted
from pipeline.roles.filenames import DUPLICATE
from pipeline.roles.nodes import Node
from pipeline.terms.keys import term_key

# A node's id is this and the concept's, or else its category's path, which never begins so.
CONCEPT = ">"


def nodes_of(analysis: RoleAnalysis, filings: Sequence[Filing]) -> Categories:
    project = analysis.project
    rows = project.documents.filter(withdrawn=False, is_reference=False).values_list("name", "text", "is_glossary")
    documents = in_run_order(Document(*each) for each in rows)
    if not documents:
        raise UserError("All the documents have been withdrawn.")
    concepts = _concepts(Layer(project, analysis.relation)) if analysis.in_taxonomy else []
    if analysis.reach == Reach.MENTION:
        return Categories(documents, concepts, [])
    if analysis.reach == Reach.TABLE:
        with naming(analysis.table_name):
            found = by_table(documents, _copies(project), filings)
    else:
        found = by_folder(documents, _copies(project))
    return _filed_under(concepts, found) if analysis.in_taxonomy else found


def _copies(project: Project) -> list[Skipped]:
    copies = SkippedFile.objects.filter(upload__project=project, cause__startswith=DUPLICATE).order_by("pk")
    return [Skipped(*each) for each in copies.values_list("name", "cause")]


def _concepts(layer: Layer) -> list[Node]:
    """Those that have a place in the hierarchy. The unplaced are nobody's siblings."""
    placed = layer.concepts.filter(visible=True).exclude(top=False, above=0, below=0).order_by("folded", "pk")
    labels = dict(placed.values_list("pk", "label"))
    if not labels:
        raise UserError(f"The {layer.relation} hierarchy is empty.")
    places = {pk: place for place, pk in enumerate(labels)}
    parents, terms = defaultdict[int, list[int]](list), defaultdict[int, set[str]](set)
    for child, parent in layer.edges.filter(state__in=LIVE).values_list("child", "parent"):
        parents[child] += [places[parent]] if parent in places else []
    for concept, key in Sense.objects.filter(term__project=layer.project).values_list("concept", "term__key"):
        terms[concept].add(key)
    others = Label.objects.filter(concept__project=layer.project, language=layer.project.language)
    for concept, text in (*labels.items(), *others.values_list("concept", "text")):
        terms[concept].add(term_key(text))
    return [Node(f"{CONCEPT}{pk}", label, parents[pk], terms=terms[pk] - {""}) for pk, label in labels.items()]


def _filed_under(concepts: Sequence[Node], found: Categories) -> Categories:
    """Each category's documents go to the concept that has its name, and mentions count for nothing."""
    filed = defaultdict[str, set[int]](set)
    for category in found.nodes:
        filed[term_key(category.label)].update(category.documents)
    nodes = [
        replace(each, documents=set().union(*(filed.get(key, ()) for key in each.terms)), terms=()) for each in concepts
    ]
    if not any(each.documents for each in nodes):
        raise UserError("No category has the name of a concept in the hierarchy.")
    known = {key for each in concepts for key in each.terms}
    unknown = [each.id for each in found.nodes if each.documents and term_key(each.label) not in known]
    warnings = [counted("Categories left out for naming no concept in the hierarchy", unknown)] if unknown else []
    return Categories(found.documents, nodes, found.warnings + warnings)
