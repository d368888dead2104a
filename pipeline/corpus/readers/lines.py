"""From lines as they were laid out to paragraphs as they were written."""

import re
from collections import Counter
from collections.abc import Iterable

from wordfreq import zipf_frequency

from pipeline.corpus.readers.characters import one_line

_BULLET = re.compile(r"(?:[-*+–]\s+|[•◦▪‣·]\s*|\d{1,2}[.)]\s+(?=[A-Z]))")
_RUN_IN_BULLET = re.compile(r"(?<=\S)[ \t]{3,}(?=[-•] )")
_SENTENCE_END = re.compile(r"""[.!?:]["'”’)\]]{0,3}$""")
_OPEN_END = re.compile(r"(?:,|\b(?:a|an|the|of|in|to|and|or|is|are|as|by|for|from|with|that))$")
_BROKEN_WORD = re.compile(r"([^\W\d_]{1,40})[-‐]$")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_WIDEST_WRAP = 140
_NARROWEST_WRAP = 25


def paragraphs(text: str) -> list[str]:
    """Undo hard wrapping and hyphenation, and keep headings and list items apart."""
    text = _RUN_IN_BULLET.sub("\n", re.sub("\xad(?=[\r\n])", "-", text))
    lines = [one_line(line) for line in text.splitlines()]
    width = _wrap_width(lines)
    words = Counter(_WORD.findall(text.lower())) if any(line.endswith(("-", "‐")) for line in lines) else Counter()
    found: list[list[str]] = []
    previous, after_gap = "", False
    for line in lines:
        if not line:
            after_gap = True
            continue
        bullet = _BULLET.match(line)
        if bullet or not previous or not _continues(previous, line, width, after_gap):
            found.append([line[bullet.end() :] if bullet else line])
        elif broken := _BROKEN_WORD.search(previous[-42:]):
            if not _keeps_hyphen(broken[1], line, words):
                found[-1][-1] = found[-1][-1][:-1]
            found[-1].append(line)
        else:
            found[-1] += [" ", line]
        previous, after_gap = line, False
    return ["".join(parts) for parts in found]


def _wrap_width(lines: Iterable[str]) -> int | None:
    """The column at which the text was wrapped, if it was."""
    lengths = sorted(len(line) for line in lines if line)
    width = lengths[len(lengths) * 9 // 10] if lengths else 0
    return width if _NARROWEST_WRAP <= width <= _WIDEST_WRAP else None


def _continues(previous: str, line: str, width: int | None, after_gap: bool) -> bool:
    ending = previous[-42:]
    if _SENTENCE_END.search(ending) and (after_gap or not line[0].islower()):
        return not after_gap and _is_full(previous, line, width)
    if line[0].islower() and (previous.count(" ") >= 4 or _BROKEN_WORD.search(ending)):
        return True
    return not after_gap and (bool(_OPEN_END.search(ending)) or _is_full(previous, line, width))


def _is_full(previous: str, line: str, width: int | None) -> bool:
    """Whether the next line's first word went there for want of room. Proportional fonts make that approximate."""
    if width is None or max(len(previous), len(line)) > 1.5 * width:
        return False
    return len(previous) + 1 + len(line.partition(" ")[0]) >= 0.85 * width


def _keeps_hyphen(left: str, line: str, words: Counter[str]) -> bool:
    """Tell "warm-/blooded" from "mam-/mal": by the document's own usage, or else by common English."""
    start = _WORD.match(line)
    if not start or not line[0].islower():
        return True
    left, right = left.lower(), start[0].partition("-")[0]
    joined, hyphenated = words[left + right], words[f"{left}-{right}"]
    if joined or hyphenated:
        return hyphenated > joined
    is_word = zipf_frequency(left + right, "en") >= 2
    return not is_word and len(right) > 2 and min(zipf_frequency(part, "en") for part in (left, right)) >= 3
