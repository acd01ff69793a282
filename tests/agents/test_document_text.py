"""What is read from documents and images, and what is said to be unread."""

import base64
import datetime
import io
import random
import struct

import docx
import openpyxl
import pptx
import pytest
import xlsxwriter
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from PIL import Image
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pypdf.annotations import FreeText
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, TextStringObject
from support.samples.documents import pdf, pdf_writer, picture, repacked, saved, word, workbook

from skill_eval.agents.documents import content
from skill_eval.agents.documents.content import read_content
from skill_eval.agents.documents.number_formats import shown_date, shown_number

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)


def paragraph(text):
    return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"


def test_word_is_read_in_order_with_all_that_is_around_its_body():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Harbour Board"
    document.sections[0].footer.paragraphs[0].text = "Draft"
    document.add_heading("Tides")
    table = document.add_table(1, 2)
    table.cell(0, 0).text, table.cell(0, 1).text = "Dover", "06:10"
    document.add_paragraph("MORE")
    box = f"<w:drawing><w:txbxContent>{paragraph('Boxed')}</w:txbxContent></w:drawing>"
    more = (
        "<w:p><w:r><w:t>Sl</w:t></w:r><w:del><w:r><w:delText>old</w:delText></w:r></w:del>"
        '<w:ins><w:r><w:t>ack</w:t><w:footnoteReference w:id="2"/></w:r></w:ins>'
        f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
        "</mc:AlternateContent></w:r></w:p>"
        f"<w:sdt><w:sdtContent>{paragraph('Signed')}</w:sdtContent></w:sdt>"
    )
    link = '<Relationship Id="n" Type="x/footnotes" Target="footnotes.xml"/></Relationships>'
    note = (
        f'<w:footnotes {W}><w:footnote w:id="2">{paragraph("At neaps")}</w:footnote></w:footnotes>'
    )
    changes = {
        "word/document.xml": lambda xml: xml.replace(paragraph("MORE"), more),
        "word/_rels/document.xml.rels": lambda xml: xml.replace("</Relationships>", link),
        "word/footnotes.xml": lambda _: note,
    }
    read = read_content("a.docx", repacked(saved(document.save), changes))
    assert read.text == "Harbour Board\nTides\nDover\t06:10\nSlack\nBoxed\nSigned\nAt neaps\nDraft"
    for labelled in ("[Heading1] Tides", "| Dover | 06:10 |", "Slack[footnote 2]", "[Footer]"):
        assert labelled in read.outline
    assert read.notices == []


def test_a_workbook_is_read_as_it_is_shown_and_as_it_is_stored():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Dues"
    sheet.append(["Harbour dues"])
    sheet.merge_cells("A1:C1")
    sheet.append([1234.5, 0.256, datetime.date(2026, 3, 4), "=A2*2", True])
    for cell, code in zip(sheet[2], ['"$"#,##0.00', "0.0%", "d mmm yyyy"], strict=False):
        cell.number_format = code
    sheet["A1"].comment, sheet.oddFooter.center.text = Comment("Check this", "Ann"), "Private"
    chart = BarChart()
    chart.title = "By month"
    chart.add_data(Reference(sheet, 1, 2, 1, 2))
    sheet.add_chart(chart)
    book.create_sheet("Far")["XFD9000"] = "corner"
    book["Far"].sheet_state = "hidden"
    book.create_chartsheet("Plot").add_chart(BarChart())
    read = read_content("a.xlsx", saved(book.save))
    row = "$1,234.50 (1234.5)\t25.6% (0.256)\t4 Mar 2026 (2026-03-04)\t=A2*2\tTRUE"
    assert read.text.split("\n")[:6] == [
        *("Dues", "Harbour dues", row, "Private", "Check this", "By month")
    ]
    for labelled in ("cells: A1:C1", "D2: =A2*2", "hidden] Far", "XFD9000: corner", "barChart"):
        assert labelled in read.outline
    assert (read.gap, "never computed" in read.remark) == ("", True)


@pytest.mark.parametrize(("stored", "shown"), [(0, "=1+2"), (3, "3 (=1+2)")])
def test_a_formula_has_a_value_only_if_one_was_computed(stored, shown):
    with xlsxwriter.Workbook(stream := io.BytesIO()) as book:
        book.add_worksheet("S").write_formula("A1", "=1+2", None, stored)
    assert read_content("a.xlsx", stream.getvalue()).text == f"S\n{shown}"


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (2.675, "0.00", "2.68"),
        (-1200, "#,##0;[Red](#,##0)", "(1,200)"),
        (-5, "$0", "-$5"),
        (1200, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_)', "$1,200.00"),
        (9.5, "#,##0.00\\ [$€-407]", "9.50 €"),
        (2_500_000, '0.0,,"M"', "2.5M"),
        (42, "00000", "00042"),
        (1.5, "0.0#", "1.5"),
        (1.5, "General", ""),
        (1.5, "# ?/?", ""),
        (1500, "0.00E+00", ""),
        (datetime.datetime(2026, 3, 4), "dd/mm/yy;@", "04/03/26"),
        (datetime.datetime(2026, 3, 4, 6), "m/d/yy h:mm", ""),
    ],
)
def test_number_formats(value, code, shown):
    show = shown_date if isinstance(value, datetime.datetime) else shown_number
    assert show(value, code) == shown


