import rdflib
from playwright.sync_api import expect
from rdflib.namespace import RDFS, SKOS

from tests import animals
from tests.browser.steps import PASSWORD, create_project, find, give_animal_terms, go, open_sample, press, saved
from tests.curation.formats.test_writing import pairs
from tests.files import zipped


def download(page, extension, syntax):
    with page.expect_download() as waiting:
        press(page, f"Download .{extension}")
    return rdflib.Graph().parse(waiting.value.path(), format=syntax)


def test_from_the_first_account_to_both_exports(page):
    create_project(page, "Animals")
    archive = zipped({"animals.txt": animals.TEXT, "blank.txt": ""})
    page.get_by_label("Choose files").set_input_files(
        {"name": "a.zip", "mimeType": "application/zip", "buffer": archive}
    )
    expect(page.get_by_text("blank.txt is empty")).to_be_visible()
    give_animal_terms(page)
    press(page, "Learn the taxonomy")
    press(page, "Review edges")
    expect(page.locator("#graph canvas").first).to_be_visible()

    find(page, "ferret")
    expect(page.locator("blockquote mark")).to_have_text(["ferret", "mustelid"])
    expect(page.locator("#tree [aria-current]")).to_have_text("ferret")
    page.keyboard.press("a")
    saved(page, "accepted “ferret” under “mustelid”")

    find(page, "moth")
    press(page, "Reject")
    saved(page, "rejected “moth”")

    find(page, "bat")
    page.keyboard.press("m")
    page.keyboard.type("mamm")
    page.keyboard.press("Enter")
    saved(page, "moved “bat” from “bird” to “mammal”")

    find(page, "wombat")
    page.locator(".card .options").get_by_role("button", name="mammal").click()
    saved(page, "placed “wombat” under “mammal”")

    find(page, "mammal")
    page.keyboard.press("m")
    page.keyboard.type("ferret")
    page.keyboard.press("Enter")
    expect(page.locator(".card [role=alert]")).to_contain_text("mammal → ferret → mustelid → mammal")
    press(page, "Set that aside")
    saved(page, "moved “mammal”")
    page.keyboard.press("u")
    saved(page, "undid: moved “mammal”")
    page.keyboard.press("s")
    expect(page.locator(".claim .term")).not_to_have_text("mammal")

    go(page, "Export")
    expect(page.get_by_text("5 concepts and 3 edges")).to_be_visible()
    accepted = {("ferret", "mustelid"), ("bat", "mammal"), ("wombat", "mammal")}
    assert pairs(download(page, "ttl", "turtle"), SKOS.broader, SKOS.prefLabel) == accepted
    page.get_by_label("Everything not rejected").check()
    rejected = {("moth", "insect"), ("bat", "bird")}
    everything = pairs(download(page, "owl", "xml"), RDFS.subClassOf, RDFS.label)
    # The ranker may also guess that an insect is an animal, which no sentence says.
    assert everything - {("insect", "animal")} == animals.EDGES - rejected | accepted


def test_a_decision_whose_answer_was_lost_is_shown_as_unsaved_and_counts_once(page):
    open_sample(page)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/decide/", lose_the_answer, times=1)
    page.keyboard.press("a")
    expect(page.locator("#trouble")).to_contain_text("Not saved")
    press(page, "Try again")
    saved(page, "accepted")
    expect(page.locator(".card header")).to_contain_text("1 of")


def test_a_decision_made_after_the_login_expired_is_saved_after_signing_in_again(page):
    open_sample(page)
    page.context.clear_cookies(name="taxoapp_session")
    page.keyboard.press("a")
    expect(page.locator("#trouble")).to_contain_text("Not saved. You are signed out")
    with page.context.expect_page() as opened:
        press(page, "Sign in")
    opened.value.get_by_label("Username").fill("owner")
    opened.value.get_by_label("Password").fill(PASSWORD)
    press(opened.value, "Sign in")
    expect(opened.value.get_by_text("Musical instruments")).to_be_visible()
    press(page, "Try again")
    saved(page, "accepted")
    expect(page.locator(".card header")).to_contain_text("1 of")


def test_back_shows_whole_pages(page):
    open_sample(page)
    find(page, "piano")
    go(page, "Export")
    for _ in range(2):
        page.go_back()
        expect(page.get_by_role("navigation", name="Project")).to_be_visible()
