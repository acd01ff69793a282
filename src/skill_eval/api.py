"""The Python API. The engine is imported on first use, so that importing the package is quick."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, TypedDict, Unpack

from skill_eval.audit.results.result import AuditResult
from skill_eval.base.arguments import StrPath, as_tuple, check_arguments, path_text
from skill_eval.base.errors import SkillEvalError

if TYPE_CHECKING:
    from skill_eval.audit.options import AuditOptions
    from skill_eval.audit.run import AuditRun


class Options(TypedDict, total=False):
    """The keyword arguments of `audit` and `audit_all`. Each is the flag of the same name."""

    config: StrPath | None
    target: str | None
    select: Sequence[str] | None
    ignore: Sequence[str] | None
    allowlist: Sequence[str] | None
    approved_downloads: Sequence[str] | None  # --approve-download
    min_score: int | None
    include_all: bool
    untrusted: bool
    trust: bool
    cache: bool  # False for --no-cache


def audit(source: StrPath, **options: Unpack[Options]) -> AuditResult:
    """Audit one skill: a folder, a file inside one, an archive or a git URL.

    A plugin that comes with the skill is in the result's `plugin`, and can fail it. A plugin with
    no skills gives its own result. Raises SkillEvalError if the source holds nothing to audit or
    several skills, or if a config is wrong.
    """
    from skill_eval.facts.scan.masking import mask_message

    check_arguments(audit, locals())
    results = audit_all(source, **options)
    plugins = [result for result in results if result.kind == "plugin"]
    main = [result for result in results if result.kind == "skill"] or plugins
    if len(main) != 1:
        shown, what = mask_message(os.fspath(source)), main[0].kind if main else "skill"
        raise SkillEvalError(f"{shown} holds {len(main)} {what}s. Use audit_all().")
    others = [each for each in reversed(plugins) if each is not main[0]]  # the deepest first
    others.sort(key=lambda each: each.skill_name != main[0].plugin_name)
    return replace(main[0], plugin_results=tuple(others))


def audit_all(
    sources: StrPath | Iterable[StrPath],
    *,
    on_progress: Callable[[int, int], None] | None = None,
    jobs: int | None = 1,
    **options: Unpack[Options],
) -> list[AuditResult]:
    """Audit every skill and plugin. `on_progress` is given the number done and the total.

    `jobs` is the number of processes, or None for as many as are worth starting. With any but 1,
    a script needs an `if __name__ == "__main__":` guard, as workers may import it.
    """
    from skill_eval.facts.scan.masking import masking_errors

    sources = _rereadable(sources)
    check_arguments(audit_all, locals())
    with (
        masking_errors(),
        _opened(sources, _engine_options(options)._replace(jobs=jobs)) as run,
        closing(run.results()) as arriving,
    ):
        results = []
        for result in arriving:
            results.append(result)
            if on_progress:
                on_progress(len(results), len(run.jobs))
        for error in run.errors:
            raise error
    return results


async def review_skills(
    sources: StrPath | Iterable[StrPath],
    *,
    model: str | None = None,
    agent: str | None = None,
    api_key: str | None = None,
    max_cost: float | None = None,
    timeout: float | None = None,
    runs_dir: StrPath | None = None,
    log_runs: bool = True,
    resume: bool = False,
    **options: Unpack[Options],
) -> list[AuditResult]:
    """As `audit_all`, with a model's findings added.

    A review that fails raises nothing: its result has a `review_error`, and has not `passed`.
    """
    from skill_eval.evals.options import RunOptions
    from skill_eval.facts.scan.masking import masking_errors
    from skill_eval.review.of_audit import AuditReview

    sources = _rereadable(sources)
    check_arguments(review_skills, locals())
    with masking_errors(api_key), _opened(sources, _engine_options(options)) as run:
        settings = RunOptions(
            model=model,
            agent=agent,
            api_key=api_key,
            config=run.options.config,
            max_cost=max_cost,
            timeout=timeout,
            runs_dir=path_text(runs_dir),
            log_runs=log_runs,
            resume=resume,
        )
        review = AuditReview(run, run.results(), settings)
        for error in run.errors:
            raise error
        return await review.results()


def _rereadable(sources: StrPath | Iterable[StrPath]) -> StrPath | Iterable[StrPath]:
    is_read_once = isinstance(sources, Iterable) and not isinstance(sources, Collection)
    return list(sources) if is_read_once else sources  # type: ignore[arg-type]


@contextmanager
def _opened(sources: StrPath | Iterable[StrPath], options: "AuditOptions") -> Iterator["AuditRun"]:
    from skill_eval.audit.run import open_run
    from skill_eval.installed.settling import SettlingRun

    listed = [sources] if isinstance(sources, str | os.PathLike) else list(sources)
    with open_run([os.fspath(source) for source in listed], options, SettlingRun) as run:
        run.warn_of_passed_over()
        for error in (*map(run.error_for, run.failures), *run.errors):
            raise error
        yield run


def _engine_options(options: Options) -> "AuditOptions":
    from skill_eval.audit.options import AuditOptions

    given = AuditOptions(**{"cache": True, **options})  # type: ignore[arg-type]
    return given._replace(
        config=path_text(given.config),
        select=as_tuple(given.select),
        ignore=as_tuple(given.ignore),
        allowlist=as_tuple(given.allowlist),
        approved_downloads=as_tuple(given.approved_downloads),
    )
