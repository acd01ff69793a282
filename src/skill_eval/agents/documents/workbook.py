"""The cells of an Excel workbook, sheet by sheet, as they are shown and as they are stored."""

import datetime
import io
import re
from collections.abc import Iterator
from html import unescape
from typing import Any

import openpyxl

from skill_eval.agents.documents.extract import Extract, Line, label
from skill_eval.agents.documents.number_formats import shown_date, shown_number
from skill_eval.agents.documents.office import Part, attribute

_NOT_COMPUTED = (
    "it has formulas whose values were never computed, so only the formulas are given. "
    "A spreadsheet program computes them on opening it"
)
# A sheet's XML can be too large to hold as a tree.
_MERGED = re.compile(rb"<(?:\w+:)?mergeCell ref=[\"']([^\"']+)")
_MARGINS = re.compile(rb"<(?:\w+:)?(?:odd|even|first)(Header|Footer)\b[^>/]*>([^<]+)")
_RESULT = re.compile(rb"(?:</(?:\w+:)?f>|<(?:\w+:)?f [^>]*/>)\s*<(?:\w+:)?v>(?!0?<)")


def read_workbook(data: bytes, extract: Extract) -> None:
    book = Part.main(data, extract)
    entries = book.root.iterfind("{*}sheets/{*}sheet")
    sheets = [(entry, book.linked(attribute(entry, "id"))) for entry in entries]
    # XlsxWriter stores 0 as the value of every formula.
    is_computed = any(_RESULT.search(part.data) for _, part in sheets)
    written, stored = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=each, keep_links=False)
        for each in (False, True)
    )
    for entry, part in sheets:
        name, is_hidden = entry.get("name", ""), entry.get("state", "visible") != "visible"
        extract.add([Line(name, f"[Sheet{', hidden' * is_hidden}] {name}")])
        if merged := b", ".join(_MERGED.findall(part.data)):
            extract.add([label(f"Merged cells: {merged.decode()}")])
        if written[name] in written.worksheets:  # and not a chart alone
            extract.add(_rows(written[name], stored[name], is_computed, extract))
        extract.add(_around_cells(part))


def _rows(written: Any, stored: Any, is_computed: bool, extract: Extract) -> Iterator[Line]:
    for sheet in (written, stored):
        sheet.reset_dimensions()  # some programs write them wrongly
    # With no value to fetch, one pass over the sheet will do.
    pairs = (
        zip(written.rows, stored.rows, strict=True)
        if is_computed
        else ((x, x) for x in written.rows)
    )
    for row, results in pairs:
        texts, labelled = [], []
        for cell, result in zip(row, results, strict=True):
            text = _value(result)
            if cell.data_type == "f":
                formula = str(getattr(cell.value, "text", cell.value))
                if is_computed and (text or result.data_type == "str"):
                    text = f"{text} ({formula})"
                else:
                    text, extract.remark = formula, _NOT_COMPUTED
            texts.append(text)
            labelled += [f"{cell.coordinate}: {text}"] if text else []
        if labelled:
            yield Line("\t".join(texts).rstrip("\t"), " | ".join(labelled))


def _value(cell: Any) -> str:
    """As it is shown, and then as it is stored if that differs."""
    match value := cell.value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            plain = f"{value:.15g}"
            shown = shown_number(value, cell.number_format)
        case datetime.datetime():
            plain = value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
            shown = shown_date(value, cell.number_format)
        case _:
            return str(value)
    return f"{shown} ({plain})" if shown and shown != plain else plain


def _around_cells(sheet: Part) -> Iterator[Line]:
    for kind, coded in _MARGINS.findall(sheet.data):
        codes = r'&(?:"[^"]*"|K\w{6}|\d+|[A-Z])'  # for fonts, places and page numbers
        text = " ".join(re.sub(codes, " ", unescape(coded.decode())).split()).replace("&&", "&")
        yield Line(text, f"[{kind.decode()}] {text}")
    for part in sheet.related("comments"):
        for comment in part.root.iterfind(".//{*}comment"):
            text = "".join(each.text or "" for each in comment.iterfind(".//{*}t"))
            yield Line(text, f"[Comment on {comment.get('ref')}] {text}")
    for drawing in sheet.related("drawing"):
        yield from drawing.lines()
