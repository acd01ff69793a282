"""The text of Word and PowerPoint files, whose paragraphs and tables have the same shape.

python-docx would pass over footnotes, text boxes, content controls and tracked insertions.
"""

import io
import posixpath
from collections.abc import Iterator
from functools import cached_property
from urllib.parse import unquote
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from skill_eval.agents.documents.extract import DamagedError, Extract, Line, UnreadError, label

_MOST_UNPACKED_MB = 200
# Settings, what was deleted, and the twin of a shape that is there for older programs.
_NOT_TEXT = ("pPr", "rPr", "del", "moveFrom", "Fallback", "rt")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTES = ("footnote", "endnote", "comment")


def name_of(node: Element) -> str:
    return node.tag.rpartition("}")[2]


def attribute(node: Element | None, name: str) -> str:
    """In any namespace, as those of strict and of transitional files differ."""
    values = () if node is None else node.items()
    return next((value for key, value in values if key.endswith(f"}}{name}")), "")


class Part:
    """One file in the archive that a document is."""

    def __init__(self, archive: ZipFile, path: str, extract: Extract) -> None:
        self._archive, self._path, self._extract = archive, path, extract

    @classmethod
    def main(cls, data: bytes, extract: Extract) -> "Part":
        archive = ZipFile(io.BytesIO(data))
        # No member is ever unpacked past the size that it declares.
        if sum(each.file_size for each in archive.infolist()) > _MOST_UNPACKED_MB * 2**20:
            raise UnreadError(f"it unpacks to over {_MOST_UNPACKED_MB} MB")
        for name in archive.namelist():
            if name.startswith("docProps/") and name.endswith(".xml"):
                extract.metadata += cls(archive, name, extract).root.itertext()
            elif name.endswith(".rels"):
                links = cls(archive, name, extract).root
                extract.metadata += (x.get("Target", "") for x in links if x.get("TargetMode"))
        if not (found := cls(archive, "", extract).related("officeDocument")):
            raise DamagedError("it names no main part")
        return found[0]

    @cached_property
    def data(self) -> bytes:
        for name in self._archive.namelist():
            if self._path.lower() in (name.lower(), unquote(name).lower()):
                return self._archive.read(name)
        raise DamagedError(f"its part {self._path} is missing")

    @cached_property
    def root(self) -> Element:
        return fromstring(self.data)

    @cached_property
    def _links(self) -> dict[str, Element]:
        folder, name = posixpath.split(self._path)
        path = posixpath.join(folder, "_rels", f"{name}.rels")
        try:
            return {x.get("Id", ""): x for x in Part(self._archive, path, self._extract).root}
        except DamagedError:
            return {}

    def linked(self, link: str) -> "Part":
        if link not in self._links:
            raise DamagedError(f"{self._path} refers to a part that is missing")
        target = unquote(self._links[link].get("Target", ""))
        path = posixpath.normpath(posixpath.join("/", posixpath.dirname(self._path), target))
        return Part(self._archive, path.lstrip("/"), self._extract)

    def related(self, kind: str) -> list["Part"]:
        links = self._links.items()
        return [self.linked(key) for key, x in links if x.get("Type", "").endswith(f"/{kind}")]

    def lines(self, parent: Element | None = None) -> Iterator[Line]:
        """In the order of the file, which is that of reading."""
        for node in self.root if parent is None else parent:
            yield from self._lines_of(node)

    def _lines_of(self, node: Element) -> Iterator[Line]:
        match name_of(node):
            case "p":
                yield from self._paragraph(node)
            case "tr" if node.find("{*}trPr/{*}del") is None:
                yield self._row(node)
            case "pic":
                about = node.find(".//{*}cNvPr[@descr]")
                described = "" if about is None else f": {about.get('descr')}"
                yield label(f"Picture, not shown{described}")
            case "chart" if link := attribute(node, "id"):
                yield from self.linked(link).chart()
            case "relIds":
                yield label("Diagram")
                yield from self.linked(attribute(node, "dm")).lines()
            case "altChunk":
                self._extract.gaps.append("it has a part in another format, such as HTML")
            case name if name not in (*_NOT_TEXT, "tr"):
                yield from self.lines(node)

    def _paragraph(self, node: Element) -> Iterator[Line]:
        anchored: list[Line] = []
        runs = list(self._runs(node, anchored))
        if (labelled := "".join(run.labelled for run in runs)).strip():
            style = attribute(node.find("{*}pPr/{*}pStyle"), "val")
            marks = [style and f"[{style}]", "" if node.find("{*}pPr/{*}numPr") is None else "-"]
            yield Line(
                "".join(run.text for run in runs), " ".join(filter(None, [*marks, labelled]))
            )
        yield from anchored

    def _runs(self, parent: Element, anchored: list[Line]) -> Iterator[Line]:
        for node in parent:
            name = name_of(node)
            if name == "t" or name in _CHARACTERS:
                text = _CHARACTERS.get(name) or node.text or ""
                yield Line(text, text)
            elif (note := name.removesuffix("Reference")) in _NOTES:
                yield label(f"{note} {attribute(node, 'id')}")
            elif name in ("drawing", "pict", "object"):
                anchored += self.lines(node)
            elif name not in _NOT_TEXT:
                yield from self._runs(node, anchored)
                link = self._links.get(attribute(node, "id")) if name == "hyperlink" else None
                if link is not None:
                    yield label(f"link to {link.get('Target')}")

    def _row(self, row: Element) -> Line:
        found = (x for each in row for x in (each, *each.findall("{*}sdtContent/{*}tc")))
        cells = [list(self.lines(cell)) for cell in found if name_of(cell) == "tc"]
        text = "\t".join(" ".join(line.text for line in cell if line.text) for cell in cells)
        labelled = " | ".join(" ".join(line.labelled for line in cell) for cell in cells)
        return Line(text, f"| {labelled} |")

    def chart(self) -> Iterator[Line]:
        """Its kind, its titles, and each series' name, categories and values."""
        plots = map(name_of, self.root.iterfind(".//{*}plotArea/*"))
        yield label(f"Chart, not shown: {', '.join(x for x in plots if x.endswith('Chart'))}")
        yield from self.lines()
        for side in self.root.iterfind(".//{*}ser/*"):
            values = [value.text or "" for value in side.iterfind(".//{*}v")]
            source = side.findtext(".//{*}f") or ""
            if values or source:
                yield Line("\t".join(values), f"[{name_of(side)}] {' | '.join(values) or source}")


