"""Wikitext from the benchmarks' plain articles, whose infoboxes, captions and headings are bare lines."""

from collections import Counter
from pathlib import Path

from pipeline.corpus.documents import Document, in_run_order
from pipeline.corpus.readers.archives import files_at
from pipeline.corpus.reading import read_documents

_SHORTEST_PARAGRAPH, _LONGEST_HEADING = 6, 5


def read_articles(corpus: Path) -> list[Document]:
    return in_run_order(each for each in read_documents(files_at(corpus), {}) if isinstance(each, Document))


def title(article: Document) -> str:
    return article.text.partition("\n")[0]


def wikitext(article: Document) -> str:
    """The lead runs from the first paragraph to the next heading. The infobox is left out, as an extract leaves it."""
    lines = [line.removesuffix(" Enlarge") for line in article.text.split("\n")[1:] if line != "Enlarge"]
    # A caption is there twice: once for its picture, and once below it.
    times = Counter(lines)
    written: list[str] = []
    for line in (line for line in lines if times[line] == 1):
        words = len(line.split())
        if written and words <= _LONGEST_HEADING and line[-1] not in ".:":
            written.append(f"== {line} ==")
        elif written or (words >= _SHORTEST_PARAGRAPH and line[-1] in ".:" and "(disambiguation)" not in line):
            written.append(f"<nowiki>{line}</nowiki>")
    return "\n\n".join(written)
