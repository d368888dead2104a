from pipeline.corpus.readers.characters import decode
from pipeline.corpus.readers.lines import paragraphs
from pipeline.corpus.readers.pages import split_pages, without_furniture
from pipeline.errors import UserError


def read_plain(data: bytes) -> list[str]:
    text = decode(data)
    if text.count("\x00") > len(text) / 100:
        raise UserError("is not readable text; save it as UTF-8")
    return reflow(text)


def reflow(text: str) -> list[str]:
    return paragraphs(without_furniture(split_pages(text)))
