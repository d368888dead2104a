import pytest
from playwright.sync_api import expect

from tests.browser.steps import find, learn_animals, open_dialog, press, serious_faults

PROJECT_PAGES = [
    "", "settings/", "history/", "members/", "documents/", "documents/1/?evidence=1", "terms/", "terms/why/?q=snout",
    "runs/1/", "review/", "review/siblings/", "review/edges/", "review/duplicates/", "studies/", "studies/new/",
    "studies/comparison/?run=1&against=run-1", "export/",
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
