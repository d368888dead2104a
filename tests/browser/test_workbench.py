from playwright.sync_api import expect

from tests.browser.steps import find, go, join, learn_animals, open_dialog, pick, press, saved


def parent(page):
    return page.locator(".claim .hypernym")


def test_editing_needs_no_mouse(page):
    learn_animals(page)
    keys = page.keyboard
    keys.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_be_visible()
    keys.press("Escape")

    find(page, "moth")
    open_dialog(page, "x")
    keys.press("1")
    saved(page, "rejected “moth” under “insect” (reversed)")
    keys.press("f")
    saved(page, "reversed an edge: “insect” under “moth”")

    find(page, "pig")
    open_dialog(page, "i")
    pick(page, "<b>x</b>")
    keys.press("Enter")
    expect(page.locator("#dialog .primary:focus")).to_be_visible()
    keys.press("Enter")
    saved(page, "put “<b>x</b>” between “pig” and “mammal”")

    find(page, "mustelid")
    open_dialog(page, "k")
    expect(page.locator("#dialog")).to_contain_text("Where do its 2 narrower concepts go?")
    keys.press("Enter")
    saved(page, "with 2 narrower moved up a level")
    find(page, "otter")
    expect(parent(page)).to_have_text("mammal")

    open_dialog(page, "j")
    pick(page, "ferr")
    keys.press("Enter")
    saved(page, "merged “otter” into “ferret”")
    keys.press("u")
    saved(page, "undid: merged")

    find(page, "owl")
    keys.press("d")
    saved(page, "the definition “The owl is a bird")
    open_dialog(page, "e")
    keys.press("Tab")
    keys.press("Tab")
    keys.type("Eule")
    keys.press("Tab")
    keys.press("Tab")
    keys.type("de\n")
    expect(page.locator("#dialog")).to_contain_text("Synonym, de")
    keys.press("Escape")

    keys.press("y")
    keys.press("ArrowRight")
    expect(page.locator("#tree").get_by_role("link", name="barn owl")).to_be_visible()
    keys.press("ArrowDown")
    keys.press("Enter")
    expect(page.locator(".claim .term")).to_have_text("barn owl")

    find(page, "rodent")
    keys.press("g")
    expect(page.locator("h1")).to_contain_text("is a kind of mammal")
    expect(page.locator("[name=ticked]:focus")).to_be_visible()
    keys.press("ArrowDown")
    keys.press("Space")
    keys.press("a")
    expect(page.get_by_role("status")).to_contain_text("accepted 2 edges and rejected 1 edge under “mammal”")


def test_a_split_a_drag_a_filtered_set_and_a_selection_in_a_document(page):
    learn_animals(page)
    find(page, "bat")
    page.locator(".others summary").click()
    press(page, "Split")
    page.get_by_label("Label of the new concept").fill("flying bat")
    page.get_by_label("bat is a kind of bird").check()
    page.locator("#dialog").get_by_role("button", name="Split").click()
    saved(page, "split “flying bat” from “bat”")

    tree = page.locator("#tree")
    tree.get_by_role("link", name="flying bat").drag_to(tree.get_by_role("link", name="mammal"))
    saved(page, "moved “flying bat” from “bird” to “mammal”")
    expect(parent(page)).to_have_text("mammal")
    with page.expect_download() as download:
        press(page, "Save as PNG")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")

    press(page, "List")
    page.get_by_label("Evidence").select_option("definition")
    expect(page.locator("h1")).to_have_text("10 edges")
    page.get_by_label("Which edges").select_option("all")
    press(page, "Accept…")
    press(page, "Accept 10 edges")
    expect(page.locator("h1")).to_have_text("0 edges")
    press(page, "Undo")
    expect(page.locator("h1")).to_have_text("10 edges")

    go(page, "Terms")
    press(page, "Why is a term missing?")
    page.get_by_label("The term").fill("Snouts")
    press(page, "Find out")
    expect(page.locator("main")).to_contain_text("used only your own terms")
    press(page, "animals.txt")
    page.evaluate("find('The wombat digs long burrows.')")
    press(page, "Use as evidence")
    page.get_by_label("The broader concept").click()
    pick(page, "mammal")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("quoted animals.txt for “wombat” under “mammal”")
    go(page, "Review")
    find(page, "wombat")
    expect(page.locator("blockquote")).to_have_text("The wombat digs long burrows.")


def test_a_team_divides_the_work_discusses_it_and_never_overwrites(page, new_page):
    learn_animals(page)
    colleague = join(page, new_page, "editor", "second")
    go(page, "Review")
    find(page, "bird")
    page.locator(".others summary").click()
    press(page, "Assign its branch")
    page.get_by_label("Reviewer").select_option(label="second")
    page.locator("#dialog").get_by_role("button", name="Assign").click()
    saved(page, "assigned the branch “bird” to second")

    go(colleague, "Review")
    colleague.get_by_label("Assignee").select_option(label="Assigned to second")
    expect(colleague.locator(".claim .term")).to_have_text("owl")
    find(page, "owl")
    open_dialog(page, "e")
    open_dialog(colleague, "c")
    colleague.keyboard.type("Is it?")
    colleague.keyboard.press("Control+Enter")
    expect(colleague.locator(".thread")).to_contain_text("Is it?")
    open_dialog(colleague, "e")
    colleague.get_by_label("Preferred label").fill("true owl")
    press(colleague, "Rename")
    saved(colleague, "renamed")

    page.get_by_label("Preferred label").fill("Owl")
    press(page, "Rename")
    expect(page.locator("#dialog [role=alert]")).to_contain_text("second renamed “owl” to “true owl”")
    expect(page.get_by_label("Preferred label")).to_have_value("Owl")
    page.keyboard.press("Escape")
    open_dialog(page, "h")
    press(page, "Revert: renamed")
    expect(page.locator(".claim .term")).to_have_text("owl")


def test_a_decision_made_offline_is_sent_by_itself_once_the_network_is_back(page):
    learn_animals(page)
    page.context.set_offline(True)
    page.keyboard.press("a")
    expect(page.locator("#trouble")).to_contain_text("Not saved")
    page.context.set_offline(False)
    saved(page, "accepted")
    expect(page.locator(".card header")).to_contain_text("1 of")
