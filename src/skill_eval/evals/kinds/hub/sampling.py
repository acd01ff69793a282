"""Check a dataset's rows against a task, and draw a seeded sample of them."""

import hashlib
import heapq
import json
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from skill_eval.base.errors import SkillEvalError
from skill_eval.base.wording import suggestion
from skill_eval.evals.kinds.hub.labels import normalised
from skill_eval.evals.kinds.hub.rows import (
    DatasetRow,
    ShapeError,
    quoted,
    read_rows,
    wanted_columns,
)
from skill_eval.evals.kinds.hub.task import DatasetTask, column_key, find_task, shipped_tasks

_TOKENS, _TAGS = "tokens", "ner_tags"
_OUTSIDE = ("O", "0")


class DatasetRecord(NamedTuple):
    place: str
    fields: Mapping[str, str]
    label: str


@dataclass(frozen=True, order=True)
class Sample:
    draw: str  # a hash of the seed and the content: the lowest are the sample
    index: int  # among the labelled records, from 0
    record: DatasetRecord


@dataclass(frozen=True)
class Drawn:
    samples: list[Sample]  # by their draw, so that any first part of them is a fair sample too
    seed: int
    records: int
    unlabelled: int  # rows that were passed over


def draw_sample(path: str, task: DatasetTask, size: int | None, seed: int) -> Drawn:
    """Every row is checked. Neither the format nor the order of the rows changes the sample."""
    reader, copies = _Reader(task), Counter[bytes]()

    def candidates() -> Iterator[Sample]:
        for index, record in enumerate(reader.records(path)):
            content = json.dumps([seed, *record.fields.values(), record.label]).encode()
            key = hashlib.sha256(content).digest()[:12]
            copies[key] += 1  # so that equal records are drawn apart from one another
            yield Sample(hashlib.sha256(b"%b%d" % (key, copies[key])).hexdigest(), index, record)

    samples = sorted(candidates()) if size is None else heapq.nsmallest(size, candidates())
    if not samples:
        raise SkillEvalError(f"{path} holds no labelled records.")
    return Drawn(samples, seed, copies.total(), reader.unlabelled)


def fitting_task(path: str) -> DatasetTask:
    """The one shipped task that can read the dataset's first record."""
    tasks, fitting = list(map(find_task, shipped_tasks())), []
    for task in tasks:
        try:
            if next(_Reader(task).records(path), None) is None:
                raise SkillEvalError(f"{path} holds no labelled records.")
        except ShapeError:
            continue
        fitting.append(task)
    if len(fitting) == 1:
        return fitting[0]
    shapes = (
        f"\n  {task.name}: {wanted_columns(task)}; labels {quoted(task.labels.names, 2)}"
        for task in tasks
    )
    raise SkillEvalError(
        f"{path}: {'more than one' if fitting else 'no'} shipped task fits its columns and labels. "
        "Give --task a task file, or one of these names to see what does not fit:" + "".join(shapes)
    )


class _Reader:
    def __init__(self, task: DatasetTask) -> None:
        self.unlabelled = 0
        self._task = task
        self._columns = [tuple(map(column_key, names)) for names in task.columns]

    def records(self, path: str) -> Iterator[DatasetRecord]:
        spans = self._task.iob_fields
        for row in read_rows(path, self._task):
            is_tagged = _TOKENS in row.values and _TAGS in row.values
            found = list(self._spans(row, *spans) if spans and is_tagged else self._plain(row))
            self.unlabelled += not found
            yield from found

    def _plain(self, row: DatasetRow) -> Iterator[DatasetRecord]:
        task = self._task
        *keys, label_key = (self._key_in(row, names) for names in self._columns)
        if normalised(label := _text(row, label_key)) not in task.unlabelled:
            fields = {name: _text(row, key) for name, key in zip(task.fields, keys, strict=True)}
            yield DatasetRecord(row.place, fields, self._label(row, label))

    def _key_in(self, row: DatasetRow, names: tuple[str, ...]) -> str:
        for name in names:
            if name in row.values:
                return name
        raise ShapeError(
            f"{row.place}: the task {self._task.name} needs {wanted_columns(self._task)}, and "
            f"this record has {quoted(list(row.values)) or 'nothing'}. "
            "Add the key, or name the keys in a task file."
        )

    def _label(self, row: DatasetRow, value: str) -> str:
        labels = self._task.labels
        if label := labels.of_value(value):
            return label
        raise ShapeError(
            f"{row.place}: `{value[:80]}` is not a label of the task {self._task.name}."
            f"{suggestion(value, labels.names)} A task file's `aliases` can add a spelling."
        )

    def _spans(self, row: DatasetRow, text_field: str, span_field: str) -> Iterator[DatasetRecord]:
        """A span starts at a B- tag, or at a class number that is a label's alias."""
        tokens, tags = row.values[_TOKENS], row.values[_TAGS]
        if not (isinstance(tokens, list) and isinstance(tags, list) and len(tokens) == len(tags)):
            raise SkillEvalError(f"{row.place}: `{_TOKENS}` and `{_TAGS}` must be equal lists.")
        spans: list[tuple[str, list[str]]] = []
        words: list[str] = []
        for token, tag in zip(map(str, tokens), map(str, tags), strict=True):
            if tag in _OUTSIDE:
                words = []
            elif tag.startswith("I-") or (tag.isdecimal() and not self._task.labels.of_value(tag)):
                words.append(token)
            else:
                spans.append((self._label(row, tag), words := [token]))
        for label, words in spans:
            values = {text_field: " ".join(map(str, tokens)), span_field: " ".join(words)}
            yield DatasetRecord(
                row.place, {name: _clean(values[name]) for name in self._task.fields}, label
            )


def _text(row: DatasetRow, key: str) -> str:
    value = row.values[key]
    if not isinstance(value, str):
        value = "" if value is None else json.dumps(value, ensure_ascii=False)
    if text := _clean(value):
        return text
    raise SkillEvalError(f"{row.place}: `{key}` is empty. Fill it in, or delete this record.")


def _clean(text: str) -> str:
    """As it would be in any format. JSON can spell half of a character, which no API takes."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).encode(errors="replace").decode()
    return text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n").strip()
