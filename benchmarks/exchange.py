"""Time import and export through the database, beside rdflib on the same Turtle.

python -m benchmarks.exchange [SIZE ...]
"""

import random
import sys
from functools import partial

from benchmarks.site import OWNER, seconds, signed_in  # isort: skip

import rdflib
from django.urls import reverse
from rdflib import RDF, SKOS, Literal, URIRef

from benchmarks.scorers import row
from curation.actions.imports import confirm_import, make_preview, receive_vocabulary, take_in
from curation.actions.projects import create_project
from curation.actions.releases import publish_release
from pipeline.corpus.readers.archives import File

BASE = "https://example.org/made-up/"


def rdflib_turtle(size: int) -> bytes:
    """A random tree with the statements that our SKOS has: labels, a definition, and each link in both directions."""
    chance, graph, scheme = random.Random(size), rdflib.Graph(), URIRef(BASE)
    graph.add((scheme, RDF.type, SKOS.ConceptScheme))
    for number in range(size):
        concept = URIRef(f"{BASE}c{number}")
        graph.add((concept, RDF.type, SKOS.Concept))
        graph.add((concept, SKOS.inScheme, scheme))
        graph.add((concept, SKOS.prefLabel, Literal(f"term {number}", "en")))
        graph.add((concept, SKOS.altLabel, Literal(f"synonym {number}", "en")))
        graph.add((concept, SKOS.definition, Literal(f"The concept that has the number {number}.", "en")))
        parent = URIRef(f"{BASE}c{chance.randrange(max(number // 4, 1))}") if number else scheme
        graph.add((concept, SKOS.broader if number else SKOS.topConceptOf, parent))
        graph.add((parent, SKOS.narrower if number else SKOS.hasTopConcept, concept))
    return graph.serialize(format="turtle", encoding="utf-8")


def measure(size: int) -> dict[str, float]:
    made: list[bytes] = []
    times = {"rdflib builds and writes": seconds(lambda: made.append(rdflib_turtle(size)))}
    times["rdflib parses"] = seconds(lambda: rdflib.Graph().parse(data=made[0], format="turtle"))
    project = create_project(f"{size} concepts", actor=OWNER)
    imported = receive_vocabulary(project, File("made-up.ttl", made[0]), actor=OWNER)
    times["import: the preview"] = seconds(partial(make_preview, imported))
    confirm_import(imported, actor=OWNER)
    imported.refresh_from_db()
    times["import: reading again, and into the database"] = seconds(partial(take_in, imported))
    assert project.edges.count() == size - 1
    client = signed_in()

    def get(route: str, **values: str) -> None:
        assert client.get(reverse(route, args=[project.pk]), values).status_code == 200, route

    for extension in ("ttl", "owl", "xlsx"):
        times[f"export: .{extension}"] = seconds(partial(get, "download", format=extension, scope="accepted"))
    times["the quality page"] = seconds(partial(get, "quality"))
    project.refresh_from_db()
    times["publishing a release"] = seconds(partial(publish_release, project, "1", actor=OWNER))
    return times


def main() -> None:
    sizes = [int(each) for each in sys.argv[1:]] or [1_000, 100_000]
    results = [measure(size) for size in sizes]
    row("Seconds", *(f"{size:,} concepts" for size in sizes))
    for name in results[0]:
        row(name, *(f"{times[name]:.2f}" for times in results))


if __name__ == "__main__":
    main()
