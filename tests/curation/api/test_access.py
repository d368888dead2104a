from curation.actions.projects import create_project
from curation.models import User
from tests.curation.api.shortcuts import Caller
from tests.curation.shortcuts import edge


def test_ids_from_another_project_lead_nowhere(project):
    stranger = User.objects.create_user("stranger")
    caller, foreign = Caller(create_project("Mine", actor=stranger), stranger), edge(project, "ferret", "mustelid")
    assert caller.decide("reject", edge=foreign.pk, version=foreign.version).status_code == 400
    assert caller.rows("edges/", child=foreign.child_id) == []
    assert [each["title"] for each in caller.rows("/api/projects/")] == ["Mine"]
