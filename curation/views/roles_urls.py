from django.urls import path

from curation.views import roles, roles_findings, roles_jobs

urlpatterns = [
    path("", roles.node, name="roles"),
    path("search/", roles.search, name="roles-search"),
    path("features/", roles.features, name="roles-features"),
    path("strike/", roles.strike, name="roles-strike"),
    path("transitions/", roles_findings.transitions, name="roles-transitions"),
    path("alike/", roles_findings.alike, name="roles-alike"),
    path("new/", roles_jobs.new, name="new-roles"),
    path("progress/", roles_jobs.progress, name="roles-progress"),
    path("<int:number>/cancel/", roles_jobs.cancel, name="cancel-roles"),
]
