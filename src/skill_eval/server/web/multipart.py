"""Read an upload's files, and stop at the first byte that passes a limit."""

from fastapi import Request
from python_multipart.multipart import parse_options_header
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from skill_eval.base.errors import SkillEvalError
from skill_eval.server.workbench import unpacking


class _Form(MultiPartParser):
    """Starlette alone sets no limit on a file, and takes a body that is cut short as whole."""

    spool_max_size = unpacking.MAX_UPLOAD_BYTES  # so that nothing goes to disk

    def __init__(self, request: Request, is_zip: bool) -> None:
        most = unpacking.MAX_ENTRIES
        super().__init__(request.headers, request.stream(), max_files=most, max_fields=most)
        self.max_part_size = unpacking.MAX_UPLOAD_BYTES
        self.files: list[tuple[str, UploadFile]] = []
        self.is_whole, self._is_zip, self._name = False, is_zip, ""
        self._size = self._total = 0

    def on_headers_finished(self) -> None:
        if len(self.items) >= unpacking.MAX_ENTRIES:
            raise unpacking.too_large(f"The upload has more than {unpacking.MAX_ENTRIES:,} parts")
        super().on_headers_finished()
        self._name, self._size = "", 0
        file = self._current_part.file
        if file and file.filename and not unpacking.is_litter(file.filename):
            self._name = file.filename
            self.files.append((self._name, file))
            unpacking.check_file_count(len(self.files))

    def on_part_data(self, data: bytes, start: int, end: int) -> None:
        self._size, self._total = self._size + end - start, self._total + end - start
        unpacking.check_total_size(self._total)
        if self._name and not self._is_zip:
            unpacking.check_file_size(self._name, self._size)
        super().on_part_data(data, start, end)

    def on_end(self) -> None:
        self.is_whole = True


async def read_files(request: Request, *, is_zip: bool) -> unpacking.Files:
    """Every part that has a file name, whatever its field is called."""
    how = "one zip as `file`" if is_zip else "each file as `files`, with its path as its name"
    advice = f"Send multipart/form-data with {how}."
    kind, options = parse_options_header(request.headers.get("content-type"))
    if kind.lower() != b"multipart/form-data" or not options.get(b"boundary"):
        raise SkillEvalError(f"This is not an upload. {advice}")
    form = _Form(request, is_zip)
    try:
        await form.parse()
    except MultiPartException:
        form.is_whole = False
    if not form.is_whole:
        raise SkillEvalError(f"The upload is malformed or was cut short. {advice}")
    files = [(name, await file.read()) for name, file in form.files]
    if not files or (is_zip and len(files) > 1):
        raise SkillEvalError(f"The upload has {len(files) or 'no'} files. {advice}")
    return files
