"""The skills that a command's paths stand for, and those of them that are to be tested."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from skill_eval.audit.options import AuditOptions
from skill_eval.audit.run import AuditRun
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.wording import plural
from skill_eval.changes.base_commit import BaseCommit, folders_above
from skill_eval.changes.git_history import Repository
from skill_eval.changes.since import open_since_run
from skill_eval.evals.subject import Subject, skills_in
from skill_eval.evals.suites import find_suites
from skill_eval.evals.suites.search import TEST_FOLDERS
from skill_eval.skill.sources import Source, open_source
from skill_eval.skill.work_tree import work_tree


@dataclass(frozen=True)
class Selection:
    found: Sequence[Subject]
    tested: Sequence[Subject]  # all of them, or those that changed
    is_single: bool = False  # one path, which holds one skill, so its result is no list
    notes: Sequence[str] = ()
    is_of_changes: bool = False


@contextmanager
def open_selection(
    paths: Sequence[str], since: str | None, config: str | None
) -> Iterator[Selection]:
    """Fetched copies last until the block ends."""
    with ExitStack() as fetched:
        # With `since`, a path may have lost its skills, and is never an address to fetch.
        sources = [
            Source.local(path) if since else fetched.enter_context(open_source(path))
            for path in paths
        ]
        roots = [] if since else [*map(skills_in, sources, paths)]
        if [*map(len, roots)] == [1]:
            only = [Subject(roots[0][0], sources[0])]
            yield Selection(only, only, is_single=True)
        else:
            yield _several(sources, since, AuditOptions(config=config, skills_only=True))


def _several(sources: Sequence[Source], since: str | None, options: AuditOptions) -> Selection:
    """They are found as for an audit, so the config's `exclude` holds."""
    run = AuditRun(options)
    for source in sources:
        run.add(source)
    run.settle()
    for error in run.errors:
        raise error
    found = [
        Subject(job.root, job.source._replace(path=Path(job.root), label=job.shown_as))
        for job in run.jobs
        if not job.is_excluded
    ]
    excluded = len(run.excluded) + len(run.jobs) - len(found)
    notes = run.passed_over + [f"{plural(excluded, 'skill')} excluded by the config."] * (
        excluded > 0
    )
    if since is None:
        return Selection(found, found, notes=notes)
    with open_since_run([source.label for source in sources], options, since) as changes:
        for error in (*changes.errors, *map(changes.error_for, changes.failures)):
            raise error
        changed = {job.root for job in changes.jobs}
    changed.update(_with_changed_tests([each.root for each in found], since))
    tested = [each for each in found if each.root in changed]
    notes += [f"No skill or test changed since {since}."] * (not tested)
    return Selection(found, tested, notes=notes, is_of_changes=True)


def _with_changed_tests(roots: Sequence[str], since: str) -> Iterator[str]:
    """Those whose tests lie outside them, and differ."""
    for top in filter(None, set(map(work_tree, roots))):
        repository = Repository(top, False)
        base = BaseCommit(repository, repository.merge_base(since))
        changed = {
            base.on_disk(folder)
            for path in base.paths
            if not {*TEST_FOLDERS}.isdisjoint(path.split("/"))
            and base.skills.isdisjoint(folders_above(path))
            and base.differs(path)
            for folder in folders_above(path)
        }
        for root in roots if changed else ():
            if not changed.isdisjoint(map(os.path.realpath, _test_places(root))):
                yield root


def _test_places(root: str) -> list[str]:
    try:
        suites = [found for _, found in find_suites(root)]
    except SkillEvalError:
        return []
    # A suite's inputs lie beside it, unless that folder is for other skills too.
    own = (each.path for each in suites if not each.is_shared)
    folders = [path if os.path.isdir(path) else os.path.dirname(path) for path in own]
    members = [member for each in suites for member in each.members]
    return members + [each for each in folders if os.path.basename(each) not in TEST_FOLDERS]
