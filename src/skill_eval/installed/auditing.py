"""Audit installed items as a stranger's, through the run that `audit` itself uses."""

import os
import shutil
import tempfile
from collections.abc import Callable, Collection, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from skill_eval.audit.options import AuditOptions
from skill_eval.audit.results.result import AuditResult
from skill_eval.audit.run import AuditRun, Job
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.local_paths import is_inside, joined
from skill_eval.facts.code.roles import is_nested_part
from skill_eval.facts.scan.secrets import masked_name
from skill_eval.installed.claude_plugins import MARKETPLACE, read_marketplace
from skill_eval.installed.item import Item
from skill_eval.installed.record import Audits, Progress
from skill_eval.skill.discovery import find_skills
from skill_eval.skill.limits import MAX_SKILL_FILES
from skill_eval.skill.plugin import Plugin
from skill_eval.skill.sources import Source
from skill_eval.store.files import json_text

Reshape = Callable[[Item, Job], Job]
OnAudit = Callable[..., None]  # given an item, a path in it, its job and its result


def audit_items(
    items: Sequence[Item],
    progress: Progress | None = None,
    reshape: Reshape | None = None,
    on_audit: OnAudit | None = None,
) -> dict[Item, Audits]:
    """An item has an audit for each skill and plugin in it, and never none."""
    run = AuditRun(AuditOptions(untrusted=True, jobs=None))
    with tempfile.TemporaryDirectory(prefix="skill-eval-") as scratch:
        folders = {item: _loaded(item, f"{scratch}/{n}") for n, item in enumerate(items)}
        owners: dict[str, list[Item]] = {}
        for item, folder in folders.items():
            owners.setdefault(os.path.realpath(folder), []).append(item)
            for root in (folder, *_nested_skills(folder)):
                run.add(Source.local(root))
        run.settle()  # a folder that it cannot list is among its item's faults

        def places(root: str) -> dict[Item, str]:
            """Plugins can lie inside each other, and a link can lead from one to a skill."""
            return {
                item: masked_name(path.relative_to(above).as_posix())
                for path in (Path(root), Path(os.path.realpath(root)))
                for above in (path, *path.parents)
                for item in owners.get(os.path.realpath(above), ())
            }

        shares = [places(each.skill_path) for each in run.failures]
        shares += [places(job.root) for job in run.jobs]
        for index, share in enumerate(shares[len(run.failures) :]):
            item, inner = min(share.items(), key=lambda each: len(each[1]))
            job = run.jobs[index]._replace(shown_as=shown_path(item, inner))
            job = job.with_options(origin=item.origin.address if item.origin else "")
            if item.kind == "plugin" and inner == ".":  # its folder is named after a version
                job = job.with_options(ignore=("name-mismatch",))
            run.jobs[index] = reshape(item, job) if reshape else job
        audits: dict[Item, dict[str, AuditResult]] = {item: {} for item in items}
        with closing(run.results()) as results:
            arriving = progress(results, len(shares), "Auditing") if progress else results
            jobs = [*[None] * len(run.failures), *run.jobs]
            for share, done, result in zip(shares, jobs, arriving, strict=True):
                for item, inner in share.items():
                    path = shown_path(item, inner)
                    audits[item][inner] = replace(result, skill_path=path, collection_findings=())
                    if on_audit and done:
                        on_audit(item, inner, done, result)
    for item in (item for item in items if not audits[item]):
        raise SkillEvalError(f"{item.root} could not be audited. Run `skill-eval audit` on it.")
    return {item: dict(sorted(audits[item].items())) for item in items}


def shown_path(item: Item, inner: str) -> str:
    path = item.root if inner == "." else joined(item.root, inner)
    return path.encode("utf-8", "replace").decode()


def _nested_skills(folder: str) -> list[str]:
    """Some clients load a skill inside another, which an audit takes only if it is named."""
    nested: list[str] = []

    def add(outer: str, root: str) -> None:
        if not is_nested_part(Path(root, "SKILL.md").relative_to(outer).as_posix()):
            nested.append(root)

    find_skills(folder, untrusted=True, on_skipped=add)
    return nested


def _loaded(item: Item, scratch: str) -> str:
    """The folder to audit: for a plugin that its marketplace completes, a copy with that entry."""
    if item.entry is None or (not item.entry and Plugin(item.root).declarations):
        return item.root
    copy = os.path.join(scratch, "plugin")
    try:
        copy_as_installed(item.root, copy, item.top or item.root)
        _list_in(copy, {"name": item.name.partition("@")[0], "source": "./", **item.entry})
    except (OSError, SkillEvalError) as error:
        item.unaudited = f"{item.place} cannot be audited with its marketplace's entry: {error}"
        return item.root
    return copy


def _list_in(copy: str, entry: dict[str, Any]) -> None:
    """The other entries of a marketplace that came with the plugin are not installed."""
    own, path = read_marketplace(copy), Path(copy, MARKETPLACE)
    if not is_inside(str(path), copy):
        raise SkillEvalError(f"its {MARKETPLACE} is behind a link that leads out of it.")
    listing = {"name": "installed", "owner": {"name": "unknown"}, **(own.data if own else {})}
    listing["plugins"] = [{**entry, "strict": path.with_name("plugin.json").is_file()}]
    path.parent.mkdir(exist_ok=True)
    path.write_text(json_text(listing), encoding="utf-8")


def copy_as_installed(
    root: str, copy: str, top: str, keeps_links: bool = True, dropped: Collection[str] = (".git",)
) -> None:
    """A link to elsewhere in `top` becomes what it leads to. One that leaves `top` stays a link."""
    pending, count = [(root, copy, [os.path.realpath(root)])], 0
    for folder, target, above in pending:
        os.makedirs(target)
        for name in (name for name in os.listdir(folder) if name not in dropped):
            if (count := count + 1) > 5 * MAX_SKILL_FILES:
                raise SkillEvalError(f"{root} holds too many files, with those behind its links.")
            path, place = os.path.join(folder, name), os.path.join(target, name)
            if os.path.islink(path) and (
                not (os.path.exists(path) and is_inside(path, top))
                or os.path.realpath(path) in above
                or (keeps_links and len(above) == 1 and is_inside(path, root))
            ):
                os.symlink(os.readlink(path), place)
            elif os.path.isdir(path):
                followed = [os.path.realpath(path)] * os.path.islink(path)
                pending.append((path, place, above + followed))
            elif os.path.isfile(path):
                shutil.copy(path, place)
                os.chmod(place, os.stat(place).st_mode | 0o600)
