"""Stream the rows of a JSONL file, a CSV file or a folder for each label."""

import csv
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple, TextIO

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.kinds.hub.labels import normalised
from skill_eval.evals.kinds.hub.task import DatasetTask, column_key
from skill_eval.facts.scan.encoding_notes import tell_guess, telling_guesses
from skill_eval.skill.decoding import SNIFF_BYTES, binary_kind, decode, wide_encoding
from skill_eval.skill.document import Document

_SAMPLE_BYTES = 256 * 1024
_LONGEST_LINE = 16 * 1024 * 1024
_LINES_ABOVE_HEADER = 50
_DELIMITERS = ",;\t|"
_LITTER = ("thumbs.db", "desktop.ini", "__macosx")
_FORMATS = "Give JSONL, CSV, or a folder that holds a folder of text files for each label."

_key_of = lru_cache(maxsize=1024)(column_key)


class ShapeError(SkillEvalError):
    """The dataset may be sound, but is not laid out as this task needs."""


class DatasetRow(NamedTuple):
    place: str  # for a message, such as `reviews.csv:12`
    values: Mapping[str, Any]  # by `column_key`


def read_rows(path: str, task: DatasetTask) -> Iterator[DatasetRow]:
    if os.path.isdir(path):
        return _folder_rows(path, task)
    if not os.path.isfile(path):
        cause = "is not a regular file" if os.path.exists(path) else "does not exist"
        raise SkillEvalError(f"{path}: this path {cause}. {_FORMATS}")
    first = next((line.lstrip() for line in _lines(path) if line.strip()), "")
    if not first:
        return iter(())
    is_json = first.startswith("{") or path.lower().endswith((".jsonl", ".ndjson", ".json"))
    return _json_rows(path) if is_json else _csv_rows(path, task)


def wanted_columns(task: DatasetTask) -> str:
    return ", ".join(" or ".join(f"`{name}`" for name in names) for names in task.columns)


def quoted(names: Sequence[str], most: int = 8) -> str:
    return ", ".join(f"`{name[:40]}`" for name in names[:most]) + ", …" * (len(names) > most)


def _head(path: str, size: int = SNIFF_BYTES) -> bytes:
    with open(path, "rb") as stream:
        head = stream.read(size)
    if binary_kind(head):
        raise SkillEvalError(f"{path} is not text. Unpack it, or export it. {_FORMATS}")
    return head


def _lines(path: str) -> Iterator[str]:
    """Latin-1 keeps every byte, so a line can be decoded once it has been split off."""
    wide, encoding = wide_encoding(_head(path)), None
    with open(path, encoding=wide or "latin-1", errors="replace") as stream:
        for number, line in enumerate(_bounded_lines(stream), 1):
            if len(line) == _LONGEST_LINE:
                raise SkillEvalError(f"{path}:{number}: this line is over 16 MB. {_FORMATS}")
            if not wide and not line.isascii():
                encoding = encoding or _encoding_from(path, number)
                try:
                    line = line.encode("latin-1").decode(encoding)
                except UnicodeDecodeError:
                    raise SkillEvalError(
                        f"{path}:{number}: this line is not {encoding}, as the file's start is. "
                        "Save the file as UTF-8."
                    ) from None
            yield line.lstrip("\ufeff")


def _bounded_lines(stream: TextIO) -> Iterator[str]:
    return iter(lambda: stream.readline(_LONGEST_LINE), "")


def _encoding_from(path: str, number: int) -> str:
    """From the first line that is not ASCII. If that is not UTF-8, those after it have a say."""
    with open(path, encoding="latin-1") as stream:
        sample = next(islice(_bounded_lines(stream), number - 1, None), "")
        if decode(path, sample.encode("latin-1")).doubtful:
            sample += stream.read(_SAMPLE_BYTES) + stream.readline(_LONGEST_LINE)
    document = decode(path, sample.encode("latin-1"))
    tell_guess(document, lines_above=number - 1)
    return document.encoding.removeprefix("damaged ")


def _json_rows(path: str) -> Iterator[DatasetRow]:
    advice = "JSONL has one whole {...} object on each line"
    for number, line in enumerate(_lines(path), 1):
        if not line.strip():
            continue
        place = f"{path}:{number}"
        if line.lstrip().startswith("["):
            raise SkillEvalError(f"{place}: this is a list. {advice}: `jq -c '.[]'` makes that.")
        try:
            record = json.loads(line, strict=False)
        except (ValueError, RecursionError) as error:
            cause = f" at column {error.pos + 1}" if isinstance(error, json.JSONDecodeError) else ""
            raise SkillEvalError(f"{place}: not valid JSON{cause}. {advice}.") from None
        if not isinstance(record, dict):
            raise SkillEvalError(f"{place}: this is not an object. {advice}.")
        yield DatasetRow(place, {_key_of(key): value for key, value in record.items()})


