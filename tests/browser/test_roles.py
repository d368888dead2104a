from pathlib import Path

from playwright.sync_api import expect

from tests import sports
from tests.browser.steps import choose_file, create_project, go, press, serious_faults


def test_an_expert_finds_the_roles_of_terms_and_puts_them_to_work(page):
    create_project(page, "Pastimes")
    files = [
        {"name": Path(name).name, "mimeType": "text/plain", "buffer": text.encode()}
        for name, text in sports.DOCUMENTS.items()
    ]
    page.get_by_label("Choose files").set_input_files(files)
    expect(page.get_by_role("link", name="Choose terms first")).to_be_visible()
    go(page, "Insights")
    choose_file(page, "File of categories", "topics.csv", sports.TABLE)
    faults = serious_faults(page)
    press(page, "Analyse the terms")
    page.get_by_label("Find a category").fill("tennis")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Sport › Tennis")

    page.locator('.dots [data-term="ball"]').click()
    expect(page.locator("#journey .role")).to_have_text(["stopword", "marker"])
    page.get_by_label("Neutral radius").fill("0.3")
    page.wait_for_url("**radius=0.3*")
    expect(page.locator("circle.undecided")).to_have_attribute("r", "63.0")
    page.get_by_label("Zoom").check()
    expect(page.locator('.dots [data-term="ball"]')).to_have_count(0)
    faults += serious_faults(page)

    press(page, "Strike out ball")
    expect(page.get_by_role("button", name="Restore ball")).to_be_visible()
    press(page, "Add tennis racket as a narrower concept")
    expect(page.locator("#markers tr", has_text="tennis racket")).to_contain_text("✓ narrower")
    expect(page.locator("#journey")).to_be_visible()
    press(page, "Add player as a synonym")
    expect(page.get_by_role("status")).to_contain_text("gave “Tennis” the synonym “player”")
    with page.expect_download() as download:
        page.locator("#features").click()
    assert "Sport > Tennis,racket,0.0,1.0,marker" in Path(download.value.path()).read_text()

    press(page, "Open its card")
    page.locator("#card").get_by_role("link", name="Roles").click()
    expect(page.locator("h1")).to_have_text("Sport › Tennis")
    press(page, "Transitions")
    expect(page.locator("tr", has_text="ball").first).to_contain_text("stopword marker 4", use_inner_text=True)
    assert faults + serious_faults(page) == []
