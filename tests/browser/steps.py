from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests import animals

PASSWORD = "a long passphrase"


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def go(page, section):
    page.get_by_role("navigation", name="Project").get_by_role("link", name=section).click()


def create_account(page, link, name):
    page.goto(link)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    press(page, "Create account")


def open_sample(page):
    press(page, "Try the sample project")
    press(page, "Review edges")
    expect(page.locator("#tree [aria-current]")).to_be_visible()


def find(page, label):
    expect(page.locator("#tree li").first).to_be_visible()
    page.keyboard.press("/")
    page.keyboard.type(label)
    page.keyboard.press("Enter")
    expect(page.locator(".claim .term")).to_have_text(label)


def saved(page, summary):
    expect(page.locator("#saved")).to_contain_text(summary)


def create_project(page, title):
    press(page, "New project")
    page.get_by_label("Title").fill(title)
    press(page, "Create project")


def give_animal_terms(page):
    press(page, "Choose terms first")
    page.locator("[name=add-lines]").fill("\n".join(animals.TERMS))
    page.get_by_label("Use only my terms").check()
    press(page, "Add terms")
    page.locator("[name=roots-lines]").fill("animal")
    press(page, "Save top concepts")


def learn_animals(page):
    """With OntoLearn, whose result does not shift when the ranker is refitted."""
    create_project(page, "Animals")
    text = {"name": "animals.txt", "mimeType": "text/plain", "buffer": animals.TEXT.encode()}
    page.get_by_label("Choose files").set_input_files(text)
    give_animal_terms(page)
    go(page, "Overview")
    page.get_by_text("Advanced").click()
    page.get_by_label("Method").select_option("ontolearn")
    press(page, "Learn the taxonomy")
    press(page, "Review edges")
    expect(page.locator("#tree [aria-current]")).to_be_visible()


def open_dialog(page, key):
    page.keyboard.press(key)
    expect(page.locator("#dialog-title")).to_be_visible()
    expect(page.locator("#dialog :focus")).to_be_visible()


def pick(page, text):
    """In a dialog's search box: choose the first match, which moves the focus on to the form's button."""
    page.keyboard.type(text)
    page.keyboard.press("Enter")
    expect(page.locator("#dialog button:focus")).to_be_visible()


def join(page, new_page, role, name):
    go(page, "Members")
    page.get_by_label("Role to invite with").select_option(role)
    press(page, "Make an invitation link")
    colleague = new_page()
    create_account(colleague, page.locator("#invitation").input_value(), name)
    return colleague


def choose_file(page, label, name, text):
    page.get_by_label(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def preview_import(page, name, text):
    go(page, "Import")
    choose_file(page, "Vocabulary file", name, text)
    press(page, "Make a preview")


def confirm_import(page):
    press(page, "Import it")
    expect(page.locator("h1")).to_contain_text("Imported")


def preview_workbook(page, name, text):
    go(page, "Import")
    choose_file(page, "The workbook, filled in", name, text)
    press(page, "Preview the answers")


def publish(page, name):
    go(page, "Releases")
    press(page, "Publish a release")
    page.get_by_label("Name").fill(name)
    press(page, "Publish")


def serious_faults(page):
    found = Axe().run(page).response["violations"]
    serious = (each for each in found if each["impact"] in ("serious", "critical"))
    return [(page.url, each["id"], [node["html"][:200] for node in each["nodes"][:3]]) for each in serious]
