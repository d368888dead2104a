"""Files as users bring them, made in memory."""

import io
import zipfile

import docx
import xlsxwriter
from fpdf import FPDF
from PIL import Image


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def pdf(*pages, password=None):
    document = FPDF()
    document.set_font("helvetica", size=11)
    if password:
        document.set_encryption(owner_password=password, user_password=password)
    for lines in pages:
        document.add_page()
        for line in lines:
            document.cell(text=line, new_x="LMARGIN", new_y="NEXT")
    return bytes(document.output())


def scanned_pdf():
    document = FPDF()
    document.add_page()
    document.image(Image.new("L", (200, 200), 128))
    return bytes(document.output())


def word(*paragraphs, header=None, cell=None):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    if header:
        document.sections[0].header.paragraphs[0].text = header
    if cell:
        document.add_table(1, 1).cell(0, 0).text = cell
    data = io.BytesIO()
    document.save(data)
    return data.getvalue()


def workbook(*sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return data.getvalue()
