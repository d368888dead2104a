"""A node's rhombus, its lists of terms, and one term's path upwards."""

from typing import Any

import numpy as np
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from curation.actions.terms import set_struck_by_name
from curation.formats import rhombus
from curation.formats.roles import MEDIA_TYPES, role_table
from curation.formats.vocabulary import slug
from curation.models import Project
from curation.permissions import Permission
from curation.queries import role_lists
from curation.queries.layers import Layer
from curation.views.access import Request, in_project, number, words
from curation.views.downloads import attachment
from curation.views.roles_pages import Page, analysed
from pipeline.roles.contrasts import FEWEST_DOCUMENTS, Contrast
from pipeline.roles.occurrences import Kind
from pipeline.roles.regions import Region
from pipeline.terms.keys import term_key

_LISTED = 12
_MOST_LINKS, _MOST_MATCHES = 30, 8


@analysed
def node(request: Request, page: Page) -> HttpResponse:
    wanted = words(request.GET, "term").strip()
    context = page.context() | {"fewest": FEWEST_DOCUMENTS, "wanted": wanted}
    if "concept" in request.GET:
        context["absent"] = concept = get_object_or_404(page.project.concepts, pk=number(request.GET, "concept"))
        shown = page.result.node_of(concept)
    else:
        shown = (
            page.result.hierarchy.ids.find(name) if (name := request.GET.get("node")) else page.result.findings.opening
        )
    if shown is None:
        return render(request, "roles/absent.html", context)
    contrast = page.result.contrast(shown)
    context |= _surroundings(page, shown) | _journey(page, shown, wanted)
    context["sides"] = contrast.sides if contrast else page.result.roles.sides(shown)
    if contrast:
        context |= _terms(page, contrast, role_lists.MOST_LISTED if "more" in request.GET else _LISTED)
    return render(request, "roles/node.html#view" if request.htmx else "roles/node.html", context)


@analysed
def search(request: Request, page: Page) -> HttpResponse:
    text, nodes = words(request.GET, "q").strip(), page.result.hierarchy
    key = term_key(text)
    found = nodes.largest_first(nodes.keys.containing(key)).tolist() if key else []
    if key and (exact := nodes.keys.find(key)) is not None:
        found = list(dict.fromkeys([exact, *found[:_MOST_MATCHES]]))
    matches = [page.link(each) for each in found[:_MOST_MATCHES]]
    return render(request, "roles/matches.html", {"text": text, "matches": matches, "units": page.result.units})


@analysed
def features(request: Request, page: Page) -> HttpResponse:
    """Of one node, or of all."""
    extension, name = request.GET.get("format", "csv"), request.GET.get("node")
    if extension not in MEDIA_TYPES:
        raise BadRequest("unknown format")
    data = role_table(page.result.roles, page.result.contrasts(name), page.radius, extension, selected=True)
    subject = page.result.hierarchy.labels[page.result.node_with_id(name)] if name else page.project.title
    return attachment(f"{slug(f'{subject} features')}.{extension}", data, MEDIA_TYPES[extension])


@require_POST
@in_project(Permission.EDIT)
def strike(request: Request, project: Project) -> HttpResponse:
    label, struck = request.POST.get("term", ""), request.POST.get("struck") == "1"
    set_struck_by_name(project, label, struck, actor=request.user)
    place = number(request.POST, "place", 0)
    return render(request, "roles/lists.html#strike", {"label": label, "struck": struck, "place": place})


def _surroundings(page: Page, shown: int) -> dict[str, Any]:
    nodes = page.result.hierarchy

    def listed(group: np.ndarray) -> dict[str, Any]:
        first = nodes.largest_first(group)[:_MOST_LINKS].tolist()
        first += [shown] if shown in group and shown not in first else []
        return {"links": [page.link(each, shown) for each in first], "more": len(group) - len(first)}

    concept = page.result.concept_of(page.project, shown)
    return {
        "node": {"id": nodes.ids[shown], "label": nodes.labels[shown], "url": page.url(shown), "concept": concept},
        # As the verbs take it: a concept's id, or the label of one to add.
        "target": concept.pk if concept else "" if page.analysis.in_taxonomy else f"+{nodes.labels[shown]}",
        "ancestors": [page.link(each) for each in nodes.lineage(shown)[:0:-1]],
        "family": listed(nodes.family(shown)),
        "children": listed(nodes.below([shown])),
        "twins": [
            page.link(pair.first + pair.second - shown)
            for pair in page.result.findings.alike
            if shown in (pair.first, pair.second)
        ],
    }


def _journey(page: Page, shown: int, wanted: str) -> dict[str, Any]:
    if not wanted or (term := page.result.term_named(wanted)) is None:
        return {}
    steps = page.result.roles.journey(term, shown, page.radius)
    return {
        "term": page.result.roles.occurrences.labels[term],
        "steps": [(step, page.result.hierarchy.labels[step.node], page.url(step.node, term=wanted)) for step in steps],
        "trail": rhombus.trail(
            [(place, step.point) for place, step in enumerate(steps, start=1) if step.point], page.zoom
        ),
    }


def _terms(page: Page, contrast: Contrast, most: int) -> dict[str, Any]:
    layer, radius = Layer(page.project, page.analysis.relation), page.radius
    wanted = (contrast.kinds == Kind.NOUN) | page.all_words
    points = contrast.points(rhombus.visible_places(contrast, wanted, page.zoom), radius)
    marking, common = role_lists.marking_places(contrast, wanted), role_lists.stopword_places(contrast, wanted, radius)
    counts = np.bincount(contrast.regions(radius)[wanted], minlength=len(Region))
    return {
        "plot": {
            "dots": rhombus.dots(points, page.zoom),
            "labels": rhombus.labels(points, page.zoom),
            "circle": radius * rhombus.SCALE,
        },
        "legend": list(zip(Region, counts.tolist(), strict=True)),
        "markings": role_lists.markings(layer, page.result, contrast, marking[:most], radius),
        "stopwords": role_lists.stopwords(layer, page.result, contrast, common[:most], radius),
        "sibling_markers": contrast.points(role_lists.sibling_places(contrast, wanted, radius)[:most], radius),
        "is_long": most > _LISTED,
        "has_more": most == _LISTED and max(len(marking), len(common)) > most,
    }
