from django.urls import path

from curation.views import web

urlpatterns = [
    path("", web.web, name="web"),
    path("switch/", web.switch, name="switch-web"),
    path("cancel/", web.cancel, name="cancel-harvest"),
    path("runs/<int:number>/", web.pages, name="web-pages"),
]
