from django.db import migrations
from django.db.models import Count, F, OuterRef, Subquery, Value
from django.db.models.functions import Coalesce


def fill(apps, schema_editor):
    Candidate, ChangeSet, Concept, Edge, EdgeCount, Run = (
        apps.get_model("curation", name) for name in ("Candidate", "ChangeSet", "Concept", "Edge", "EdgeCount", "Run")
    )
    latest = Candidate.objects.filter(edge=OuterRef("pk"), run__state="finished").order_by("-run")
    Edge.objects.update(
        rank=F("position"),
        basis=Coalesce(Subquery(latest.values("basis")[:1]), Value("")),
        child_folded=Subquery(Concept.objects.filter(pk=OuterRef("child")).values("folded")),
    )
    for relation, column in (("is-a", "accepted_narrower_count"), ("part-of", "accepted_part_count")):
        accepted = Edge.objects.filter(parent=OuterRef("pk"), relation=relation, state="accepted").values("parent")
        Concept.objects.update(**{column: Coalesce(Subquery(accepted.annotate(n=Count("pk")).values("n")), 0)})
    counts = (
        Edge.objects.exclude(state="dormant").values("project_id", "relation", "state").annotate(number=Count("pk"))
    )
    EdgeCount.objects.bulk_create(EdgeCount(**each) for each in counts)

    ChangeSet.objects.update(concept=Subquery(Edge.objects.filter(pk=OuterRef("edge")).values("child")))
    ends = {pk: both for pk, *both in Edge.objects.filter(version__gt=0).values_list("pk", "child", "parent")}
    changed = ChangeSet.objects.filter(changes__model="curation.edge").values_list("pk", "changes__row")
    concerned = {(record, concept) for record, edge in changed for concept in ends.get(edge, ())}
    Concerned = ChangeSet.concepts.through
    Concerned.objects.bulk_create(Concerned(changeset_id=record, concept_id=concept) for record, concept in concerned)

    for run in Run.objects.filter(state="waiting"):
        run.terminology["decided"] = {}
        run.save()


class Migration(migrations.Migration):
    dependencies = [("curation", "0004_workbench")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
