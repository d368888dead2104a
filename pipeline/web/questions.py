"""What we ask a wiki. Each function answers for a batch of titles, in plain values that can be cached as JSON."""

import re
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote, urljoin

from pipeline.corpus.readers.characters import one_line, printable
from pipeline.web.connection import Connection, Outage

Answers = dict[str, Any]

MEMBERS = 2000
_TITLES_AT_ONCE = 50
# Servers commonly refuse an address of more than 8 kB.
_ADDRESS_CHARACTERS = 6000
_LEAD_CHARACTERS = 5000
_ARTICLES, _CATEGORIES = 0, 14
_TITLE = re.compile(r"[^#<>\[\]|{}\x00-\x1f]+")
_TEXT = {"prop": "extracts|info|pageprops", "inprop": "url", "ppprop": "disambiguation", "explaintext": 1}
# How a wiki without the Disambiguator extension, which sets the page property, shows such a page.
_LISTS_SENSES = re.compile(r"[^.\n]{0,200}\b(?:may|can|might) (?:also )?(?:refer to|mean|stand for)\s*:")


def is_title(text: str) -> bool:
    return bool(_TITLE.fullmatch(text)) and len(text.encode()) <= 255


def in_batches(titles: Sequence[str], size: int = _TITLES_AT_ONCE) -> Iterator[list[str]]:
    batch: list[str] = []
    for title in titles:
        if len(batch) == size or len(quote("|".join([*batch, title]), safe="")) > _ADDRESS_CHARACTERS:
            yield batch
            batch = []
        batch.append(title)
    if batch:
        yield batch


def site(connection: Connection, titles: list[str]) -> Answers:
    found = next(connection.query(meta="siteinfo", siprop="general|rightsinfo|extensions"))
    if not any(each.get("name") == "TextExtracts" for each in found["extensions"]):
        raise Outage("lacks the TextExtracts extension")
    general, rights = found["general"], found["rightsinfo"]
    described = {
        "site": one_line(general["sitename"])[:100],
        "script": _link(connection, general["server"] + general["script"]),
        "licence": one_line(rights.get("text") or "")[:200],
        "licence_url": _link(connection, rights.get("url") or ""),
    }
    return dict.fromkeys(titles, described)


def leads(connection: Connection, titles: list[str]) -> Answers:
    """TextExtracts gives twenty leads in an answer, and the rest by continuation."""
    pages = _pages(connection, titles, **_TEXT, exintro=1, exlimit="max")
    return {title: page and _described(connection, page, _LEAD_CHARACTERS) for title, page in pages.items()}


def articles(connection: Connection, titles: list[str]) -> Answers:
    """TextExtracts gives only one whole article in an answer."""
    pages = _pages(connection, titles, **_TEXT, exsectionformat="wiki")
    return {title: page and _described(connection, page) for title, page in pages.items()}


def links(connection: Connection, titles: list[str]) -> Answers:
    pages = _pages(connection, titles, prop="links", plnamespace=_ARTICLES, pllimit="max")
    return {title: [one_line(each["title"]) for each in page.get("links", ())] for title, page in pages.items()}


def members(connection: Connection, titles: list[str]) -> Answers:
    [category] = titles
    asked = {"cmtitle": f"Category:{category}", "cmnamespace": f"{_ARTICLES}|{_CATEGORIES}", "cmlimit": "max"}
    found = []
    for part in connection.query(list="categorymembers", **asked):
        found += [(each["ns"], one_line(each["title"])) for each in part["categorymembers"]]
        if len(found) >= MEMBERS:
            break
    return {
        category: {
            "articles": [title for space, title in found if space == _ARTICLES],
            "categories": [title.partition(":")[2] for space, title in found if space == _CATEGORIES],
        }
    }


def categories(connection: Connection, titles: list[str]) -> Answers:
    """A few categories whose names start so."""
    [start] = titles
    found = next(connection.query(list="allcategories", acprefix=start, acmin=1, aclimit=5))
    return {start: [one_line(each["category"]) for each in found["allcategories"]]}


def _pages(connection: Connection, titles: list[str], **parameters: object) -> dict[str, dict[str, Any]]:
    """The article that each title leads to, or nothing. A redirect to a section leads to a page on something else."""
    leads_to: dict[str, str | None] = {}
    pages: dict[str | None, dict[str, Any]] = {}
    for part in connection.query(titles="|".join(titles), redirects=1, **parameters):
        for step in (*part.get("normalized", ()), *part.get("redirects", ())):
            leads_to[step["from"]] = None if step.get("tofragment") else step["to"]
        for page in part.get("pages", ()):
            if page.get("ns") == _ARTICLES and not page.get("missing"):
                so_far = pages.get(page["title"], {})
                pages[page["title"]] = so_far | page | {"links": [*so_far.get("links", ()), *page.get("links", ())]}

    def end_of(title: str | None) -> str | None:
        steps = dict(leads_to)
        while title in steps:
            title = steps.pop(title)
        return title

    return {title: pages.get(end_of(title), {}) for title in titles}


def _described(connection: Connection, page: dict[str, Any], characters: int | None = None) -> dict[str, Any]:
    text = printable(page.get("extract") or "")[:characters]
    return {
        "title": one_line(page["title"])[:255],
        "url": _link(connection, page["canonicalurl"]),
        "revision": int(page["lastrevid"]) % 2**63,
        "text": text,
        "lists_senses": "disambiguation" in page.get("pageprops", ()) or bool(_LISTS_SENSES.match(text)),
    }


def _link(connection: Connection, address: str) -> str:
    """An address that is safe as a link and as an IRI, or else nothing."""
    scheme = connection.api.partition("//")[0]
    address = quote(urljoin(f"{scheme}//", address), safe="%/:?#@!$&'()*+,;=~") if address else ""
    return address if re.match(r"https?://[\w.-]+(?::\d+)?(?:[/?]|$)", address) and len(address) <= 1000 else ""
