from django.urls import URLPattern, URLResolver, include, path, re_path, register_converter
from django.urls.converters import IntConverter
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from curation.api import (
    concepts,
    corpus,
    edges,
    errors,
    exports,
    history,
    imports,
    judging,
    projects,
    releases,
    reports,
    runs,
    studies,
    terms,
)


class _Id(IntConverter):
    """No longer than a database's integers."""

    regex = "[0-9]{1,18}"


register_converter(_Id, "id")
app_name = "api"

in_project: list[URLPattern | URLResolver] = [
    path("", projects.OneProject.as_view(), name="project"),
    path("documents/", corpus.Documents.as_view(), name="documents"),
    path("documents/<id:document_id>/", corpus.OneDocument.as_view(), name="document"),
    path("uploads/", corpus.Uploads.as_view(), name="uploads"),
    path("uploads/<id:upload_id>/", corpus.OneUpload.as_view(), name="upload"),
    path("uploads/<id:upload_id>/skipped/", corpus.SkippedFiles.as_view(), name="skipped"),
    path("terms/", terms.Terms.as_view(), name="terms"),
    path("terms/<id:term_id>/", terms.OneTerm.as_view(), name="term"),
    path("roots/", terms.Roots.as_view(), name="roots"),
    path("runs/", runs.Runs.as_view(), name="runs"),
    path("runs/<id:number>/", runs.OneRun.as_view(), name="run"),
    path("runs/<id:number>/cancel/", runs.Cancellation.as_view(), name="cancel-run"),
    path("concepts/", concepts.Concepts.as_view(), name="concepts"),
    path("concepts/<id:concept_id>/", concepts.OneConcept.as_view(), name="concept"),
    path("edges/", edges.Edges.as_view(), name="edges"),
    path("edges/<id:edge_id>/", edges.OneEdge.as_view(), name="edge"),
    path("decisions/", history.Decisions.as_view(), name="decisions"),
    path("studies/", studies.Studies.as_view(), name="studies"),
    path("studies/<id:study_id>/phase/", studies.NextPhase.as_view(), name="phase"),
    path("studies/<id:study_id>/judgments/", reports.Judgments.as_view(), name="judgments"),
    path("studies/<id:study_id>/results/", reports.Results.as_view(), name="results"),
    path("assignments/", judging.Assignments.as_view(), name="assignments"),
    path("studies/<id:study_id>/cards/", judging.Cards.as_view(), name="cards"),
    path("studies/<id:study_id>/cards/<id:position>/", judging.OneCard.as_view(), name="card"),
    path("export/", exports.Export.as_view(), name="export"),
    path("imports/", imports.Imports.as_view(), name="imports"),
    path("imports/<id:import_id>/", imports.OneImport.as_view(), name="import"),
    path("imports/<id:import_id>/confirm/", imports.Confirmation.as_view(), name="confirm-import"),
    path("releases/", releases.Releases.as_view(), name="releases"),
    path("releases/<id:release_id>/", releases.OneRelease.as_view(), name="release"),
    path("releases/<id:release_id>/export/", exports.ReleaseExport.as_view(), name="release-export"),
    path("roles/", include("curation.api.roles")),
    path("pivots/", include("curation.api.entailment")),
    path("web/", include("curation.api.web")),
]

urlpatterns = [
    path(
        "",
        SpectacularSwaggerSplitView.as_view(url_name="api:schema", title="API · Taxoapp", template_name="api.html"),
        name="docs",
    ),
    path("schema/", SpectacularJSONAPIView.as_view(), name="schema"),
    path("projects/", projects.Projects.as_view(), name="projects"),
    path("projects/<id:project_id>/", include(in_project)),
    re_path("", errors.not_found, name="not-found"),
]