def _csv_rows(path: str, task: DatasetTask) -> Iterator[DatasetRow]:
    csv.field_size_limit(_LONGEST_LINE)
    lines = _lines(path)
    top = list(islice(lines, _LINES_ABOVE_HEADER))
    above, delimiter, header = _find_header(path, top, task)
    body = chain(top[above:], lines)
    reader = csv.reader(body, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        place = f"{path}:{above + reader.line_num + 1}"
        try:
            cells = next(reader, None)
        except csv.Error:
            raise SkillEvalError(
                f"{place}: a quote in this row is not closed where its cell ends. "
                'Put the cell in quotes, and double each " inside it.'
            ) from None
        if cells is None:
            return
        if any(map(str.strip, cells[len(header) :])):
            raise SkillEvalError(
                f"{place}: this row has {len(cells)} cells, and the header has {len(header)}. "
                f"Put any text that holds {delimiter!r} in quotes."
            )
        if any(map(str.strip, cells)):
            yield DatasetRow(
                place, dict(zip(header, chain(cells, [""] * len(header)), strict=False))
            )


def _find_header(path: str, top: list[str], task: DatasetTask) -> tuple[int, str, list[str]]:
    """The first line that names the task's columns: its number, its delimiter and its names."""
    wanted = [set(map(column_key, names)) for names in task.columns]
    guesses = [
        (number, delimiter, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
        for number, line in enumerate(top, 1)
        for delimiter in _DELIMITERS
    ]

    def fit(guess: tuple[int, str, list[str]]) -> int:
        keys = set(map(column_key, guess[2]))
        return sum(not keys.isdisjoint(names) for names in wanted)

    number, delimiter, cells = best = max(guesses, key=fit)
    if fit(best) < len(wanted):
        if not fit(best):
            first_rows = (guess for guess in guesses if sum(map(bool, guess[2])) > 1)
            number, _, cells = next(first_rows, best)
        raise ShapeError(
            f"{path}:{number}: the task {task.name} needs a header row with "
            f"{wanted_columns(task)}, and this row has {quoted(cells)}. "
            "Rename the columns, or name them in a task file."
        )
    header = list(map(column_key, cells))
    while not header[-1]:
        header.pop()
    for key in header:
        if header.count(key) > 1 and any(key in names for names in wanted):
            raise SkillEvalError(f"{path}:{number}: two columns are named `{key}`. Rename one.")
    return number, delimiter, header


def _visible(folder: str) -> list[str]:
    names = os.listdir(folder)
    return sorted(name for name in names if name[0] != "." and name.lower() not in _LITTER)


def _folder_rows(path: str, task: DatasetTask) -> Iterator[DatasetRow]:
    """Files beside the folders, such as a README, are no records."""
    folders = [name for name in _visible(path) if os.path.isdir(os.path.join(path, name))]
    if not folders:
        raise SkillEvalError(f"{path} has no folders in it. {_FORMATS}")
    for name in folders:
        if not task.labels.of_value(name) and normalised(name) not in task.unlabelled:
            raise ShapeError(
                f"{os.path.join(path, name)}: this folder is not named for a label of the task "
                f"{task.name} ({quoted(task.labels.names)}). Give the folder that holds those, "
                "or put this name under `aliases` or `unlabelled` in a task file."
            )
    if len(task.fields) > 1:
        raise ShapeError(f"{path}: a text file is one field, and the task {task.name} has more.")
    text_key, label_key = (column_key(names[0]) for names in task.columns)
    with telling_guesses(path) as tell:
        for name in folders:
            is_labelled = normalised(name) not in task.unlabelled
            for file in _files_under(os.path.join(path, name)):
                document = _read(file) if is_labelled else Document(file, "")
                tell(document)
                yield DatasetRow(file, {text_key: document.text, label_key: name})


def _files_under(folder: str) -> Iterator[str]:
    for name in _visible(folder):
        path = os.path.join(folder, name)
        if os.path.isdir(path) and not os.path.islink(path):
            yield from _files_under(path)
        else:
            yield path


def _read(path: str) -> Document:
    if not os.path.isfile(path) or (size := os.path.getsize(path)) > _LONGEST_LINE:
        raise SkillEvalError(f"{path}: this is not a regular file of up to 16 MB. Move it away.")
    return decode(path, _head(path, size))
