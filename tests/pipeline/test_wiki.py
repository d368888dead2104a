import gzip
import time
from email.utils import formatdate

import pytest

from benchmarks.local_wiki import LICENCE, LICENCE_URL
from pipeline.errors import UserError
from pipeline.web import categories, connection
from pipeline.web.connection import Connection, host_of
from pipeline.web.wiki import Wiki
from tests.wikis import SITE, hang_up, lead, mock_wiki, real_wiki, reply

STOAT = lead("Stoat", "The stoat is a mustelid.")


class Cache(dict):
    def fetch(self, keys):
        return {key: self[key] for key in keys if key in self}

    def store(self, answers):
        self.update({key: (time.time(), answer) for key, answer in answers.items()})


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(Connection, "_pause", lambda self, seconds: taken.append(seconds))
    return taken


def test_a_lead_stops_at_the_first_heading_and_names_its_revision_and_the_wikis_licence():
    page = Wiki(Connection(api := real_wiki())).leads(["stoat"])["stoat"]
    assert page.text == "The stoat is a mustelid with a long tail and white fur. It hunts prey at night."
    credit, site = page.credit, api.removesuffix("api.php")
    assert (credit.name, credit.licence, credit.licence_url) == ("Localpedia: Stoat", LICENCE, LICENCE_URL)
    assert credit.url == f"{site}index.php/Stoat"
    assert credit.revision_url == f"{site}index.php?oldid={credit.revision}"


def test_titles_go_fifty_at_a_time_and_the_leads_beyond_twenty_come_by_continuation():
    fillers, asking = [f"Filler {number}" for number in range(25)], Connection(real_wiki())
    pages = Wiki(asking).leads([*fillers, *(f"Nothing {number}" for number in range(50))])
    assert [pages[title].text for title in pages] == [f"This is {title.lower()}." for title in fillers]
    assert asking.requests == 1 + 2 + 1


def test_only_articles_come_and_a_redirect_to_a_section_gives_none():
    titles = [
        "Puma",
        "Kit",
        "Crane",
        "Turkey (disambiguation)",
        "Category:Mammals",
        "Otter|Badger",
        "C#",
        "%41",
        "é" * 200,
    ]
    wiki = Wiki(Connection(real_wiki()))
    assert {title: (page.credit.title, page.lists_senses) for title, page in wiki.leads(titles).items()} == {
        "Puma": ("Cougar", False),
        "Crane": ("Crane", True),
        "Turkey (disambiguation)": ("Turkey (disambiguation)", True),
    }
    assert wiki.trouble == ""


def test_a_category_is_read_to_the_depth_asked_despite_a_loop_and_without_its_lists():
    wiki = Wiki(Connection(real_wiki()))
    assert categories.article_titles(wiki, "Mammals", 0) == ["Mustelid", "Mammal"]
    assert sorted(categories.article_titles(wiki, "Mammals", 3)[2:]) == ["Badger", "Otter", "Stoat"]
    assert categories.article_document(wiki.article("Stoat")).text.endswith("at night.\nStoats eat rabbits.")
    assert "Did you mean “Mustelids”?" in categories.why_empty(wiki, "Mustelid")


@pytest.mark.parametrize("typed", ["", "Category:", "a|b", "https://example.org/wiki/Owl"])
def test_what_is_no_category_is_refused(typed):
    with pytest.raises(UserError, match="not the name of a category"):
        categories.category_name(typed)


def test_requests_name_the_client_and_its_contact_and_allow_for_lag():
    with mock_wiki(SITE, STOAT) as server:
        credit = Wiki(Connection(server.api, "Zoë\n<zoe@example.org>")).leads(["Stoat"])["Stoat"].credit
    assert all(each["maxlag"] == "5" and "zoe@example.org" in each["agent"] for each in server.asked)
    assert server.asked[0]["agent"].startswith("Taxoapp/")
    assert (credit.revision_url, credit.licence_url) == (
        "http://wiki.example.org/index.php?oldid=7",
        "http://example.org/cc0",
    )
    assert host_of("https://name:secret@wiki.example.org/api.php") == "wiki.example.org"


def test_answers_and_their_absence_are_cached_and_old_ones_serve_in_an_outage(pauses):
    cache = Cache()
    with mock_wiki(SITE, STOAT, hang_up) as server:
        first, second = (Wiki(Connection(server.api), cache).leads(["Stoat", "Nothing"]) for _ in range(2))
        assert (list(first), second, len(server.asked)) == (["Stoat"], first, 2)
        wiki = Wiki(Connection(server.api), Cache({key: (0, answer) for key, (_, answer) in cache.items()}))
        assert wiki.leads(["Stoat"]) == first
    assert "could not be reached" in wiki.trouble
    assert pauses == [1, 2, 4]


