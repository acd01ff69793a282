"""What `functional`, `trigger` and `report` do with their skills: plan, run, save and print."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NoReturn

import click

from skill_eval.base.errors import SkillEvalError
from skill_eval.cli.output import (
    finish,
    print_error,
    print_note,
    rendered,
    saving_by_default,
    write_output,
)
from skill_eval.cli.progress import run_to_end
from skill_eval.cli.run_flags import take
from skill_eval.cli.run_steps import run_plan
from skill_eval.evals.cases import Filter
from skill_eval.evals.kinds import report as phases
from skill_eval.evals.kinds.outcome import Outcome, save_by_default, save_in_evals, save_outcome
from skill_eval.evals.kinds.report import Broken, Planner, Section, Skipped, UnifiedReport
from skill_eval.evals.options import RunOptions, set_up
from skill_eval.evals.selection import Selection, open_selection
from skill_eval.evals.subject import Subject
from skill_eval.render.backends.terminal import short_path
from skill_eval.render.runs import collection, junit, report

_SAVED_AS = {".html": "html", ".htm": "html", ".md": "markdown"}  # for `report`


@contextmanager
def open_tests(command: str, options: dict[str, Any]) -> Iterator["SkillTests"]:
    """Takes from `options` the flags that choose the tests and the output."""
    paths, since, wanted = options.pop("paths"), options.pop("since"), take(Filter, options)
    if not paths and since is None:
        raise click.UsageError("Missing argument 'PATH...'. Use . for the current folder.")
    shown = [options.pop(name) for name in ("dry_run", "format_name", "output")]
    with open_selection(paths or (".",), since, options["config"]) as selection:
        yield SkillTests(command, selection, wanted, *shown)


@dataclass(frozen=True)
class SkillTests:
    command: str
    selection: Selection
    wanted: Filter
    dry_run: bool
    format_name: str
    output: str | None

    def run(
        self,
        options: RunOptions,
        planners: Mapping[str, Planner],
        audit: Callable[[Subject], dict[str, Section]] = lambda _: {},
    ) -> NoReturn:
        subjects, is_single = self.selection.tested, self.selection.is_single
        for note in self.selection.notes:
            print_note(note)
        if is_single and self.command != "report" and self.format_name != "junit":
            plan = planners[self.command](subjects[0], set_up(options, subjects[0].local_root))
            result_type, root = phases.RESULT_TYPES[self.command], self.home(subjects[0])
            run_plan(plan, result_type, root, self.format_name, self.output, self.dry_run)
        audits = [audit(each) if is_single else _or_broken(audit, each) for each in subjects]
        planned = [phases.plan_phases(each, options, planners) for each in subjects]
        told = set() if is_single else _tell_of_broken(subjects, planned)
        ran = run_to_end(
            lambda progress: phases.run_phases(planned, dry_run=self.dry_run, on_progress=progress)
        )
        reports = [
            UnifiedReport.of(subject, first | rest)
            for subject, first, rest in zip(subjects, audits, ran, strict=True)
        ]
        errors = [each for each in self._errors(reports) if each not in told]
        try:
            self._save(reports)
        except SkillEvalError as error:
            errors.append(str(error))
        shown_as = "json" if self.output == "-" and self._is_saved_as_json else self.format_name
        code = max((each.exit_code for each in self._tested(reports)), default=0)
        finish(self._rendered(reports, shown_as), errors, code)

    @property
    def _is_saved_as_json(self) -> bool:
        return self.command != "report" and self.format_name != "junit"

    def home(self, subject: Subject) -> str | None:
        """Where a result is saved. One of only some tests must not pass for that of them all."""
        return None if self.wanted else subject.local_root

    def _tested(self, reports: Sequence[UnifiedReport]) -> list[UnifiedReport]:
        """Among several skills, one with no tests is no error."""
        return [each for each in reports if self.selection.is_single or not each.is_empty]

    def _errors(self, reports: Sequence[UnifiedReport]) -> list[str]:
        if self.selection.is_single:
            return reports[0].errors
        if reports and not self._tested(reports) and not self.selection.is_of_changes:
            reasons = [s.reason for s in reports[0].sections.values() if isinstance(s, Skipped)]
            return ["\n  ".join(["No skill has tests to run. The first:", *reasons])]
        return [
            _placed(each.skill_path, error)
            for each in self._tested(reports)
            for error in each.errors
        ]

    def _rendered(self, reports: Sequence[UnifiedReport], format_name: str) -> str:
        if format_name == "junit":
            return junit.render(reports)
        if self.selection.is_single:
            return _one(reports[0], format_name)
        tested = self._tested(reports)
        untested = [each.skill_name for each in reports if each.is_empty]
        blocks = collection.blocks(self.command, tested, untested, in_full=format_name == "html")
        documents: list[dict[str, Any]] = [
            each.to_dict() if self.command == "report" else each.phase_dict(self.command)
            for each in tested
        ]
        return rendered(documents, blocks if reports else (), format_name)

    def _save(self, reports: Sequence[UnifiedReport]) -> None:
        if self.dry_run or self.output == "-":
            return
        if self.output:
            stem, suffix = os.path.splitext(self.output.lower())
            by_name = _SAVED_AS.get(suffix) if self.command == "report" else None
            saved_as = "junit" if self.format_name == "junit" and suffix != ".json" else by_name
            write_output(self.output, self._rendered(reports, saved_as or "json"))
            if self.command == "report" and self.format_name == "html" and suffix == ".json":
                page = self._rendered(reports, "html")
                save_by_default(f"{self.output[: len(stem)]}.html", page, print_note)
            return
        for subject, each in zip(self.selection.tested, reports, strict=True):
            if root := self.home(subject):
                with saving_by_default():
                    self._save_in_skill(root, each)

    def _save_in_skill(self, root: str, each: UnifiedReport) -> None:
        if self.command == "report":
            save_in_evals(root, "report.json", _one(each, "json"), print_note)
        if self.command == "report" and self.format_name == "html":
            page = save_in_evals(root, "report.html", _one(each, "html"), print_note)
            print_note(f"Saved {short_path(page)}")
        for section in each.sections.values():
            if isinstance(section, Outcome):
                save_outcome(root, section, print_note)


def _one(each: UnifiedReport, format_name: str) -> str:
    return rendered(each.to_dict(), report.blocks(each), format_name)


def _or_broken(
    audit: Callable[[Subject], dict[str, Section]], subject: Subject
) -> dict[str, Section]:
    try:
        return audit(subject)
    except SkillEvalError as error:
        return {"audit": Broken(str(error))}


def _placed(skill_path: str, error: str) -> str:
    return f"{short_path(skill_path)}: {error}"


def _tell_of_broken(subjects: Sequence[Subject], planned: Sequence[phases.Planned]) -> set[str]:
    """Before anything is paid for, so that the user can stop and mend it."""
    errors = [
        _placed(subject.shown_as, f"{name}: {plan.error}")
        for subject, plans in zip(subjects, planned, strict=True)
        for name, plan in plans.items()
        if isinstance(plan, Broken)
    ]
    for error in errors:
        print_error(error)
    return set(errors)
