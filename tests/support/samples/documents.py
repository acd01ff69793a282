"""Small documents, written by the libraries that skills use."""

import io
import zipfile

import docx
import openpyxl
import pypdf
from PIL import Image
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject


def saved(save, *args, **settings):
    save(stream := io.BytesIO(), *args, **settings)
    return stream.getvalue()


def word(*paragraphs):
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    return saved(document.save)


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return saved(book.save)


def picture(kind="PNG", size=(40, 30)):
    return saved(Image.new("RGB", size, "red").save, kind)


def pdf_writer(*lines):
    def named(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer = pypdf.PdfWriter()
    page, content = writer.add_blank_page(600, 800), DecodedStreamObject()
    kinds = {"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica"}
    font = named(**{key: NameObject(value) for key, value in kinds.items()})
    page[NameObject("/Resources")] = named(Font=named(F=font))
    shown = " ".join(f"({line}) '" for line in lines)
    content.set_data(f"BT /F 12 Tf 14 TL 50 750 Td {shown} ET".encode())
    page.replace_contents(content)
    return writer


def pdf(*lines):
    return saved(pdf_writer(*lines).write)


def repacked(data, changes):
    """An archive with some members replaced, each by a function of what it held."""
    old, stream = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as new:
        for name in dict.fromkeys([*old.namelist(), *changes]):
            held = old.read(name) if name in old.namelist() else b""
            new.writestr(name, changes[name](held.decode()) if name in changes else held)
    return stream.getvalue()