def test_slides_are_read_in_the_order_that_they_are_shown():
    deck, place = pptx.Presentation(), (0, 0, 900, 900)
    second, first = (deck.slides.add_slide(deck.slide_layouts[5]) for _ in range(2))
    deck.slides._sldIdLst.append(deck.slides._sldIdLst[0])
    first.shapes.title.text = "Tides"
    first.shapes.add_group_shape().shapes.add_group_shape().shapes.add_textbox(*place).text = "Deep"
    first.notes_slide.notes_text_frame.text = "Speak slowly"
    table = second.shapes.add_table(1, 2, *place).table
    table.cell(0, 0).text, table.cell(0, 1).text = "Dover", "06:10"
    data = CategoryChartData()
    data.categories = ["May", "June"]
    data.add_series("Ships", [3, 4])
    second.shapes.add_chart(XL_CHART_TYPE.PIE, *place, data)
    second.shapes.add_picture(io.BytesIO(picture()), *place)
    read = read_content("a.pptx", saved(deck.save))
    assert read.text == "Tides\nDeep\nSpeak slowly\nDover\t06:10\nShips\nMay\tJune\n3\t4"
    for labelled in ("[Speaker's notes]", "[Slide 2 of 2]", "pieChart", "[Picture, not shown"):
        assert labelled in read.outline


def test_a_pdf_has_its_fields_and_comments_and_a_scan_is_a_gap_with_an_image():
    writer = pdf_writer("High water")
    writer.add_annotation(0, FreeText(text="Check", rect=(0, 0, 50, 50)))
    field = {"/Subtype": NameObject("/Widget"), "/FT": NameObject("/Tx")}
    field |= {"/T": TextStringObject("port"), "/V": TextStringObject("Dover")}
    added = writer.add_annotation(0, {NameObject(key): value for key, value in field.items()})
    fields = {NameObject("/Fields"): ArrayObject([added.indirect_reference])}
    writer.root_object[NameObject("/AcroForm")] = DictionaryObject(fields)
    writer.add_blank_page()
    writer.append(io.BytesIO(picture("PDF")))
    writer.encrypt("", "owner", algorithm="RC4-128")  # which anyone may open
    read = read_content("a.pdf", saved(writer.write))
    assert (read.text, len(read.images)) == ("High water\nCheck\nDover", 1)
    assert "[Field port] Dover" in read.outline
    assert read.gap.endswith("in place of text on page 3")


def locked():
    writer = pdf_writer("Hidden")
    writer.encrypt("password", algorithm="RC4-128")
    return saved(writer.write)


def declaring_gigabytes():
    data = bytearray(workbook(["a"]))
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, 3 * 2**30)
    return bytes(data)


@pytest.mark.parametrize(
    ("name", "make", "fault", "gap"),
    [
        ("a.xlsx", lambda: b"port,time\n", "an Excel workbook, but is plain text", ""),
        ("a.docx", lambda: b"", "is empty", ""),
        ("a.docx", lambda: word("a")[:900], "damaged", ""),
        (
            "a.docx",
            lambda: repacked(word(), {"word/document.xml": lambda x: x[:-9]}),
            "damaged",
            "",
        ),
        ("a.pdf", lambda: pdf("a")[:60], "damaged", ""),
        ("a.png", lambda: picture()[:50], "damaged", ""),
        ("a.pptx", lambda: word("a"), "but is a Word document", ""),
        ("a.pdf", locked, "", "encrypted"),
        ("a.xlsx", lambda: OLE + "EncryptedPackage".encode("utf-16-le"), "", "encrypted"),
        ("a.doc", lambda: OLE, "", "before 2007"),
        ("a.xlsx", declaring_gigabytes, "", "unpacks to over"),
    ],
)
def test_a_broken_file_is_told_from_one_that_is_not_read(name, make, fault, gap):
    read = read_content(name, make())
    assert (bool(read.fault), bool(read.gap)) == (bool(fault), bool(gap))
    assert fault in read.fault
    assert gap in read.gap


@pytest.mark.parametrize(("limit", "most"), [("_MEMORY", 64 * 2**20), ("_SECONDS", 0)])
def test_a_parser_is_stopped_at_its_limits(monkeypatch, limit, most):
    monkeypatch.setattr(content, limit, most)
    many = {"word/document.xml": lambda x: x.replace("<w:body>", "<w:body>" + "<w:p/>" * 10**6)}
    read = read_content("a.docx", repacked(word(limit), many))
    assert (read.text, read.fault) == (None, "")
    assert "could not be parsed" in read.gap


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP"])
def test_an_image_is_made_to_fit_every_provider(kind):
    noise = Image.frombytes("RGB", (2000, 400), random.Random(1).randbytes(2_400_000))
    read = read_content("picture", saved(noise.save, kind) if kind == "PNG" else picture(kind))
    ((media_type, encoded),) = read.images
    image = Image.open(io.BytesIO(data := base64.b64decode(encoded)))
    assert (
        media_type == Image.MIME[image.format] == ("image/jpeg" if kind == "PNG" else "image/png")
    )
    assert (image.width, len(data) <= 10**6) == (1568 if kind == "PNG" else 40, True)
    assert f"{kind} image" in read.outline
