"""What an analysis of term roles found across all its nodes."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from curation.formats.transitions import arrows, states
from curation.views.access import Request
from curation.views.roles_pages import Page, analysed
from pipeline.roles.likeness import FEWEST_COMPARED


@analysed
def transitions(request: Request, page: Page) -> HttpResponse:
    found = page.result.findings.transitions_at(page.radius)
    terms, nodes = page.result.roles.occurrences.labels, page.result.hierarchy.labels
    total = sum(each.count for each in found)
    rows = [
        (each, [(terms[term], nodes[node], page.url(node, term=terms[term])) for term, node in each.examples])
        for each in found
    ]
    context = page.context() | {"rows": rows, "moves": total, "arrows": arrows(found), "states": states()}
    return render(request, "roles/transitions.html#view" if request.htmx else "roles/transitions.html", context)


@analysed
def alike(request: Request, page: Page) -> HttpResponse:
    pairs = Paginator(page.result.findings.alike, 25).get_page(request.GET.get("page"))
    nodes, rows = page.result.hierarchy, []
    for pair in pairs:
        both = pair.first, pair.second
        parents = sorted(set(nodes.above(pair.first)) & set(nodes.above(pair.second)))
        concepts = [page.result.concept_of(page.project, each) for each in both]
        rows.append((pair, map(page.link, both), nodes.labels[parents[0]] if parents else "", concepts))
    context = page.context() | {"page": pairs, "rows": rows, "fewest": FEWEST_COMPARED}
    return render(request, "roles/alike.html", context)
