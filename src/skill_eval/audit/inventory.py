"""What skills and plugins a folder holds, without auditing them."""

import os
from typing import NamedTuple

from skill_eval.audit.options import AuditOptions
from skill_eval.audit.run import AuditRun
from skill_eval.base.errors import ConfigError, SkillEvalError
from skill_eval.facts.scan.secrets import Masker, masked_name, secret_values
from skill_eval.skill.decoding import SNIFF_BYTES, binary_kind
from skill_eval.skill.document import estimate_tokens
from skill_eval.skill.folder import Skill
from skill_eval.skill.plugin_folder import open_folder
from skill_eval.skill.sources import Source


class SkillSummary(NamedTuple):
    name: str
    description: str
    folder: str  # from the folder that was searched
    tokens: int  # of SKILL.md, which is loaded when the skill is used
    listing_tokens: int  # of the name and description, which are always loaded
    files: dict[str, int | None]  # tokens by path; None for what is not text
    kind: str
    plugin: str | None  # the name of the one that ships a skill


def list_skills(source: Source) -> list[SkillSummary]:
    """The skills and plugins that a plain audit of the source would report."""
    path, run = os.path.abspath(source.path), AuditRun(AuditOptions())
    run.add(source)
    run.settle()
    run.warn_of_passed_over()
    for error in run.errors:
        if isinstance(error, ConfigError):
            raise error
    roots = [job.root for job in run.jobs]
    if not roots and run.excluded:
        raise SkillEvalError(f"{source.label}: {run.ALL_EXCLUDED}")
    if not roots and not os.path.lexists(path):
        raise SkillEvalError(f"{source.label}: this path does not exist.")
    if not roots:
        raise SkillEvalError(f"{source.label}: no skill found: no SKILL.md in or below it.")
    return [_summarise(open_folder(root), path if os.path.isdir(path) else root) for root in roots]


def _summarise(skill: Skill, searched: str) -> SkillSummary:
    tokens = estimate_tokens(skill.manifest.text) if skill.manifest else 0
    is_skill = skill.kind == "skill"
    files: dict[str, int | None] = {skill.manifest_name: tokens} if is_skill else {}
    # A plugin at the top of a repository is shown by its parts, not by all else that is there.
    for path, file in sorted(skill.files.items()):
        if not is_skill and path not in skill.part_files:
            continue
        head = skill.read_bytes(path, SNIFF_BYTES)
        is_text = isinstance(head, bytes) and not binary_kind(head)
        files.setdefault(path, file.size // 4 if is_text else None)
    texts = skill.name, skill.description, skill.manifest.text if skill.manifest else ""
    mask = Masker(secret_values("\n".join([*texts, *files])))
    name, description = (" ".join(mask(text).split()) for text in texts[:2])
    folder = masked_name(os.path.relpath(skill.root, searched).replace(os.sep, "/"))
    files = {mask.name(path): size for path, size in files.items()}
    listing_tokens = estimate_tokens(name + description) if is_skill else 0
    plugin = skill.surroundings.plugin if is_skill else None
    plugin_name = masked_name(plugin.name) if plugin else None
    return SkillSummary(
        name, description, folder, tokens, listing_tokens, files, skill.kind, plugin_name
    )
