from playwright.sync_api import expect

from tests import facts
from tests.browser.steps import choose_file, confirm_import, create_project, go, press, preview_import, serious_faults


def test_a_verb_leads_to_templates_a_related_link_and_a_study(page):
    create_project(page, "Ills")
    home = page.url.partition("documents/")[0]
    choose_file(page, "Choose files", "facts.txt", facts.TEXT)
    expect(page.get_by_role("link", name="facts.txt")).to_be_visible()
    preview_import(page, "terms.tsv", "child\tparent\n" + "".join(f"{term}\tthing\n" for term in facts.TERMS))
    confirm_import(page)

    page.goto(f"{home}insights/relations/")
    press(page, "Suggest verbs")
    page.get_by_role("button", name="cause 6").click()
    expect(page.locator(".proposals > li")).to_have_count(2)
    expect(page.get_by_role("row", name="Anchor sets:")).to_contain_text("5")
    for key, said in (("r", "You rejected"), ("u", "You undid"), ("a", "You accepted")):
        page.keyboard.press(key)
        expect(page.get_by_role("status")).to_contain_text(said)
    faults = serious_faults(page)

    press(page, "Pairs of concepts")
    expect(page.locator(".current")).to_contain_text("2 sentences")
    page.keyboard.press("a")
    expect(page.get_by_role("status")).to_contain_text("You related")
    expect(page.get_by_role("link", name="Related 1")).to_be_visible()
    faults += serious_faults(page)

    go(page, "Studies")
    press(page, "Study the templates")
    page.get_by_label("Title").fill("Causes")
    page.get_by_label("owner (not blind)").check()
    press(page, "Draw the sample")
    report = page.url
    go(page, "Studies")
    press(page, "Start judging")
    page.get_by_role("button", name="No evaluation").click()
    expect(page.get_by_text("1 of 2 judged")).to_be_visible()
    page.keyboard.press("c")
    expect(page.get_by_text("All done")).to_be_visible()
    page.goto(report)
    expect(page.locator("#yield tbody tr").first.locator("td")).to_have_text(
        ["X cause Y", "2", "1.000", "0.500", "0.500"]
    )
    assert faults == []
