import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from curation.views.urls import in_project
from tests.browser.steps import create_account, go, press, serious_faults
from tests.routes import routes

SIZE = 6


@pytest.fixture
def annotators(page, new_page):
    """Three annotators, the last on a phone, with a study of the sample project to judge."""
    press(page, "Try the sample project")
    expect(page.get_by_role("link", name="Review edges")).to_be_visible()
    go(page, "Members")
    pages = [new_page(), new_page(), new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)]
    for number, each in enumerate(pages):
        page.get_by_label("Role to invite with").select_option("annotator")
        press(page, "Make an invitation link")
        create_account(each, page.locator("#invitation").input_value(), f"judge{number}")
    go(page, "Studies")
    press(page, "New study")
    page.get_by_label("Title").fill("First study")
    page.get_by_label("Edges from each run").fill("100")
    expect(page.locator("#margins")).to_contain_text("71.1% to 86.7%")
    page.get_by_label("Edges from each run").fill(str(SIZE))
    page.get_by_label("Seed").fill("1")
    press(page, "Draw the sample")
    expect(page.get_by_text("0 answers given and 18 missing")).to_be_visible()
    for each in pages:
        each.reload()
        press(each, "Start judging")
    return pages


def statement(page):
    return page.locator(".statement h1").inner_text()


def judge_rest(page, answers, start=0, by_touch=False):
    for done in range(start + 1, SIZE + 1):
        answer = answers.get(statement(page), "Correct")
        if by_touch:
            page.get_by_role("button", name=answer, exact=True).tap()
        else:
            page.keyboard.press(answer[0].lower())
        expect(page.get_by_text(f"{done} of {SIZE} judged")).to_be_visible()
    expect(page.get_by_text("All done")).to_be_visible()


def test_three_annotators_judge_and_the_owner_adjudicates_and_applies(page, annotators):
    first, second, phone = annotators
    wrong = statement(first)
    first.keyboard.press("c")
    expect(first.get_by_text(f"1 of {SIZE} judged")).to_be_visible()
    tied = statement(first)
    first.keyboard.press("b")
    expect(first.get_by_role("button", pressed=True)).to_contain_text("Correct")
    first.keyboard.press("2")
    first.keyboard.press("m")
    first.keyboard.type("it is only a component")
    first.keyboard.press("Escape")
    first.keyboard.press("i")
    expect(first.locator("#saved")).to_contain_text("Card 1: incorrect")
    press(first, "Stop for now")
    press(first, "Resume")
    expect(first.locator(".statement h1")).to_have_text(tied)
    judge_rest(first, {}, start=1)
    judge_rest(second, {wrong: "Incorrect", tied: "Incorrect"})
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    assert serious_faults(phone) == []
    judge_rest(phone, {tied: "Unsure"}, by_touch=True)

    page.reload()
    press(page, "Close the study")
    expect(page.locator("#precision tbody tr").first.locator("td")).to_have_text(
        ["Run 1", "By majority", "6", "0.667", "0.300", "0.903"]
    )
    # Observed (4 + 1/3) / 6; by chance (14² + 3² + 1²) / 18².
    kappa = page.locator("#agreement tr", has_text="Fleiss").locator("td").nth(2)
    expect(kappa).to_have_text("0.237")

    assert serious_faults(page) == []
    press(page, "Disagreements (2)")
    expect(page.locator(".dispute", has_text=wrong)).to_contain_text("A part, not a kind · it is only a component")
    page.locator(".dispute", has_text=tied).get_by_role("button", name="Rule correct").click()
    expect(page.get_by_text("Ruled correct by owner")).to_be_visible()
    assert serious_faults(page) == []
    press(page, "First study")
    expect(page.locator("#precision tr", has_text="After adjudication")).to_contain_text("0.833")
    expect(kappa).to_have_text("0.237")

    press(page, "Apply verdicts")
    expect(page.locator("section", has_text="To reject")).to_contain_text(wrong)
    assert serious_faults(page) == []
    press(page, "Accept 5 and reject 1")
    report = page.url
    go(page, "Overview")
    expect(page.get_by_text("edges reviewed: 5 accepted, 1 rejected")).to_be_visible()
    page.goto(report)
    press(page, "Undo that")
    go(page, "Overview")
    expect(page.get_by_text("edges reviewed: 0 accepted, 0 rejected")).to_be_visible()


def test_no_address_tells_an_annotator_more_than_their_own_cards(page, annotators):
    curious, colleague, _ = annotators
    site = curious.url.split("/projects/")[0]

    def walk():
        """Every route, as a page and as a fragment, with the queries that reach its other views."""
        queries = ["", "?file=all.zip", "?edge=1&concept=1&q=a&parent=1&run=1&against=run-1&format=tsv&scope=live"]
        seen = {}
        for name, parts, _ in routes(in_project):
            url = site + reverse(name, args=[1] * (1 + len(parts)))
            for query in [f"?position={n}" for n in range(SIZE + 2)] if name == "judge" else queries:
                for headers in ({}, {"HX-Request": "true"}):
                    response = curious.request.get(url + query, headers=headers)
                    text = re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", response.text())
                    seen[name, query, bool(headers)] = response.status, text
        return seen

    before = walk()
    assert {name for (name, _, _), (status, _) in before.items() if status == 200} == {"overview", "judge"}
    telling = r"confidence|ontolearn|head word|glossary|\bdefinition|proposed|accepted|rejected|<mark|run 1|judge[12]"
    assert [key for key, (_, text) in before.items() if re.search(telling, text, re.I)] == []
    assert "<blockquote>" in before["judge", "?position=1", True][1]

    # Nothing that others do may change a byte of what this annotator gets.
    colleague.get_by_label("Comment").fill("my secret")
    colleague.get_by_role("button", name="Incorrect").click()
    expect(colleague.get_by_text(f"1 of {SIZE} judged")).to_be_visible()
    judge_rest(colleague, {}, start=1)
    go(page, "Review")
    for done in range(1, 31):
        press(page, "Accept" if done % 2 else "Reject")
        expect(page.locator(".card header")).to_contain_text(f"{done} of")
    assert walk() == before
