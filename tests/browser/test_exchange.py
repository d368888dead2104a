import csv
import io
import json

import pytest
from playwright.sync_api import expect

from curation.formats.branch_workbook import HEADER
from pipeline.corpus.readers.tables import read_table
from tests.browser.inputs import PETS
from tests.browser.steps import (
    choose_file,
    confirm_import,
    create_project,
    find,
    go,
    open_dialog,
    press,
    preview_import,
    preview_workbook,
    publish,
    saved,
)


@pytest.fixture
def pets(page):
    create_project(page, "Pets")
    preview_import(page, "pets.ttl", PETS)
    confirm_import(page)


def row(page, text):
    return page.locator(".rows > li", has_text=text)


def section(page, title):
    return page.locator("section", has=page.get_by_role("heading", name=title))


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_bytes()


def release_file(page, name, title):
    go(page, "Releases")
    return downloaded(page, page.get_by_role("form", name=f"Release {name}").get_by_role("button", name=title))


def filled_in(workbook, answers):
    """As CSV. `answers` gives each concept's cells by their heading, and adds a row for a concept that has none."""
    table = read_table("sent.xlsx", workbook, {heading: [heading.lower()] for heading in HEADER})
    rows = {cells[0]: dict(zip(HEADER, cells, strict=True)) for cells in zip(*map(table.column, HEADER), strict=True)}
    for concept, cells in answers.items():
        rows.setdefault(concept, {"Concept": concept}).update(cells)
    writer = csv.DictWriter(text := io.StringIO(), HEADER)
    writer.writeheader()
    writer.writerows(rows.values())
    return text.getvalue()


def test_an_import_is_previewed_keeps_its_iris_and_can_be_undone(page):
    create_project(page, "Pets")
    preview_import(page, "pets.ttl", PETS)
    expect(row(page, "Is-a edges")).to_have_text("Is-a edges 5")
    expect(row(page, "Languages")).to_have_text("Languages de, en")
    expect(row(page, "no language")).to_contain_text("cat")
    preview = page.url
    go(page, "Export")
    expect(page.get_by_text("There is nothing to export")).to_be_visible()

    page.goto(preview)
    confirm_import(page)
    press(page, "Browse it")
    find(page, "gecko")
    open_dialog(page, "e")
    expect(page.locator("#dialog")).to_contain_text("https://example.org/pets/gecko")

    page.goto(preview)
    press(page, "Undo the import")
    expect(page.locator("h1")).to_contain_text("Undone")
    go(page, "Releases")
    press(page, "Publish a release")
    expect(page.get_by_text("nothing is yet")).to_be_visible()


def test_a_file_that_cannot_be_read_says_why_and_a_remote_context_can_be_supplied(page):
    create_project(page, "Pets")
    preview_import(page, "pets.exe", PETS)
    expect(page.locator(".errorlist")).to_contain_text("pets.exe is not a kind of vocabulary")
    preview_import(page, "pets.ttl", PETS[:-10])
    expect(page.locator("main").get_by_role("alert")).to_contain_text("pets.ttl is not valid Turtle")
    expect(page.get_by_role("button", name="Import it")).to_have_count(0)

    concept = {"@id": "https://example.org/pets/cat", "@type": "Concept", "prefLabel": "cat"}
    document = json.dumps({"@context": "https://pets.invalid/context", **concept})
    preview_import(page, "pets.jsonld", document)
    expect(page.locator("main").get_by_role("alert")).to_contain_text("https://pets.invalid/context")
    press(page, "Choose a file")
    context = json.dumps({"@context": {"@vocab": "http://www.w3.org/2004/02/skos/core#"}})
    choose_file(page, "Vocabulary file", "pets.jsonld", document)
    choose_file(page, "JSON-LD context", "context.jsonld", context)
    press(page, "Make a preview")
    expect(row(page, "Concepts").first).to_have_text("Concepts 1")


