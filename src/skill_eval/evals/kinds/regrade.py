"""Grade a recorded run's answers again, by the tests as they are now. No agent is run."""

import os
import warnings
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from skill_eval.agents.config import read_model_config
from skill_eval.agents.protocol import Shell
from skill_eval.agents.staging import SkillCopy, read_skill
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.cases import LACK_A_SHELL, Case, Suite, shell_gap
from skill_eval.evals.checks import Command
from skill_eval.evals.checks.command import lacked_shell, why_no_commands
from skill_eval.evals.kinds.benchmark.result import BenchmarkResult
from skill_eval.evals.kinds.compare import CompareResult
from skill_eval.evals.kinds.functional import FunctionalResult
from skill_eval.evals.kinds.outcome import Outcome
from skill_eval.evals.masking import Masks
from skill_eval.evals.options import RunOptions, Setup, shell_for
from skill_eval.evals.records.record import (
    HEADER_FILE,
    Header,
    Run,
    read_run,
    readable_headers,
    run_folders,
    to_json,
)
from skill_eval.evals.runner.grading import unchanged_checks
from skill_eval.evals.runner.trial_runner import OnProgress, open_runner
from skill_eval.evals.suites import read_cases
from skill_eval.evals.suites.keys import NOT_UNDERSTOOD
from skill_eval.evals.suites.typed_checks import NOT_RUN

RESULT_TYPES: dict[str, type[Outcome]] = {
    "functional": FunctionalResult,
    "compare": CompareResult,
    "benchmark": BenchmarkResult,
}
_OF_CHECKS = NOT_RUN, NOT_UNDERSTOOD, LACK_A_SHELL  # notes that today's tests may not earn


def find_run(name: str, runs_dir: Path, kinds: Container[str] | None = None) -> Path:
    """By its folder or a file in it, by any part of its id, or as the `latest` of those kinds."""
    given = Path(name)
    for folder in (given, given.parent) if given.exists() else ():
        if (folder / HEADER_FILE).exists():
            return folder
    if name == "latest":
        headers = readable_headers(runs_dir)
        found = [folder for folder, header in headers if not kinds or header.kind in kinds][:1]
    else:
        found = [folder for folder in run_folders(runs_dir) if name in folder.name]
    if len(found) > 1:
        listed = ", ".join(folder.name for folder in found[:3])
        raise SkillEvalError(f"`{name}` fits {len(found)} runs, such as {listed}. Give more of it.")
    if not found:
        raise SkillEvalError(f"No run `{name}` in {runs_dir}. Give a run's id or its folder.")
    return found[0]


async def regrade(
    name: str, options: RunOptions, evals: str | None = None, on_progress: OnProgress | None = None
) -> Outcome:
    """The new grades are a run of their own, so the old record stays as it was."""
    config = read_model_config(None, options.config)
    old = read_run(find_run(name, Path(options.runs_dir or config.runs_dir), RESULT_TYPES))
    was = old.header
    queries = was.details.get("should_trigger", {})
    if was.kind not in RESULT_TYPES or (queries and old.cases.keys() <= queries.keys()):
        raise SkillEvalError(f"The {was.kind} run {was.id} has no answers to grade again.")
    suite = _read_tests(was, evals)
    masks = Masks(options.api_key, _skills_of(was), suite.cases if suite else ())
    cases, notes = _current_cases(old, suite, queries, masks)
    shell = shell_for(options)
    gaps = _gaps(old, suite, cases, shell) if suite else []
    for gap in gaps:
        warnings.warn(masks(gap), stacklevel=1)
    kept = [note for note in was.notes if not (suite and note.startswith(_OF_CHECKS))]
    judge = was.judge or was.models[0]
    if options.judge_model or (not was.judge and "judge" in config.roles):
        judge = config.resolve(options.judge_model or config.model_for("judge"))
    judges = [judge] if any(case.needs_judge for case in cases.values()) else []
    header = replace(
        was,
        signature="",  # never resumed: its trials were run under the old one
        conditions="",
        judge=judge if judges else None,
        tests_path=os.path.abspath(evals) if evals else was.tests_path,
        notes=tuple(dict.fromkeys((*kept, *gaps, *notes, *old.damage))),
        regraded_from=was.id,
    )
    setup = Setup(options, config, options.agent or was.agent, was.models, judge, shell)
    async with open_runner(
        setup, header, masks, tested=(), others=judges, on_progress=on_progress
    ) as runner:
        # Whether a skill fired was observed, not graded, so those trials stand as they are.
        for stored in old.cases.values():
            if stored.case.id in queries:
                runner.journal.add(stored)
        for result in old.results:
            if result.case_id in queries:
                runner.journal.add(result)
        await runner.regrade(old, cases)
    return RESULT_TYPES[was.kind](runner.run)


def _read_tests(header: Header, evals: str | None) -> Suite | None:
    path, root = evals or header.tests_path, header.skills[0].path
    if not path or not (evals or os.path.exists(path)):
        return None
    return read_cases(root if os.path.isdir(root) else os.path.dirname(path) or ".", path)


def _gaps(old: Run, suite: Suite, cases: dict[str, Case], shell: Shell) -> list[str]:
    """Those of today's tests. A command that ran, and is unchanged, keeps its verdict."""
    ran = {
        (result.case_id, check.text)
        for result in old.results
        for check in result.checks
        if not lacked_shell(check)
    }
    stuck = [
        f"`{check.text}`"
        for name, case in cases.items()
        for check in case.checks
        if isinstance(check, Command)
        and (
            (name, check.text) not in ran
            or check not in unchanged_checks(old.cases[name].case, case)
        )
    ]
    cause = stuck and why_no_commands(shell)
    return [*suite.gaps, shell_gap(cause, stuck)] if cause else list(suite.gaps)


def _skills_of(header: Header) -> Iterator[SkillCopy]:
    """Those that are still there. A check may quote one's secret, and must be masked as before."""
    for skill in header.skills:
        with suppress(SkillEvalError, OSError):
            yield read_skill(skill.path)


def _current_cases(
    old: Run, suite: Suite | None, queries: Container[str], masks: Masks
) -> tuple[dict[str, Case], list[str]]:
    """Each recorded case, with today's checks if it still asks the same thing."""
    cases = {
        name: replace(stored.case, files={path: old.blob(b) for path, b in stored.files.items()})
        for name, stored in old.cases.items()
        if name not in queries
    }
    if suite is None:
        return cases, ["The test file is gone, so the recorded checks were used."]

    def asked(case: Case) -> object:
        files = {masks.name(path): masks.file(data, path) for path, data in case.files.items()}
        return masks(case.prompt), masks(case.system), files, masks(to_json(case.session))

    current = {
        case.id: case
        for case in suite.cases
        if case.id in cases and asked(case) == asked(cases[case.id])
    }
    differing = {
        "Changed or removed since the run, so graded by their recorded checks": [
            name for name in cases if name not in current
        ],
        "Not in the run, so not graded": [c.id for c in suite.cases if c.id not in cases],
    }
    for name, case in current.items():
        real = {masks.name(path): path for path in case.files}  # as its checks name them
        files = {real.get(path, path): data for path, data in cases[name].files.items()}
        cases[name] = replace(case, files=files)
    return cases, [f"{what}: {', '.join(ids)}." for what, ids in differing.items() if ids]
