"""From bytes to characters that every database and export format can hold."""

import re
import unicodedata

from charset_normalizer import from_bytes

from pipeline.errors import UserError

# English text comes in these. Offered every code page, the detector takes a lone "é" for Baltic or Arabic.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ud800-\udfff\ufeff\ufffe\uffff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")


def decode(data: bytes) -> str:
    match = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0).best()
    if match is None:
        raise UserError("is not readable text; save it as UTF-8")
    return str(match)


def one_line(text: str) -> str:
    """`text` with single spaces, composed accents, and no ligatures or invisible characters."""
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _INVISIBLE.sub("", text))
    return " ".join(unicodedata.normalize("NFC", text).split())
