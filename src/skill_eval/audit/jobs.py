"""One skill's audit as a piece of work, for this process or for a worker."""

import gc
import os
from collections.abc import Generator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from skill_eval.audit.config import Config
from skill_eval.audit.engine import audit_skill
from skill_eval.audit.options import AuditOptions
from skill_eval.audit.results.result import AuditResult
from skill_eval.audit.sharing import worker_count
from skill_eval.base.errors import SkillEvalError
from skill_eval.skill.sources import Source


class Job(NamedTuple):
    root: str
    shown_as: str
    source: Source
    config: Config
    options: AuditOptions
    is_excluded: bool  # by the config

    def with_options(self, **changes: Any) -> "Job":
        return self._replace(options=self.options._replace(**changes))

    @property
    def portable_name(self) -> str:
        """Its path below what was searched, or else its folder's name: the same on any machine."""
        if self.root.startswith(top := os.path.join(os.path.abspath(self.source.path), "")):
            return self.root.removeprefix(top).replace(os.sep, "/")
        return os.path.basename(self.shown_as)


class Crash(NamedTuple):
    title: str
    traceback: str = ""


Outcome = AuditResult | Crash


def attempt(job: Job) -> Outcome:
    try:
        result = audit_skill(job.root, job.config, job.options, job.shown_as)
    except SkillEvalError as error:  # such as a trust list that cannot be read
        return Crash(str(error))
    except Exception as error:  # a bug of ours must cost only this skill, and must not pass it
        import traceback

        title = f"The audit failed with {type(error).__name__}. Run with --debug, and report it"
        return Crash(title, traceback.format_exc())
    finally:
        gc.collect(0)  # its syntax trees are in cycles, and cost least to free while still cached
    if job.source.kind == "local":
        return result
    return replace(result, source=job.source.label, commit=job.source.commit)


def attempt_all(jobs: Sequence[Job], workers: int | None) -> Generator[Outcome, None, None]:
    """The outcomes in order, however many processes make them."""
    count = worker_count(workers, len(jobs))
    if count == 1:
        return (attempt(job) for job in jobs)
    from skill_eval.audit.workers import ordered_map

    return ordered_map(attempt, jobs, count, _died)


def _died(ending: str) -> Outcome:
    return Crash(f"The audit's process ended with {ending}. Audit this skill alone, and report it")
