import io
import json
import zipfile
from collections import Counter
from xml.etree import ElementTree

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from curation.actions.corpus import add_pasted_text, set_withdrawn
from curation.actions.history import Conflict
from curation.actions.judging import judge
from curation.actions.projects import set_role
from curation.actions.studies import adjudicate, advance
from curation.actions.taxonomy import accept, attach, reject
from curation.actions.terms import add_terms
from curation.actions.undo import undo
from curation.actions.verdicts import apply_verdicts, plan
from curation.formats.results import Results
from curation.models import Answer, Judgment, Phase, Role, State, User
from curation.permissions import OPERATOR
from curation.queries.studies import current_judgments, study_report
from pipeline.errors import UserError
from tests import animals
from tests.curation.shortcuts import concept, decide, edge, live, run_now, start_study

# Each annotator's answer about a child, by its first letter, or "-" for none. All other edges are correct.
ANSWERS = {"bat": "iic", "moth": "ciu", "pig": "cc-"}
BY_LETTER = {answer[0]: answer for answer in Answer}


@pytest.fixture
def judges(project):
    users = [User.objects.create_user(f"judge{number}") for number in range(3)]
    for user in users:
        project.memberships.create(user=user, role=Role.ANNOTATOR)
    return users


def answer_all(study, answers=ANSWERS):
    for place, panelist in enumerate(study.panel.order_by("name")):
        for judgment in current_judgments(panelist):
            if answer := BY_LETTER.get(answers.get(judgment.item.child, "ccc")[place]):
                judge(judgment, answer, comment=f"says {panelist.name}", actor=panelist.user)
    advance(study, seen=study.phase, actor=OPERATOR)
    return study


@pytest.fixture
def study(project, judges):
    return answer_all(start_study(project, judges))


def sampled(study, **conditions):
    return set(study.items.filter(**conditions).values_list("child", "parent"))


def second_run(project, owner):
    set_withdrawn(project.documents.get(), True, actor=owner)
    add_pasted_text(project, "new", animals.TEXT.replace("bat is a bird", "bat is a mammal"), actor=owner)
    return run_now(project)


def test_the_seed_fixes_the_sample(project, judges):
    first, same, other = (sampled(start_study(project, judges, size=5, seed=seed)) for seed in (1, 1, 2))
    assert first == same != other
    assert len(first) == 5


def test_items_are_dealt_evenly_and_each_annotator_has_their_own_order(project, judges):
    shared = start_study(project, judges, judges_per_item=2)
    rows = Judgment.objects.filter(item__study=shared)
    assert set(Counter(rows.values_list("item", flat=True)).values()) == {2}
    assert set(Counter(rows.values_list("panelist", flat=True)).values()) == {8}
    panel = start_study(project, judges).panel.all()
    assert len({tuple(current_judgments(each).values_list("item", flat=True)) for each in panel}) == 3


def test_a_pair_that_two_runs_share_is_judged_once_and_counts_for_both(project, judges, owner):
    runs = [project.run, second_run(project, owner)]
    report = study_report(answer_all(start_study(project, judges, runs=runs), {}))
    assert (report.items, [source.by_majority.n for source in report.sources]) == (13, [12, 12])


def test_a_pilot_stays_out_of_the_figures(project, judges):
    study = start_study(project, judges, pilot_size=4)
    late = current_judgments(study.panel.get(user=judges[0])).first()
    answer_all(study, dict.fromkeys(animals.TERMS, "iii"))
    with pytest.raises(UserError, match="pilot is over"):
        judge(late, Answer.CORRECT, actor=judges[0])
    report = study_report(answer_all(study, {}))
    assert (report.items, report.answers, report.sources[0].by_majority.value) == (8, 24, 1)
    assert not sampled(study, is_pilot=True) & sampled(study, is_pilot=False)


