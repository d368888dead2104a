from playwright.sync_api import expect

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
    page.keyboard.press("/")
    page.keyboard.type(label)
    page.keyboard.press("Enter")
    expect(page.locator(".claim .term")).to_have_text(label)


def saved(page, summary):
    expect(page.locator("#saved")).to_contain_text(summary)
