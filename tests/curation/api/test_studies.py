from tests.curation.api.shortcuts import Caller, close

DESIGN = {
    "title": "A study",
    "runs": [1],
    "annotators": ["annotator", "editor"],
    "size": 4,
    "judges_per_item": 2,
    "seed": 1,
}


def test_an_annotator_gets_only_the_words_of_their_own_cards(api, project, study):
    annotator, cards = Caller(project, "annotator"), f"studies/{study.pk}/cards/"
    api.put(cards + "1/", is_pilot=False, answer="incorrect", comment="The owner's own.")
    assert annotator.rows("/api/projects/") == [{"id": project.pk, "title": "Animals", "role": "annotator"}]
    assert annotator.rows("assignments/") == [
        {"study": study.pk, "title": "A study", "kind": "edges", "guidelines": "", "phase": "open"}
    ]
    for card in annotator.rows(cards):
        assert set(card) == {"position", "is_pilot", "child", "parent", "quotation", "answer", "reason", "comment"}
        assert card["answer"] == card["comment"] == ""
    close(study)
    assert annotator.rows(cards) == []
    assert annotator.put(cards + "1/", is_pilot=False, answer="correct").status_code == 400


def test_a_study_runs_from_its_pilot_to_its_results(api, project):
    study = f"studies/{api.post('studies/', **DESIGN, pilot_size=2).json()['id']}/"
    annotator, editor, viewer = (Caller(project, name) for name in ("annotator", "editor", "viewer"))
    assert [card["is_pilot"] for card in annotator.rows(study + "cards/")] == [True, True]
    assert annotator.put(study + "cards/1/", is_pilot=False, answer="correct").status_code == 400
    assert viewer.get(study + "cards/").status_code == 404
    assert api.post(study + "phase/", seen="pilot").json()["phase"] == "open"
    assert api.post(study + "phase/", seen="pilot").status_code == 409
    for judge in (annotator, editor):
        for card in judge.rows(study + "cards/", answered=False):
            judge.put(f"{study}cards/{card['position']}/", is_pilot=False, answer="correct", comment="Mine.")
    for address in (study + "judgments/", study + "results/"):
        assert (editor.get(address).status_code, api.get(address).status_code) == (403, 200)
    api.post(study + "phase/", seen="open")
    judgments, results = viewer.rows(study + "judgments/"), viewer.get(study + "results/").json()
    assert sorted((each["item"], each["annotator"]) for each in judgments) == [
        (n, a) for n in (1, 2, 3, 4) for a in ("A1", "A2")
    ]
    assert "Mine." not in str(judgments)
    assert (results["sources"][0]["by_majority"]["value"], results["agreement"]["observed"]["value"]) == (1, 1)
    assert results["agreement"]["fleiss_kappa"]["value"] is None


def test_only_members_can_be_annotators(api):
    assert list(api.post("studies/", **DESIGN | {"annotators": ["nobody"]}).json()["invalid"]) == ["annotators"]