def read_word(data: bytes, extract: Extract) -> None:
    document = Part.main(data, extract)

    def add_margins(kind: str) -> None:
        for lines in dict.fromkeys(tuple(part.lines()) for part in document.related(kind)):
            extract.add_section(kind.capitalize(), lines)

    add_margins("header")
    extract.add([label("Body")])
    extract.add(document.lines())
    for kind in _NOTES:
        for part in document.related(f"{kind}s"):
            for note in part.root:
                extract.add_section(f"{kind} {attribute(note, 'id')}", part.lines(note))
    add_margins("footer")


def read_slides(data: bytes, extract: Extract) -> None:
    deck = Part.main(data, extract)
    entries = deck.root.findall("{*}sldIdLst/{*}sldId")
    for number, entry in enumerate(entries, 1):
        slide = deck.linked(attribute(entry, "id"))
        is_hidden = slide.root.get("show") in ("0", "false")
        extract.add([label(f"Slide {number} of {len(entries)}" + ", hidden" * is_hidden)])
        extract.add(slide.lines())
        for notes in slide.related("notesSlide"):
            shapes = notes.root.iterfind(".//{*}sp")
            said = (each for each in shapes if each.find(".//{*}ph[@type='sldNum']") is None)
            extract.add_section("Speaker's notes", (x for each in said for x in notes.lines(each)))
