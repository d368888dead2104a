"""Word documents, and the checks that they share with workbooks."""

import io
import zipfile

import docx
from docx.oxml.ns import qn

from pipeline import limits
from pipeline.corpus.readers.characters import one_line
from pipeline.errors import UserError

# Office wraps a password-protected file in the container that its old formats use.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_TEXT, _PARAGRAPH = qn("w:t"), qn("w:p")
_CHARACTERS = {qn("w:tab"): " ", qn("w:br"): " ", qn("w:cr"): " ", qn("w:noBreakHyphen"): "-"}
# The old place of moved text, and the copy of each text box that is kept for old versions of Word.
_REPEATED = (qn("w:moveFrom"), "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback")


def check_package(data: bytes) -> None:
    if data.startswith(_COMPOUND_FILE):
        raise UserError("is encrypted, or in an old Office format; save a copy in the current one with no password")
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        if sum(member.file_size for member in package.infolist()) > limits.FILE_BYTES:
            raise UserError(f"unpacks to more than {limits.FILE_BYTES // limits.MEGABYTE} MB")


def read_docx(data: bytes) -> list[str]:
    """The body with its tables, text boxes and tracked insertions, which python-docx's `paragraphs` leaves out."""
    check_package(data)
    body = docx.Document(io.BytesIO(data)).element.body
    for repeated in list(body.iter(*_REPEATED)):
        repeated.clear()
    return [
        one_line(
            "".join(
                _CHARACTERS.get(node.tag) or node.text or ""
                for node in paragraph.iter(_TEXT, *_CHARACTERS)
                if next(node.iterancestors(_PARAGRAPH)) is paragraph
            )
        )
        for paragraph in body.iter(_PARAGRAPH)
    ]
