"""Take the config from the base branch, where a pull request cannot change it."""

import glob
import os
import subprocess
from pathlib import Path

import yaml
from runner import GateError

from skill_eval.audit.config import read_config
from skill_eval.audit.policy.files import CONFIG_NAMES
from skill_eval.base.errors import ConfigError


def base_config(branch: str, skill_path: str, scratch: Path) -> Path | None:
    """A copy of the branch's nearest config from `skill_path` upward, if it has one."""
    workspace, tree = Path.cwd(), scratch / "base"
    _export(f"refs/remotes/origin/{branch}", tree)
    skills = Path(os.path.abspath(skill_path))
    inside = skills.relative_to(workspace) if skills.is_relative_to(workspace) else Path()
    for folder in (inside, *inside.parents):
        for name in CONFIG_NAMES:
            if (config := tree / folder / name).is_file():
                _point_excludes_at(workspace / folder, config)
                return config
    return None


def _export(ref: str, tree: Path) -> None:
    """The whole tree, as a config may name folders of rules. The checkout's index is left alone."""
    environment = {**os.environ, "GIT_INDEX_FILE": f"{tree}.index"}
    for command in (["read-tree", ref], ["checkout-index", "--all", f"--prefix={tree}/"]):
        done = subprocess.run(
            ["git", *command], env=environment, capture_output=True, encoding="utf-8"
        )
        if done.returncode:
            raise GateError(
                f"`untrusted` takes its config from {ref}, which cannot be read. "
                f"Give actions/checkout `fetch-depth: 0`.\n{done.stderr.strip()}"
            )


def _point_excludes_at(folder: Path, config: Path) -> None:
    """Paths under `exclude` start at the config's folder, but the skills are not beside a copy."""
    try:
        patterns = read_config(str(config)).exclude
    except ConfigError as error:
        raise GateError(f"The base branch's config is broken: {error}") from None
    if patterns:
        route = glob.escape(Path(os.path.relpath(folder, config.parent)).as_posix())
        settings = yaml.safe_load(config.read_bytes())
        settings["audit"]["exclude"] = [_rerouted(pattern, route) for pattern in patterns]
        config.write_text(yaml.safe_dump(settings), encoding="utf-8")


def _rerouted(pattern: str, route: str) -> str:
    is_bare_name = "/" not in pattern.removesuffix("**").removesuffix("/")  # matches at any depth
    return pattern if is_bare_name else f"{route}/{pattern.removeprefix('./').lstrip('/')}"
