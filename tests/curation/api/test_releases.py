from django.core.files.uploadedfile import SimpleUploadedFile

from curation.formats.registry import FORMATS
from tests import animals
from tests.curation.api.shortcuts import FISH
from tests.curation.shortcuts import edge, live


def send(api, name, data):
    return api.post("imports/", "multipart", file=SimpleUploadedFile(name, data))


def test_an_import_is_previewed_confirmed_once_and_undone(api, project):
    address = f"imports/{send(api, 'fish.tsv', FISH).json()['id']}/"
    shown = api.get(address).json()
    assert shown["awaits_confirmation"] and live(project) == animals.EDGES
    assert shown["preview"]["counts"]["Is-a edges"] == 2
    assert "trout" in shown["preview"]["remarks"][0]["examples"][0]
    assert [api.post(address + "confirm/").status_code for _ in range(2)] == [202, 400]
    assert {each["child_label"] for each in api.rows("edges/", origin="imported")} == {"trout", "fish"}
    api.decide("undo", decision=api.get(address).json()["decision"])
    assert live(project) == animals.EDGES


def test_a_file_that_can_not_be_read_says_why(api):
    assert send(api, "fish.exe", FISH).status_code == 400
    address = f"imports/{send(api, 'fish.ttl', b'no Turtle').json()['id']}/"
    shown = api.get(address).json()
    assert (shown["state"], shown["preview"], "fish.ttl" in shown["error"]) == ("failed", None, True)
    assert api.post(address + "confirm/").status_code == 400


def test_a_release_freezes_what_was_accepted(api, project):
    def decide(verb):
        found = edge(project, "ferret", "mustelid")
        api.decide(verb, edge=found.pk, version=found.version)

    assert api.post("releases/", name="1.0").status_code == 400
    decide("accept")
    release = api.post("releases/", name="1.0", notes="The first.").json()
    decide("reject")
    assert api.rows("releases/", name="1.0") == [release] == [api.get(f"releases/{release['id']}/").json()]
    address = f"releases/{release['id']}/export/"
    assert {api.get(address, format=extension).status_code for extension in FORMATS} == {200}
    assert "hunts rabbits" in api.get(address, format="owl").text
    bare = api.get(address, format="owl", quotations=False).text
    assert "ferret" in bare and "hunts rabbits" not in bare
