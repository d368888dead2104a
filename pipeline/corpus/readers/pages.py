"""Running heads, footers and page numbers, which would otherwise land in the middle of sentences."""

import re
from collections import Counter
from itertools import pairwise

_PAGE_NUMBER = re.compile(r"[-–—\[ ]*(?:page |p\. ?)?(\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d{1,4})?[-–—\] ]*", re.I)
_MARGIN_LINES = 3
_LONGEST_FURNITURE = 120
_SHORTEST_PAGE = 5


def split_pages(text: str) -> list[str]:
    """The pages of plain text: at form feeds, or else after lines that count up like page numbers."""
    if "\f" in text:
        return text.split("\f")
    lines = text.splitlines()
    numbered = [
        (place, int(found[1]))
        for place, line in enumerate(lines)
        if len(line) < _LONGEST_FURNITURE and (found := _PAGE_NUMBER.fullmatch(line.strip())) and found[1].isdecimal()
    ]
    ends = {
        end + 1
        for (here, number), (there, following) in pairwise(numbered)
        if following == number + 1 and there - here >= _SHORTEST_PAGE
        for end in (here, there)
    }
    return ["\n".join(lines[start:end]) for start, end in pairwise([0, *sorted(ends), len(lines)])]


def without_furniture(pages: list[str]) -> str:
    """The pages as one text, less the lines that recur at their tops and bottoms."""
    if len(pages) < 2:
        return "".join(pages)
    laid_out = [page.splitlines() for page in pages]
    margins = [_margins(lines) for lines in laid_out]
    recurring = Counter(
        shape
        for page, (lines, (top, bottom)) in enumerate(zip(laid_out, margins, strict=True))
        for shape in {shape for place in top + bottom for shape in _shapes(lines[place], page)}
    )
    # Three pages are enough, because a book's running head changes with each chapter.
    enough = 2 if sum(bool(top) for top, _ in margins) <= 4 else 3

    def is_furniture(line: str, page: int) -> bool:
        if len(line.strip()) > _LONGEST_FURNITURE:
            return False
        recurs = any(recurring[shape] >= enough for shape in _shapes(line, page))
        return recurs or bool(_PAGE_NUMBER.fullmatch(line.strip()))

    bodies = []
    for page, (lines, sides) in enumerate(zip(laid_out, margins, strict=True)):
        dropped = set()
        for side in sides:
            for place in side:
                if not is_furniture(lines[place], page):
                    break
                dropped.add(place)
        bodies.append("\n".join(line for place, line in enumerate(lines) if place not in dropped).strip())
    # Pages that hold nothing but the same few lines are all content.
    return "\n".join(body for body in bodies if body) or "\n".join(pages)


def _margins(lines: list[str]) -> tuple[list[int], list[int]]:
    """The places of a page's first and last lines, each from the edge inwards."""
    filled = [place for place, line in enumerate(lines) if line.strip()]
    return filled[:_MARGIN_LINES], filled[::-1][:_MARGIN_LINES]


def _shapes(line: str, page: int) -> list[str | int]:
    """What may recur from page to page: the words, or a number at one end that keeps step with the pages."""
    words = line.lower().split()
    is_label = len(words) <= 12 and not line.rstrip().endswith((".", ","))
    ends = [word for word in (words[0], words[-1]) if is_label and word.isdecimal() and len(word) < 5]
    return [re.sub(r"\d+", "#", " ".join(words)), *(int(word) - page for word in ends)]
