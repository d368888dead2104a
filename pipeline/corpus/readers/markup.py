"""HTML and Markdown."""

import re

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from pipeline.corpus.readers.characters import decode, one_line
from pipeline.corpus.readers.lines import paragraphs

_NOT_CONTENT = (
    "script, style, template, noscript, svg, nav, footer, button, select, dialog, pre > code, sup:has(a), "
    "header:not(main *, article *), aside:not(main *, article *), "
    "[hidden], [role=navigation], [role=banner], [role=contentinfo], .mw-editsection"
)
_BLOCKS = "p, div, li, dt, dd, td, th, h1, h2, h3, h4, h5, h6, blockquote, section, article, figcaption, caption, pre"
_BREAK, _LINE_BREAK = "\u2029", "\u2028"
_FRONT_MATTER = re.compile(r"\A---\r?\n(?:[\w-]+:.*\n)(?:.*\n){0,60}?---\r?\n")


def read_html(data: bytes) -> list[str]:
    return _paragraphs(decode(data))


def read_markdown(data: bytes) -> list[str]:
    return _paragraphs(MarkdownIt("commonmark").enable("table").render(_FRONT_MATTER.sub("", decode(data))))


def _paragraphs(html: str) -> list[str]:
    page = LexborHTMLParser(html)
    # Last first, so that no node is removed after the one that holds it.
    for node in reversed(page.css(_NOT_CONTENT)):
        node.decompose()
    content = page.css_first("main, [role=main]") or page.body
    if content is None:
        return []
    for node in content.css("br"):
        node.insert_before(_LINE_BREAK)
    for node in content.css(_BLOCKS):
        node.insert_before(_BREAK)
        node.insert_after(_BREAK)
    blocks = [[one_line(line) for line in block.split(_LINE_BREAK)] for block in content.text().split(_BREAK)]
    return [each for lines in blocks for each in (paragraphs("\n".join(lines)) if len(lines) > 1 else lines)]
