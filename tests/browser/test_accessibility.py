import pytest
from playwright.sync_api import expect

from tests.browser.inputs import PETS
from tests.browser.steps import (
    confirm_import,
    create_account,
    create_project,
    find,
    learn_animals,
    open_dialog,
    press,
    preview_import,
    preview_workbook,
    publish,
    serious_faults,
)

PROJECT_PAGES = [
    "", "settings/", "history/", "members/", "documents/", "documents/1/?evidence=1", "terms/", "terms/why/?q=snout",
    "runs/1/", "review/", "review/siblings/", "review/edges/", "review/duplicates/", "studies/", "studies/new/",
    "studies/comparison/?run=1&against=run-1", "export/", "imports/", "quality/", "releases/", "releases/new/",
]  # fmt: skip
OTHER_PAGES = ["", "projects/new/", "password/", "people/", "reset/x/y/", "sign-in/", "nowhere/"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_no_page_or_dialog_has_a_serious_fault_or_is_wider_than_1280_pixels(page, scheme):
    page.emulate_media(color_scheme=scheme)
    learn_animals(page)
    project, faults = page.url.partition("review/")[0], []
    find(page, "mustelid")
    for key in "xenpijkch":
        open_dialog(page, key)
        faults += serious_faults(page)
        page.keyboard.press("Escape")
    for name in ("Split", "Deprecate", "Assign its branch"):
        page.locator(".others summary").click()
        press(page, name)
        expect(page.locator("#dialog-title")).to_be_visible()
        faults += serious_faults(page)
        page.keyboard.press("Escape")
    page.keyboard.press("?")
    faults += serious_faults(page)
    site = project.partition("projects/")[0]
    for address in [project + each for each in PROJECT_PAGES] + [site + each for each in OTHER_PAGES]:
        assert page.goto(address).ok or "nowhere" in address
        faults += serious_faults(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 1280, address
    assert faults == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_no_page_of_an_import_or_a_release_has_a_serious_fault_or_is_wider_than_1280_pixels(page, scheme):
    faults = []

    def check(text):
        expect(page.locator("main")).to_contain_text(text)
        faults.extend(serious_faults(page))
        assert page.evaluate("document.documentElement.scrollWidth") <= 1280, page.url

    page.emulate_media(color_scheme=scheme)
    create_project(page, "Pets")
    preview_import(page, "broken.ttl", "<a> <b>")
    check("Failed")
    preview_import(page, "pets.ttl", PETS)
    check("Preview only")
    confirm_import(page)
    check("Undo the import")
    press(page, "Quality checks")
    check("Redundant edges")
    publish(page, "1.0")
    header = "Concept,Broader,Verdict,New broader,New label,New definition,Comment,Key"
    preview_workbook(page, "answers.csv", f"{header}\ncarp,fish,,,,,,\ncat,cat,,,,,,\n")
    check("will be left out")
    press(page, "Apply 1 change")
    check("Vocabularies so far")
    publish(page, "1.0")
    check("cut off from the top")
    publish(page, "2.0")
    check("is published")
    press(page, "Differences from 1.0")
    check("Concepts added")
    assert faults == []


def test_the_navigation_keeps_to_one_line_beside_long_names(new_page, first_link):
    page = new_page()
    create_account(page, first_link, "margarethe.vanderbilt@physics.example.org")
    create_project(page, "Subject headings of the physical sciences")
    expect(page.get_by_role("link", name="Settings")).to_be_in_viewport(ratio=1)
    assert page.locator(".bar").bounding_box()["height"] < 60
