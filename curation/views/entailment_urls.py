from django.urls import path

from curation.views import entailment, entailment_decisions

urlpatterns = [
    path("", entailment.relations, name="relations"),
    path("start/", entailment.start, name="start-pivot"),
    path("<int:number>/", entailment.pivot, name="pivot"),
    path("<int:number>/cancel/", entailment.cancel, name="cancel-pivot"),
    path("<int:number>/pairs/", entailment.pairs, name="pivot-pairs"),
    path("<int:number>/sentences/", entailment.sentences, name="pivot-sentences"),
    path("<int:number>/decide/", entailment_decisions.on_template, name="decide-template"),
    path("<int:number>/pairs/decide/", entailment_decisions.on_pair, name="decide-pair"),
]