def test_a_reference_becomes_a_document_and_adds_no_concepts(page):
    create_project(page, "Pets")
    go(page, "Import")
    choose_file(page, "Vocabulary file", "pets.ttl", PETS)
    page.get_by_label("A reference").check()
    press(page, "Make a preview")
    press(page, "Add it as a reference")
    expect(page.get_by_text("counts from the next run")).to_be_visible()
    go(page, "Documents")
    expect(page.locator("main")).to_contain_text("pets.ttl")
    go(page, "Export")
    expect(page.get_by_text("There is nothing to export")).to_be_visible()


def test_a_branch_goes_out_as_a_workbook_and_comes_back_without_overwriting_a_later_change(page, pets):
    press(page, "Browse it")
    find(page, "mammal")
    page.locator(".others summary").click()
    workbook = downloaded(page, page.get_by_role("link", name="Download its branch"))
    expect(page.locator(".others .options")).to_be_hidden()
    find(page, "cat")
    page.keyboard.press("r")
    saved(page, "rejected “cat” under “mammal”")

    answers = {
        "cat": {"Verdict": "accept"},
        "dog": {"New label": "<b>hound</b>"},
        "gecko": {"New broader": "reptile"},
        "reptile": {"Broader": "animal"},
    }
    preview_workbook(page, "answers.csv", filled_in(workbook, answers))
    expect(page.locator("main .rows > li > :first-child")).to_have_text(
        [
            "Since it was sent, owner rejected “cat” under “mammal”.",
            "Rename “dog” to “<b>hound</b>”",
            "Move “gecko” from “mammal” to “reptile” (a new concept)",
            "Put “reptile” (a new concept) under “animal”",
        ]
    )
    press(page, "Apply 3 changes")
    expect(page.get_by_role("status")).to_contain_text("You took back answers.csv")
    go(page, "Review")
    find(page, "gecko")
    expect(page.locator(".claim .hypernym")).to_have_text("reptile")


def test_each_quality_finding_leads_to_its_fix(page, pets):
    press(page, "Quality checks")
    section(page, "Redundant edges").get_by_role("link", name="“dog” under “animal”").click()
    press(page, "Reject R")
    saved(page, "rejected “dog” under “animal”")
    page.go_back()

    section(page, "Orphans").get_by_role("link", name="cage").click()
    page.locator(".others summary").click()
    press(page, "Make it a top concept")
    saved(page, "cage")
    page.go_back()

    section(page, "without a definition").get_by_role("link", name="gecko").click()
    page.get_by_label("New definition or note").fill("It climbs walls.")
    press(page, "Add note")
    saved(page, "It climbs walls.")
    page.go_back()

    press(page, "Confirm that all are in “en”")
    expect(page.get_by_role("status")).to_contain_text("You confirmed the language")
    expect(page.locator(".findings")).to_have_count(0)
    expect(row(page, "Redundant edges")).to_contain_text("None")


def test_a_second_release_shows_its_differences_and_leaves_the_first_as_it_was(page, pets):
    publish(page, "1.0")
    first = release_file(page, "1.0", "SKOS, Turtle")
    assert b"gecko" in first
    press(page, "Compare")
    expect(page.get_by_text("are the same")).to_be_visible()

    go(page, "Review")
    find(page, "gecko")
    open_dialog(page, "e")
    page.get_by_label("Preferred label", exact=True).fill("lizard")
    press(page, "Rename")
    saved(page, "lizard")
    page.keyboard.press("Escape")
    publish(page, "1.0")
    expect(page.locator(".errorlist")).to_contain_text("There is a release named “1.0” already")
    press(page, "See what changed since 1.0")
    expect(section(page, "Concepts renamed")).to_contain_text("“gecko” is now “lizard”")

    publish(page, "2.0")
    press(page, "Differences from 1.0")
    expect(page.locator("h1")).to_have_text("From 1.0 to 2.0")
    text = downloaded(page, page.get_by_role("link", name="Download all as text")).decode()
    assert "Concepts renamed (1)\n- “gecko” is now “lizard”" in text
    assert b"lizard" in release_file(page, "2.0", "OWL")
    assert release_file(page, "1.0", "SKOS, Turtle") == first
