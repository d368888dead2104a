import re

import pytest
from playwright.sync_api import expect

from benchmarks.local_wiki import LICENCE, LICENCE_URL
from tests.browser.steps import create_project, find, go, press, serious_faults
from tests.wikis import real_wiki


@pytest.fixture(autouse=True)
def wiki(monkeypatch):
    """Set before the server starts, which inherits it."""
    monkeypatch.setenv("TAXOAPP_WIKI", real_wiki())


def test_a_newcomer_gets_from_a_category_to_a_taxonomy_whose_evidence_links_to_the_wiki(page):
    create_project(page, "Mustelids")
    press(page, "Take articles and definitions from the Web")
    expect(page.locator("h1")).to_contain_text("Off")
    expect(page.locator("main .notice")).to_contain_text(re.compile(f"leave this machine.*{real_wiki().split('/')[2]}"))
    faults = serious_faults(page)
    page.get_by_label("Category").fill("mustelids")
    page.get_by_label("Levels of subcategories").fill("0")
    press(page, "Turn on and fetch")

    press(page, "the pages that it took")
    expect(page.get_by_role("row", name="Localpedia: Mustelid")).to_contain_text("A mustelid is a mammal")
    faults += serious_faults(page)
    go(page, "Documents")
    expect(page.locator("#listing tbody a")).to_have_text([f"Localpedia: {e}" for e in ("Badger", "Otter", "Stoat")])

    go(page, "Review")
    find(page, "mustelid")
    expect(page.locator(".claim .hypernym")).to_have_text("mammal")
    expect(page.get_by_role("link", name=LICENCE)).to_have_attribute("href", LICENCE_URL)
    faults += serious_faults(page)
    with page.expect_popup() as opened:
        press(page, re.compile(r"revision \d+"))
    expect(opened.value.locator("#mw-content-text")).to_contain_text("A mustelid is a mammal with fur and claws.")
    assert faults == []
