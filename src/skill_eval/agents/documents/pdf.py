"""The text of a PDF, page by page, and pictures of the pages that have none."""

import ctypes
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

import pypdfium2
from pypdfium2 import raw

from skill_eval.agents.documents.extract import DamagedError, Extract, Line, UnreadError, label
from skill_eval.agents.documents.pictures import LONGEST_SIDE, encoded
from skill_eval.agents.protocol import MOST_IMAGES
from skill_eval.base.wording import first_few

_STAMP_CHARACTERS = 100  # a scan may have a page number or a stamp as real text


def read_pdf(data: bytes, extract: Extract) -> None:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadError("it is encrypted, and needs a password") from None
        raise DamagedError("no page can be loaded") from None
    document.init_forms()
    extract.metadata += document.get_metadata_dict().values()
    scans = []
    for number, page in enumerate(document, 1):
        text = _plain(page.get_textpage().get_text_range())
        extract.add([label(f"Page {number} of {len(document)}")])
        extract.add(Line(line, line) for line in text.splitlines() if line.strip())
        extract.add(_annotations(page))
        if _is_scan(page, text):
            scans.append(str(number))
            if len(scans) <= MOST_IMAGES:
                scale = LONGEST_SIDE / max(page.get_size())
                extract.images.append(encoded(page.render(scale).to_pil()))
        page.close()
    if scans:
        pages = f"page{'s' * (len(scans) > 1)} {first_few(scans, MOST_IMAGES)}"
        extract.gaps.append(f"it has a scan or a picture in place of text on {pages}")


def _plain(text: str) -> str:
    """Without ligatures, and PDFium's marks for a word that is split between lines."""
    text = re.sub("[\x02\ufffe]", "", text)
    return re.sub("[\ufb00-\ufb06]", lambda found: unicodedata.normalize("NFKC", found[0]), text)


def _is_scan(page: Any, text: str) -> bool:
    if not text.strip():
        return any(each.type != raw.FPDF_PAGEOBJ_TEXT for each in page.get_objects())
    if len(text) > _STAMP_CHARACTERS:
        return False
    boxes = (each.get_bounds() for each in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(covered > 0.8 * page.get_width() * page.get_height())


def _annotations(page: Any) -> Iterator[Line]:
    """The values of a form's fields, and comments, which are no part of a page's own text."""
    form = page.pdf.formenv
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        note = raw.FPDFPage_GetAnnot(page, index)
        if raw.FPDFAnnot_GetSubtype(note) != raw.FPDF_ANNOT_WIDGET:
            name, text = "Comment", _string(raw.FPDFAnnot_GetStringValue, note, b"Contents")
        else:
            name = f"Field {_string(raw.FPDFAnnot_GetFormFieldName, form, note)}"
            text = _string(raw.FPDFAnnot_GetFormFieldValue, form, note)
        raw.FPDFPage_CloseAnnot(note)
        if text:
            yield Line(text, f"[{name}] {text}")


def _string(getter: Any, *arguments: object) -> str:
    size = getter(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    getter(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return buffer.raw.decode("utf-16-le", "replace").rstrip("\0")
