"""HTML and Markdown."""

import re

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from pipeline.corpus.readers.characters import decode, one_line

_NOT_CONTENT = (
    "script, style, template, noscript, svg, nav, aside, footer, button, select, dialog, body > header, pre > code, "
    "[hidden], [role=navigation], [role=banner], [role=contentinfo], sup.reference, .mw-editsection"
)
_BLOCKS = "p, div, li, dt, dd, td, th, h1, h2, h3, h4, h5, h6, blockquote, section, article, figcaption, caption, pre"
_BREAK = "\u2029"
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
        node.insert_before(" ")
    for node in content.css(_BLOCKS):
        node.insert_before(_BREAK)
        node.insert_after(_BREAK)
    return [one_line(block) for block in content.text().split(_BREAK)]