def test_the_report_counts_unsure_tied_and_missing_answers(study):
    report = study_report(study)
    [source] = report.sources
    assert (report.answers, report.missing, report.unsure, report.undecided, report.disputed) == (35, 1, 1, 1, 2)
    assert (source.by_majority.value, source.without_undecided.value) == pytest.approx((10 / 12, 10 / 11))
    assert {name: each.n for name, each in source.breakdowns["Depth"].items()} == {"1": 3, "2": 5, "3": 4}
    assert sorted(each.value for each in source.breakdowns["Annotator"].values()) == pytest.approx(
        [10 / 12, 10 / 11, 11 / 12]
    )


def test_a_ruling_changes_the_adjudicated_precision_alone(study, owner):
    before = study_report(study)
    adjudicate(study.items.get(child="moth"), Answer.CORRECT, actor=owner)
    after = study_report(study)
    assert after.sources[0].adjudicated.value == pytest.approx(11 / 12)
    assert (after.agreement, after.sources[0].by_majority) == (before.agreement, before.sources[0].by_majority)


def test_nobody_answers_for_another_or_after_the_close(study, judges):
    judgment = study.panel.get(user=judges[0]).judgments.first()
    with pytest.raises(PermissionDenied):
        judge(judgment, Answer.UNSURE, actor=judges[1])
    with pytest.raises(UserError, match="study is over"):
        judge(judgment, Answer.UNSURE, actor=judges[0])


def test_whoever_could_see_the_taxonomy_is_not_blind(project, judges, owner, editor):
    set_role(project.memberships.get(user=editor), Role.ANNOTATOR, actor=owner)
    study = start_study(project, [*judges, owner, editor])
    set_role(project.memberships.get(user=judges[0]), Role.VIEWER, actor=owner)
    assert set(study.panel.filter(is_blind=False).values_list("name", flat=True)) == {"owner", "editor", "judge0"}


def test_verdicts_are_one_change_that_spares_peoples_decisions_and_can_be_undone(project, study, owner, editor):
    decide(reject, project, "otter", "mustelid", editor)
    decide(accept, project, "ferret", "mustelid", editor)
    before = set(project.edges.values_list("pk", "state"))
    steps = plan(study)
    assert (len(steps.accept), len(steps.reject), steps.already) == (8, 1, 1)
    assert {each.child.label for each, _ in steps.left} == {"otter", "moth"}
    apply_verdicts(study, previewed=steps.digest, actor=owner)
    assert live(project) == animals.EDGES - {("otter", "mustelid"), ("bat", "bird")}
    assert edge(project, "pig", "mammal").state == State.ACCEPTED
    undo(project, actor=owner)
    assert set(project.edges.values_list("pk", "state")) == before


def test_an_outdated_preview_is_not_applied(project, study, owner):
    digest = plan(study).digest
    decide(reject, project, "otter", "mustelid", owner)
    with pytest.raises(Conflict):
        apply_verdicts(study, previewed=digest, actor=owner)


def test_a_correct_edge_of_an_earlier_run_returns_unless_it_would_loop(project, judges, owner):
    study = answer_all(start_study(project, judges), {})
    set_withdrawn(project.documents.get(), True, actor=owner)
    add_pasted_text(project, "new", "The wombat is a mammal that digs.", actor=owner)
    run_now(project)
    attach(concept(project, "insect"), concept(project, "moth"), actor=owner)
    apply_verdicts(study, previewed=plan(study).digest, actor=owner)
    assert animals.EDGES - live(project) == {("moth", "insect")}


