"""Reporters: each is given results one at a time, and returns the text to write next."""

import importlib
import json
from collections.abc import Callable, Iterable
from functools import partial
from typing import Protocol

from skill_eval.audit.results.findings import Finding
from skill_eval.audit.results.result import AuditResult, policy_notes
from skill_eval.render.audit import text
from skill_eval.render.audit.approvals import Approvals
from skill_eval.render.audit.text import Row, RunInfo
from skill_eval.render.audit.wording import excluded_line, silenced_notes
from skill_eval.render.backends.terminal import printable


class Reporter(Protocol):
    def add(self, result: AuditResult) -> str: ...

    def finish(self) -> str: ...


class _Lines:
    def __init__(self, line: Callable[[AuditResult], str], last: Iterable[str] = ()) -> None:
        self._line = line
        self._last = last

    def add(self, result: AuditResult) -> str:
        return self._line(result) + "\n"

    def finish(self) -> str:
        return "".join(f"{line}\n" for line in self._last)


class _JsonArray:
    def __init__(self) -> None:
        self._is_empty = True

    def add(self, result: AuditResult) -> str:
        opening, self._is_empty = "[\n" if self._is_empty else ",\n", False
        return opening + "  " + _indented(result).replace("\n", "\n  ")

    def finish(self) -> str:
        return "[]\n" if self._is_empty else "\n]\n"


def _indented(result: AuditResult) -> str:
    return json.dumps(result.to_dict(), indent=2)


class _Text:
    def __init__(self, info: RunInfo) -> None:
        self._info = info
        self._rows: list[Row] = []
        self._shared: dict[Finding, None] = {}
        self._first: AuditResult | None = None
        self._approvals = Approvals()
        self._policies: list[str] = []

    def add(self, result: AuditResult) -> str:
        """The first result is held back, as a skill that turns out to be alone is shown in full."""
        self._rows.append(Row.of(result, self._info.options))
        self._approvals.add(result)
        self._policies += result.policies
        self._shared.update(dict.fromkeys(result.collection_findings))
        if len(self._rows) == 1:
            self._first = result
            return ""
        held, self._first = self._first, None
        options = self._info.options
        reports = [each for each in (held, result) if each and text.has_news(each, options)]
        return "".join(text.skill_report(each, options, alone=False) + "\n" for each in reports)

    def finish(self) -> str:
        options, excluded = self._info.options, excluded_line(len(self._info.excluded))
        excluded += "".join(f"{note}\n" for note in silenced_notes(self._info.silenced))
        policies = "".join(f"{printable(note)}\n" for note in policy_notes(self._policies))
        ending = policies + excluded + self._approvals.text()
        if self._first:
            return text.skill_report(self._first, options) + ending
        if self._rows:
            return text.summary(self._rows, list(self._shared), options) + ending
        return excluded if self._info.silenced else ""


class _Document:
    """A format that needs every result first. Its module is imported only when it is used."""

    def __init__(self, module: str, info: RunInfo) -> None:
        self._module = module
        self._info = info
        self._results: list[AuditResult] = []

    def add(self, result: AuditResult) -> str:
        self._results.append(result)
        return ""

    def finish(self) -> str:
        from skill_eval.render.audit.summary import Report

        module = importlib.import_module(f"skill_eval.render.audit.{self._module}")
        document: str = module.render(Report(self._results, self._info))
        return document


_REPORTERS: dict[str, Callable[[RunInfo], Reporter]] = {
    "text": _Text,
    "json": lambda info: _Lines(_indented) if info.is_single else _JsonArray(),
    "jsonl": lambda _: _Lines(lambda result: json.dumps(result.to_dict())),
    **{name: partial(_Document, name) for name in ("sarif", "github", "markdown", "junit", "html")},
}
FORMATS = tuple(_REPORTERS)


def reporter_for(name: str, info: RunInfo) -> Reporter:
    if name == "quiet":
        line = partial(text.quiet_line, options=info.options)
        return _Lines(line, map(text.quiet_excluded_line, info.silenced))
    return _REPORTERS[name](info)
