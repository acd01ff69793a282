"""Read an upload's files, and stop at the first byte that passes a limit."""

from fastapi import Request
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import MultipartParser, parse_options_header

from skill_eval.base.errors import SkillEvalError
from skill_eval.server.workbench import unpacking


class _Collector:
    def __init__(self, is_zip: bool) -> None:
        self.files: unpacking.Files = []
        self.is_whole = False
        self._is_zip = is_zip
        self._parts = self._total = 0
        self._header, self._name = [b"", b""], ""
        self._content = bytearray()

    def on_part_begin(self) -> None:
        self._name, self._parts = "", self._parts + 1
        if self._parts > unpacking.MAX_ENTRIES:
            raise unpacking.too_large(f"The upload has more than {unpacking.MAX_ENTRIES:,} parts")

    def on_header_field(self, data: bytes, start: int, end: int) -> None:
        self._header[0] += data[start:end]

    def on_header_value(self, data: bytes, start: int, end: int) -> None:
        self._header[1] += data[start:end]

    def on_header_end(self) -> None:
        (field, value), self._header = self._header, [b"", b""]
        if field.lower() == b"content-disposition":
            name = parse_options_header(value)[1].get(b"filename", b"").decode("utf-8", "replace")
            self._name = "" if unpacking.is_litter(name) else name
            unpacking.check_file_count(len(self.files) + bool(self._name))

    def on_part_data(self, data: bytes, start: int, end: int) -> None:
        self._total += end - start
        unpacking.check_total_size(self._total)
        if self._name:
            self._content += data[start:end]
            if not self._is_zip:
                unpacking.check_file_size(self._name, len(self._content))

    def on_part_end(self) -> None:
        if self._name:
            self.files.append((self._name, bytes(self._content)))
        self._content.clear()

    def on_end(self) -> None:
        self.is_whole = True


async def read_files(request: Request, *, is_zip: bool) -> unpacking.Files:
    """Every part that has a file name, whatever its field is called."""
    how = "one zip as `file`" if is_zip else "each file as `files`, with its path as its name"
    advice = f"Send multipart/form-data with {how}."
    kind, options = parse_options_header(request.headers.get("content-type"))
    if kind.lower() != b"multipart/form-data" or not options.get(b"boundary"):
        raise SkillEvalError(f"This is not an upload. {advice}")
    found = _Collector(is_zip)
    try:
        parser = MultipartParser(
            options[b"boundary"],
            {
                "on_part_begin": found.on_part_begin,
                "on_header_field": found.on_header_field,
                "on_header_value": found.on_header_value,
                "on_header_end": found.on_header_end,
                "on_part_data": found.on_part_data,
                "on_part_end": found.on_part_end,
                "on_end": found.on_end,
            },
        )
        async for chunk in request.stream():
            parser.write(chunk)
    except FormParserError:
        found.is_whole = False
    if not found.is_whole:
        raise SkillEvalError(f"The upload is malformed or was cut short. {advice}")
    if not found.files or (is_zip and len(found.files) > 1):
        raise SkillEvalError(f"The upload has {len(found.files) or 'no'} files. {advice}")
    return found.files
