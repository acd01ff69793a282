"""Skills as a tree."""

from collections.abc import Iterator, Sequence

from skill_eval.audit.inventory import SkillSummary
from skill_eval.base.wording import plural
from skill_eval.render.audit.wording import tally
from skill_eval.render.backends.terminal import Style, printable, short_path

_FILES_SHOWN = 6


def skill_tree(root: str, skills: Sequence[SkillSummary], style: Style, verbose: bool) -> str:
    lines = [style(printable(short_path(root)), "bold")]
    for skill in skills:
        branch, stem = ("└── ", "    ") if skill is skills[-1] else ("├── ", "│   ")
        size = f"~{skill.tokens:,} tokens" if skill.kind == "skill" else skill.kind
        size += f", {plural(len(skill.files), 'file')}"
        where = "" if skill.folder in (".", skill.name) else f"  {printable(skill.folder)}"
        lines.append(
            f"{branch}{style(printable(skill.name), 'cyan')}  {style(size + where, 'dim')}"
        )
        lines += [stem + line for line in _details(skill, style, verbose)]
    listing = sum(skill.listing_tokens for skill in skills)
    cost = f"Names and descriptions take ~{listing:,} tokens in every session."
    plugins = sum(skill.kind == "plugin" for skill in skills)
    total = f"{tally(len(skills), plugins)}. {cost if listing else ''}".rstrip()
    return "\n".join([*lines, "", total, ""])


def _details(skill: SkillSummary, style: Style, verbose: bool) -> Iterator[str]:
    description, room = printable(skill.description) or "(no description)", style.columns - 4
    if verbose:
        yield from Style(False, room).wrap(description, 0).split("\n")
    else:
        yield description if len(description) <= room else description[: room - 1] + "…"
    files = list(skill.files.items())
    rows = [
        printable(path) + style(f"  ~{tokens:,} tokens" if tokens is not None else "", "dim")
        for path, tokens in (files if verbose else files[:_FILES_SHOWN])
    ]
    if more := len(files) - len(rows):
        rows.append(style(f"… and {more} more", "dim"))
    for index, row in enumerate(
        rows if verbose or len(files) > (skill.kind == "skill") else (), start=1
    ):
        yield ("└── " if index == len(rows) else "├── ") + row
