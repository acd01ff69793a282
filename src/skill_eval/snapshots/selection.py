"""The skills that a history command works on, found and configured as for an audit."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from skill_eval.audit.options import AuditOptions
from skill_eval.audit.results.result import AuditResult
from skill_eval.audit.run import AuditRun, Job, open_run
from skill_eval.base.errors import SkillEvalError


@contextmanager
def open_skills(
    specs: Sequence[str], *, config: str | None = None, trust: bool = False, local_only: bool = True
) -> Iterator[AuditRun]:
    """A run in which a path without a skill is an error, not a result that could be saved."""
    for spec in specs if local_only else ():
        _refuse_to_fetch(spec)
    with open_run(specs, AuditOptions(config=config, trust=trust, skills_only=True)) as run:
        for job in run.jobs if local_only else ():
            if job.source.kind != "local":
                raise _nowhere_to_store(f"{job.source.label} is read from a temporary copy")
        run.errors += map(run.error_for, run.failures)
        run.failures.clear()
        yield run


def _refuse_to_fetch(spec: str) -> None:
    if not os.path.lexists(spec):
        from skill_eval.skill.sources.git_address import parse_address

        if address := parse_address(spec):
            raise _nowhere_to_store(f"that path does not exist, so it means {address.label}")


def _nowhere_to_store(cause: str) -> SkillEvalError:
    return SkillEvalError(
        f"{cause}. History is kept inside a skill, so clone or unpack it first. "
        "Only `regression --baseline FILE` works on an archive or a repository."
    )


def audited(run: AuditRun) -> Iterator[tuple[Job, AuditResult]]:
    """Each skill with its audit. An audit that could not be done joins the run's errors."""
    jobs = {job.shown_as: job for job in run.jobs}
    for result in run.results():
        if result.is_skill:
            yield jobs[result.skill_path], result
        else:
            run.errors.append(run.error_for(result))


@contextmanager
def carrying_on(run: AuditRun, job: Job) -> Iterator[None]:
    """Record what goes wrong with one skill, so that it does not stop the others."""
    try:
        yield
    except SkillEvalError as error:
        run.errors.append(error)
    except OSError as error:
        run.errors.append(SkillEvalError(f"{error.filename or job.shown_as}: {error.strerror}"))
