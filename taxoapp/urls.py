from django.urls import include, path

urlpatterns = [path("api/", include("curation.api.urls")), path("", include("curation.views.urls"))]
handler500 = "curation.views.failures.server_error"
