"""The articles of a category and its subcategories, as documents."""

import re
from collections.abc import Iterator
from itertools import chain, zip_longest
from urllib.parse import unquote

from pipeline.corpus.documents import Document
from pipeline.corpus.readers.characters import one_line
from pipeline.errors import UserError
from pipeline.web.questions import is_title
from pipeline.web.wiki import Page, Wiki

USUAL_DEPTH, DEEPEST = 2, 3
USUAL_ARTICLES, MOST_ARTICLES = 150, 500
MOST_CATEGORIES = 100
_HEADING = re.compile(r"(={2,6}) (.*) \1")
_BACK_MATTER = frozenset(
    {"see also", "references", "notes", "footnotes", "citations", "sources", "bibliography", "further reading",
     "external links", "gallery"}
)  # fmt: skip
_NO_PROSE = ("List of ", "Lists of ", "Index of ", "Outline of ", "Timeline of ")


def category_name(typed: str) -> str:
    """
    >>> category_name("https://wiki.example.org/wiki/Category:Birds_of_prey"), category_name("category: owls")
    ('Birds of prey', 'Owls')
    """
    if "://" in typed:
        typed = unquote(re.split("[#&]", typed)[0])
    name = one_line(re.split(r"(?i)category\s*:", typed, maxsplit=1)[-1].replace("_", " "))
    if not is_title(name) or "://" in name:
        raise UserError(f"“{one_line(typed)[:80]}” is not the name of a category. Give one such as “Birds of prey”.")
    return name[0].upper() + name[1:]


def article_titles(wiki: Wiki, category: str, depth: int) -> list[str]:
    """The nearest levels first, and within one an article of each subcategory in turn: any start is a fair sample."""
    titles: list[str] = []
    level, seen = [category], {category}
    for _ in range(depth + 1):
        members = [wiki.members(each) for each in level]
        titles += _in_turn([_spread(articles) for articles, _ in members])
        below = dict.fromkeys(each for each in _in_turn([names for _, names in members]) if each not in seen)
        level = list(below)[: MOST_CATEGORIES - len(seen)]
        seen.update(level)
    return [title for title in dict.fromkeys(titles) if not title.startswith(_NO_PROSE)]


def why_empty(wiki: Wiki, category: str) -> str:
    if wiki.members(category)[1]:
        return f"“{category}” has no articles within that many levels of subcategories. Try more levels."
    starts = dict.fromkeys([category.capitalize(), category[: max(len(category) - 3, 3)].capitalize()])
    alike = next(filter(None, ([name for name in wiki.categories(each) if name != category] for each in starts)), [])
    hint = f"Did you mean {' or '.join(f'“{each}”' for each in alike)}?" if alike else "Most names are plural."
    return f"The wiki has no articles in a category “{category}”. {hint}"


def article_document(page: Page) -> Document:
    return Document(page.credit.name, "\n".join([page.credit.subject, *_prose(page.text)]), credit=page.credit)


def _prose(text: str) -> Iterator[str]:
    is_back_matter = False
    for line in filter(None, map(one_line, text.split("\n"))):
        if heading := _HEADING.fullmatch(line):
            is_back_matter = heading[2].lower() in _BACK_MATTER if len(heading[1]) == 2 else is_back_matter
        elif not is_back_matter:
            yield line


def _in_turn(lists: list[list[str]]) -> list[str]:
    return list(filter(None, chain.from_iterable(zip_longest(*lists))))


def _spread(titles: list[str]) -> list[str]:
    """A wiki lists them from A to Z, and a limit must not keep only the A's. Steps of the golden ratio fill evenly."""
    return [title for _, title in sorted(enumerate(titles), key=lambda each: each[0] * 0.618034 % 1)]
