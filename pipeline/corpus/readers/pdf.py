import re

import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY, FPDF_PAGEOBJ_IMAGE

from pipeline.corpus.readers.lines import paragraphs
from pipeline.corpus.readers.pages import without_furniture
from pipeline.errors import UserError

# PDFium puts one of these in place of a hyphen and the line break after it.
_HYPHEN_AT_LINE_END = re.compile("[\x02\ufffe]")
# A scan may carry a stamp or a page number as real text.
_CHARACTERS_ON_A_SCANNED_PAGE = 40


def read_pdf(data: bytes) -> list[str]:
    try:
        with pypdfium2.PdfDocument(data) as pdf:
            pages = [_HYPHEN_AT_LINE_END.sub("-\n", page.get_textpage().get_text_range()) for page in pdf]
            has_little_text = sum(len(page.strip()) for page in pages) < _CHARACTERS_ON_A_SCANNED_PAGE * len(pages)
            if has_little_text and any(any(page.get_objects([FPDF_PAGEOBJ_IMAGE])) for page in pdf):
                raise UserError("is scanned: its pages are pictures. Run text recognition (OCR) on it first")
    except pypdfium2.PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise UserError("is encrypted; save a copy without the password") from error
        raise UserError("is broken: it can't be opened as a PDF") from error
    return paragraphs(without_furniture(pages))
