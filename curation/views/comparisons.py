"""A run against a gold standard, or against another run."""

from dataclasses import astuple

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from curation.actions.studies import add_gold
from curation.formats.charts import cuts_chart
from curation.formats.results import Cell, Results, comparison_tables
from curation.models import Project, Run
from curation.permissions import Permission
from curation.queries.runs import finished_runs, run_hierarchy, structure
from curation.views.access import Request, in_project, number
from curation.views.downloads import one_or_all, result_files
from curation.views.forms import uploaded
from pipeline.errors import UserError
from pipeline.evaluation.comparison import Shape, compare
from pipeline.evaluation.hierarchy import Hierarchy

_DIFFERENCES_SHOWN = 200
_SHAPE_ROWS = ("Concepts with an edge", "Edges", "Roots", "Leaves", "Maximum depth", "Average depth of leaves")
_RUN_ROWS = (
    "Initial terms", "Coverage of the terms", "Nodes before pruning", "Node compression", "Edges before pruning",
    "Edge compression", "Definitions",
)  # fmt: skip
_STRUCTURE_NOTES = (
    "Coverage is the share of initial terms that have an edge. Compression is the share by which pruning and recovery "
    "shrank the harvested graph; it is negative when wording added more than pruning removed.",
    "A dash marks a figure that needs a run, or has nothing to be a share of.",
)


@in_project(Permission.READ)
def comparison(request: Request, project: Project) -> HttpResponse:
    """The page or, with `file`, one of its downloads. `against` is "gold-ID" or "run-NUMBER"."""
    run = get_object_or_404(finished_runs(project), number=number(request.GET, "run"))
    kind, _, which = request.GET.get("against", "").partition("-")
    chosen, other = number({"against": which}, "against"), None
    if kind == "run":
        other = get_object_or_404(finished_runs(project), number=chosen)
        name, gold = f"Run {other.number}", run_hierarchy(other)
    else:
        stored = get_object_or_404(project.golds, pk=chosen)
        name, gold = stored.name, Hierarchy.from_labels(stored.rows)
    result = compare(run_hierarchy(run), gold)
    rows = zip(_SHAPE_ROWS + _RUN_ROWS, _column(result.learned, run), _column(result.gold, other), strict=True)
    tables = comparison_tables(result)
    tables["structure"] = Results("Structure", ("Measure", f"Run {run.number}", name), list(rows), _STRUCTURE_NOTES)
    chart = cuts_chart(result.cuts)
    if wanted := request.GET.get("file"):
        return one_or_all(result_files(tables, {"cuts": chart}), wanted, f"run-{run.number}-comparison")
    sides = ((f"Run {run.number}", result.only_learned), (name, result.only_gold))
    context = {
        "run": run,
        "name": name,
        "tables": {key: (key, table) for key, table in tables.items()},
        "chart": chart,
        "sides": [(side, len(pairs), pairs[:_DIFFERENCES_SHOWN]) for side, pairs in sides],
    }
    return render(request, "studies/comparison.html", context)


@require_POST
@in_project(Permission.EDIT)
def upload_gold(request: Request, project: Project) -> HttpResponse:
    files = request.FILES.getlist("file")
    if not files:
        raise UserError("Choose a file first.")
    gold = add_gold(project, uploaded(files[0]), actor=request.user)
    if project.run is None:
        return redirect("studies", project.pk)
    return redirect(
        reverse("comparison", args=[project.pk], query={"run": project.run.number, "against": f"gold-{gold.pk}"})
    )


def _column(shape: Shape, run: Run | None) -> list[Cell]:
    if run is None:
        return [*astuple(shape), *[None] * len(_RUN_ROWS)]
    found = structure(run)

    def shrunk(after: int, before: int) -> float | None:
        return 1 - after / before if before else None

    return [
        *astuple(shape),
        found.initial_terms,
        found.placed_terms / found.initial_terms,
        found.noisy_nodes,
        shrunk(shape.concepts, found.noisy_nodes),
        found.noisy_edges,
        shrunk(shape.edges, found.noisy_edges),
        found.definitions,
    ]
