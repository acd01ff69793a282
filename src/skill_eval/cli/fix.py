"""`skill-eval audit --fix` and `--diff`."""

import os
from collections.abc import Iterator
from pathlib import Path

from skill_eval.audit.fixes.apply import save
from skill_eval.audit.fixes.guards import folder_above_named
from skill_eval.audit.fixes.plan import FileChange, FixPlan, Note, plan_fixes
from skill_eval.audit.run import AuditRun, Job
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.wording import plural
from skill_eval.cli.output import open_output, print_error, print_note, style_for, text_marker
from skill_eval.render.audit.patch import render_patch
from skill_eval.render.backends.terminal import short_path
from skill_eval.skill.work_tree import work_tree


def fix_skills(run: AuditRun, preview: bool, output: str | None) -> int:
    """Preview or write the repairs, and return the exit code. `output` takes the preview."""
    errors: list[str] = []
    count = _preview(run, errors, output) if preview else _write(run, errors)
    if count:
        print_note(f"{'Would fix' if preview else 'Fixed'} {plural(count, 'file')}.")
    elif not (errors or run.errors or run.failures):
        print_note("Nothing to fix automatically.")
    for error in errors:
        print_error(error)
    return 2 if errors else int(preview and count > 0)


def _preview(run: AuditRun, errors: list[str], output: str | None) -> int:
    for note in run.notes:
        print_note(note)
    count = 0
    with open_output(output) as stream:
        stream.buffer.write(text_marker(output).encode())  # git passes over it
        style = style_for(stream)
        for plan, change in _changes(run, errors):
            patch = render_patch(change, _patch_folder(plan.job), plan.mask, style, stream.isatty())
            # As bytes, so that neither the locale nor the platform's line ends alter the patch.
            stream.buffer.write(patch.encode("utf-8", "replace"))
            stream.buffer.flush()
            count += 1
    errors += [str(run.error_for(failure)) for failure in run.failures]
    errors += map(str, run.errors)
    return count


def _write(run: AuditRun, errors: list[str]) -> int:
    """The run's own errors are left to the audit that follows."""
    for label in dict.fromkeys(job.source.label for job in run.jobs if job.source.kind != "local"):
        errors.append(
            f"{short_path(label)} cannot be fixed: only a temporary copy of it is read."
            " Unpack or clone it first, or preview the fixes with --diff."
        )
    count = 0
    for plan, change in _changes(run, errors):
        if plan.job.source.kind != "local":
            continue
        try:
            save(plan.job.root, change)
        except SkillEvalError as error:
            errors.append(plan.mask(f"{_place(plan, change.before.path)} cannot be fixed: {error}"))
            continue
        for repair in change.repairs:
            _tell("Fixed", plan, repair)
        count += 1
    return count


def _changes(run: AuditRun, errors: list[str]) -> Iterator[tuple[FixPlan, FileChange]]:
    """Each file once, although a skill inside another is part of both."""
    seen = set()
    for plan in plan_fixes(run, errors.append):
        for change in plan.changes:
            path = Path(plan.job.root, change.before.path)
            if path not in seen:
                seen.add(path)
                yield plan, change
        for note in plan.withheld:
            _tell("Left", plan, note)


def _tell(verb: str, plan: FixPlan, note: Note) -> None:
    codes = ", ".join(note.codes)
    print_note(plan.mask(f"{verb} {_place(plan, note.path)} ({codes}): {note.text}"))


def _place(plan: FixPlan, path: str) -> str:
    return short_path(os.path.join(plan.job.shown_as, path))


def _patch_folder(job: Job) -> str:
    """The skill's path from where `git apply` starts: the top of a work tree, if there is one."""
    root = Path(job.root)
    tops = (job.source.root, work_tree(job.root), os.getcwd(), folder_above_named(job))
    return root.relative_to(
        next(top for top in tops if top and root.is_relative_to(top))
    ).as_posix()