def downloads(client, study):
    response = client.get(reverse("study", args=[study.project_id, study.pk]), {"file": "all.zip"})
    with zipfile.ZipFile(io.BytesIO(response.content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_editing_and_learning_again_change_no_figure(client, project, study, owner, judges):
    client.force_login(owner)
    before = downloads(client, study)
    decide(reject, project, "otter", "mustelid", owner)
    apply_verdicts(study, previewed=plan(study).digest, actor=owner)
    add_terms(project, ["FERRETS"], actor=owner)
    set_role(project.memberships.get(user=judges[0]), Role.EDITOR, actor=owner)
    set_role(project.memberships.get(user=judges[1]), None, actor=owner)
    second_run(project, owner)
    assert downloads(client, study) == before


def test_downloads_are_anonymous_and_give_the_same_figures_by_command(client, study, owner, tmp_path):
    client.force_login(owner)
    files = downloads(client, study)
    assert not any(f"judge{n}" in text or "nan" in text.lower().split(",") for text in files.values() for n in range(3))
    assert "precision by majority was 83.3% (95% CI 55.2% to 95.3%, n = 12)" in files["methods.txt"]
    assert r"Run 1 & By majority & 12 & 0.833 & 0.552 & 0.953 \\" in files["precision.tex"]
    assert len(ElementTree.fromstring(files["pairwise-kappa.svg"]).findall("{*}rect")) == 6
    (tmp_path / "j.csv").write_text(files["judgments.csv"])
    output = io.StringIO()
    call_command("agreement", tmp_path / "j.csv", stdout=output)
    assert json.loads(output.getvalue())["fleiss_kappa"] == pytest.approx(
        study_report(study).agreement.fleiss_kappa.value
    )


def test_a_study_with_no_answers_has_reasons_in_place_of_figures(client, project, judges, owner):
    study = start_study(project, judges, strata="evidence")
    client.force_login(owner)
    assert "undefined (there is no judged edge to count)" in downloads(client, study)["methods.txt"]


def test_an_editor_sees_answers_only_once_the_study_is_closed(client, project, judges, editor):
    study = start_study(project, judges)
    client.force_login(editor)
    urls = [reverse(name, args=[project.pk, study.pk]) for name in ("study", "disagreements")]
    assert [client.get(url).status_code for url in urls] == [403, 403]
    assert answer_all(study).phase == Phase.CLOSED
    assert [client.get(url).status_code for url in urls] == [200, 200]


def test_users_text_stays_text_in_latex():
    assert (
        r"50\% of a\_b \textbackslash{}input\{x\}" in Results("T", ["h"], [[r"50% of a_b \input{x}"]]).latex().decode()
    )


def test_a_run_is_compared_with_an_uploaded_gold_and_with_another_run(client, project, owner):
    client.force_login(owner)
    rows = sorted(animals.EDGES - {("bat", "bird")} | {("bat", "mammal")})
    gold = SimpleUploadedFile("gold.csv", "\n".join(map(";".join, [("Child", "Parent"), *rows])).encode())
    page = client.post(reverse("upload-gold", args=[project.pk]), {"file": gold}, follow=True)
    assert dict(page.context["tables"]["scores"][1].rows)["Edge F1"] == pytest.approx(11 / 12)
    structure = {row[0]: row[1] for row in page.context["tables"]["structure"][1].rows}
    assert (structure["Coverage of the terms"], structure["Definitions"]) == (pytest.approx(14 / 15), 11)
    second_run(project, owner)
    query = {"run": 1, "against": "run-2", "file": "differences.csv"}
    differences = client.get(reverse("comparison", args=[project.pk]), query).text
    assert differences.splitlines()[1:] == ["bat,bird,learned", "bat,mammal,gold"]


def test_evaluate_prints_json_with_nulls_and_reasons(tmp_path):
    (tmp_path / "learned.tsv").write_text("child\tparent\notter\t\n")
    (tmp_path / "gold.tsv").write_text("child\tparent\notter\tmammal\n")
    output = io.StringIO()
    call_command("evaluate", tmp_path / "learned.tsv", tmp_path / "gold.tsv", stdout=output)
    result = json.loads(output.getvalue())
    assert (result["edge_f1"], result["edge_precision"], "edge_precision" in result["reasons"]) == (0, None, True)
