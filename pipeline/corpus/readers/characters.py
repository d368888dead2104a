"""From bytes to characters that every database and export format can hold."""

import re
import unicodedata

from bs4.dammit import UnicodeDammit

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ud800-\udfff\ufeff\ufffe\uffff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")


def decode(data: bytes) -> str:
    """By the byte order mark, or else as UTF-8, or else as Windows saves English.

    A statistical detector is no use here: on short files it takes sound UTF-8 for something else.
    """
    return (data and UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup) or ""


def printable(text: str) -> str:
    """`text` without the characters that XML or a database can't hold. Its lines and spaces stay."""
    return _INVISIBLE.sub("", re.sub("\r\n?|[\x0b\x0c\x1c-\x1f]", "\n", text))


def one_line(text: str) -> str:
    """`text` with single spaces, composed accents, and no ligatures or invisible characters."""
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _INVISIBLE.sub("", text))
    return " ".join(unicodedata.normalize("NFC", text).split())
