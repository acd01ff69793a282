"""The Python API. The engine is imported on first use, so that importing the package is quick."""

import os
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, TypedDict, Unpack

from skill_eval.audit.results.result import AuditResult
from skill_eval.base.arguments import StrPath, as_tuple, check_arguments, path_text
from skill_eval.base.errors import SkillEvalError

if TYPE_CHECKING:
    from skill_eval.audit.options import AuditOptions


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
    from skill_eval.audit.run import open_run
    from skill_eval.facts.scan.masking import masking_errors
    from skill_eval.installed.settling import SettlingRun

    if isinstance(sources, Iterable) and not isinstance(sources, Collection):
        sources = list(sources)  # as it may be read only once
    check_arguments(audit_all, locals())
    listed = [sources] if isinstance(sources, str | os.PathLike) else list(sources)
    specs = [os.fspath(source) for source in listed]
    with (
        masking_errors(),
        open_run(specs, _engine_options(options)._replace(jobs=jobs), SettlingRun) as run,
        closing(run.results()) as arriving,
    ):
        run.warn_of_passed_over()
        for failure in run.failures:
            raise run.error_for(failure)
        results = []
        for result in arriving if not run.errors else ():
            results.append(result)
            if on_progress:
                on_progress(len(results), len(run.jobs))
        for error in run.errors:
            raise error
    return results


def _engine_options(options: Options) -> "AuditOptions":
    from skill_eval.audit.options import AuditOptions

    given = AuditOptions(**options)  # type: ignore[arg-type]
    return given._replace(
        config=path_text(given.config),
        select=as_tuple(given.select),
        ignore=as_tuple(given.ignore),
        allowlist=as_tuple(given.allowlist),
        approved_downloads=as_tuple(given.approved_downloads),
    )
