from django.contrib.auth.views import LogoutView
from django.urls import include, path

from curation.views import accounts, corpus, exports, members, navigation, projects, review, runs, terms

in_project = [
    path("", projects.overview, name="overview"),
    path("settings/", projects.settings, name="settings"),
    path("history/", projects.history, name="history"),
    path("members/", members.members, name="members"),
    path("members/<int:membership_id>/", members.change_role, name="change-role"),
    path("documents/", corpus.documents, name="documents"),
    path("documents/upload/", corpus.upload, name="upload"),
    path("documents/<int:document_id>/", corpus.document, name="document"),
    path("documents/<int:document_id>/withdraw/", corpus.withdraw, name="withdraw"),
    path("terms/", terms.terms, name="terms"),
    path("terms/add/", terms.add, name="add-terms"),
    path("terms/roots/", terms.roots, name="set-roots"),
    path("terms/source/", terms.source, name="term-source"),
    path("terms/<int:term_id>/strike/", terms.strike, name="strike"),
    path("runs/", runs.start, name="start-run"),
    path("runs/<int:number>/", runs.run, name="run"),
    path("runs/<int:number>/cancel/", runs.cancel, name="cancel-run"),
    path("review/", review.review, name="review"),
    path("review/decide/", review.decide, name="decide"),
    path("review/tree/", navigation.tree, name="tree"),
    path("review/graph/", navigation.graph, name="graph"),
    path("review/search/", navigation.search, name="search"),
    path("export/", exports.export, name="export"),
    path("export/download/", exports.download, name="download"),
]

urlpatterns = [
    path("", projects.projects, name="projects"),
    path("sign-in/", accounts.SignInView.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("password/", accounts.change_password, name="password"),
    path("join/<str:token>/", accounts.join, name="join"),
    path("projects/new/", projects.new, name="new-project"),
    path("projects/sample/", projects.sample, name="sample"),
    path("projects/<int:project_id>/", include(in_project)),
]
