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

    def __init__(self, request: Request) -> None:
        most = unpacking.MAX_FILES
        super().__init__(request.headers, request.stream(), max_files=most, max_fields=most)
        self.max_part_size = unpacking.MAX_UPLOAD_BYTES
        self.files: list[tuple[str, UploadFile]] = []
        self.is_whole, self._total = False, 0

    def on_headers_finished(self) -> None:
        if len(self.items) >= unpacking.MAX_FILES:
            raise unpacking.too_large(f"The upload has more than {unpacking.MAX_FILES:,} files")
        super().on_headers_finished()
        file = self._current_part.file
        if file and file.filename and not unpacking.is_not_sent(file.filename):
            self.files.append((file.filename, file))

    def on_part_data(self, data: bytes, start: int, end: int) -> None:
        self._total += end - start
        unpacking.check_total_size(self._total)
        super().on_part_data(data, start, end)

    def on_end(self) -> None:
        self.is_whole = True


async def read_files(request: Request, *, is_single: bool) -> unpacking.Files:
    """Every part that has a file name, whatever its field is called."""
    how = "one file as `file`" if is_single else "each file as `files`, with its path as its name"
    advice = f"Send multipart/form-data with {how}."
    kind, options = parse_options_header(request.headers.get("content-type"))
    if kind.lower() != b"multipart/form-data" or not options.get(b"boundary"):
        raise SkillEvalError(f"This is not an upload. {advice}")
    form = _Form(request)
    try:
        await form.parse()
    except MultiPartException:
        form.is_whole = False
    if not form.is_whole:
        raise SkillEvalError(f"The upload is malformed or was cut short. {advice}")
    files = [(name, await file.read()) for name, file in form.files]
    if not files or (is_single and len(files) > 1):
        raise SkillEvalError(f"The upload has {len(files) or 'no'} files. {advice}")
    return files