@pytest.mark.parametrize(
    ("fault", "pause"),
    [
        (reply(b"", 429, Retry_After="9"), 9),
        (reply(b"", 503, Retry_After="soon"), 1),
        (lambda handler: reply(b"", 503, Retry_After=formatdate(time.time() + 100, usegmt=True))(handler), 100),
        (reply({"error": {"code": "maxlag"}}, Retry_After="5"), 5),
        (reply(b'{"query', Content_Length="100"), 1),
    ],
)
def test_a_passing_fault_is_waited_out_for_as_long_as_the_wiki_asks(fault, pause, pauses):
    with mock_wiki(SITE, fault, STOAT) as server:
        wiki = Wiki(Connection(server.api))
        assert (list(wiki.leads(["Stoat"])), wiki.trouble) == (["Stoat"], "")
    assert pauses == [pytest.approx(pause, rel=0.1)]


def test_the_real_wikis_report_of_lag_is_understood(pauses, monkeypatch):
    monkeypatch.setitem(connection._ALWAYS, "maxlag", -2)
    wiki = Wiki(Connection(real_wiki()))
    assert (wiki.leads(["Stoat"]), pauses) == ({}, [5, 5, 5])
    assert "(maxlag)" in wiki.trouble


def trickle(handler):
    reply(b"")(handler)
    for _ in range(200):
        handler.wfile.write(b" ")
        time.sleep(0.01)


@pytest.mark.parametrize("fault", [lambda handler: time.sleep(0.3), trickle])
def test_a_slow_answer_is_given_up(fault, pauses, monkeypatch):
    monkeypatch.setattr(connection, "TIMEOUT", 0.05)
    with mock_wiki(fault) as server:
        wiki = Wiki(Connection(server.api))
        assert wiki.leads(["Stoat"]) == {}
    assert "took too long" in wiki.trouble


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (reply(b"", 429, Retry_After="3600"), "a pause of 60 minutes"),
        (reply(b"", 500), "status 500"),
        (reply(b"", 403), "TAXOAPP_WIKI_CONTACT"),
        (reply(b"", 301, Location="/elsewhere"), "redirects"),
        (reply({"error": {"code": "readapidenied"}}), "readapidenied"),
        (reply(b"<html>Sign in</html>"), "did not answer as"),
        (reply(b"[" * 100_000), "did not answer as"),
        (reply([1]), "did not answer as"),
        (reply({"query": {"pages": [3]}}), "did not answer as"),
        (reply(lead("Stoat", ["a list"])), "did not answer as"),
        (reply(STOAT | {"continue": {"excontinue": 1}}), "had no end"),
        (reply(gzip.compress(b" " * 17 * 2**20), Content_Encoding="gzip"), "more than 16 MB"),
    ],
)
def test_a_lasting_fault_is_named_and_ends_the_asking(fault, cause, pauses):
    cache = Cache()
    with mock_wiki(SITE, fault) as server:
        wiki = Wiki(Connection(server.api), cache)
        assert wiki.leads(["Stoat"]) == {}
        asked = len(server.asked)
        assert (wiki.leads(["Otter"]), len(server.asked), len(cache)) == ({}, asked, 1)
    assert cause in wiki.trouble


def test_a_wiki_without_text_extracts_is_told_apart():
    with mock_wiki({"query": SITE["query"] | {"extensions": []}}) as server:
        wiki = Wiki(Connection(server.api))
        assert wiki.leads(["Stoat"]) == {}
    assert "lacks the TextExtracts extension" in wiki.trouble


def test_a_link_that_is_no_web_address_is_dropped():
    site = {"query": SITE["query"] | {"rightsinfo": {"text": "Mine", "url": "javascript:alert(1)"}}}
    with mock_wiki(site, lead("Stoat", "A\x00 text", canonicalurl="data:text/html,x")) as server:
        page = Wiki(Connection(server.api)).leads(["Stoat"])["Stoat"]
    assert (page.credit.url, page.credit.licence_url, page.text) == ("", "", "A text")


def test_a_pause_can_be_cancelled():
    checks = iter([None, None])
    with mock_wiki(reply(b"", 503, Retry_After="100")) as server, pytest.raises(StopIteration):
        Connection(server.api, check=lambda: next(checks))._patiently({})
    assert len(server.asked) == 1
