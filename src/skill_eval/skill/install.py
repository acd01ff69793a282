"""Copy this tool's own skill to where an agent looks for skills."""

import os
from pathlib import Path
from typing import NamedTuple

from skill_eval.store.atomic import replacing
from skill_eval.store.guard import check_replaceable

SHARED_FOLDER = "~/.agents/skills"
CLIENT_FOLDERS = {  # for a user's own skills, each with its source
    "claude-code": "~/.claude/skills",  # VS Code's Agent Skills reference
    "codex": SHARED_FOLDER,  # the same
    "copilot": "~/.copilot/skills",  # GitHub Docs, on adding agent skills
    "cursor": "~/.cursor/skills",  # second-hand: several set-up guides agree
    "gemini": "~/.gemini/skills",  # Gemini CLI docs, "Managing Agent Skills"
    "opencode": SHARED_FOLDER,  # as observed
    "openclaw": "~/.openclaw/skills",  # OpenClaw docs, "Skills"
}


def client_folder(client: str) -> str:
    moved = os.getenv("CLAUDE_CONFIG_DIR") if client == "claude-code" else None
    return os.path.join(moved, "skills") if moved else CLIENT_FOLDERS[client]


class Installation(NamedTuple):
    path: Path
    was_current: bool


def install_skill(folder: str, overwrite: bool = False) -> Installation:
    """Put the skill in a folder of skills. A copy that differs is replaced only if asked."""
    path = Path(folder).expanduser().absolute() / "skill-eval" / "SKILL.md"
    text = _own_skill().read_text(encoding="utf-8")
    if path.is_file() and path.read_text(encoding="utf-8", errors="replace") == text:
        return Installation(path, was_current=True)
    refusal = "was edited, or is from another version. --overwrite replaces it."
    check_replaceable(str(path), refusal, overwrite=overwrite, digests=())
    with replacing(str(path)) as stream:
        stream.write(text)
    return Installation(path, was_current=False)


def _own_skill() -> Path:
    package = Path(__file__).parents[1]
    # A wheel's copy has another name, so that nothing takes the installed package for a skill.
    shipped = package / "_skill.md"
    return shipped if shipped.is_file() else package.parents[1] / "SKILL.md"
