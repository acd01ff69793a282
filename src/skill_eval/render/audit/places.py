"""Where findings are: from the current folder, or in the repository, as a code host sees it."""

import os
import posixpath
import re

from skill_eval.audit.results.findings import Finding, Location
from skill_eval.audit.results.result import AuditResult
from skill_eval.base.local_paths import joined
from skill_eval.render.backends.terminal import printable, short_path
from skill_eval.skill.work_tree import work_tree


def repository_path(path: str) -> str:
    """From the top of the work tree that holds the path, or else from the current folder."""
    if not os.path.isabs(path):  # the label of a fetched skill, which is in no checkout
        return re.sub(r"^\w+://+", "", path)
    path, here = os.path.realpath(path), work_tree(".")
    # The current work tree comes first, so that a submodule's files keep their prefix.
    is_here = here is not None and os.path.join(path, "").startswith(os.path.join(here, ""))
    try:
        path = os.path.relpath(path, here if is_here else work_tree(path))
    except ValueError:  # on another drive
        path = os.path.splitdrive(path)[1].lstrip(os.sep)
    return path.replace(os.sep, "/")


class SkillPlaces:
    def __init__(self, result: AuditResult) -> None:
        self.folder = repository_path(result.skill_path)
        self.manifest = Location(result.manifest)

    def of(self, finding: Finding) -> tuple[Location, ...]:
        """Code hosts need a file, so a finding about the whole skill is put on its manifest."""
        return finding.locations or (self.manifest,)

    def path(self, location: Location) -> str:
        return posixpath.normpath(posixpath.join(self.folder, location.path))


def with_line(path: str, location: Location) -> str:
    return f"{path}:{location.line}" if location.line else path


def where(skill_path: str, location: Location) -> str:
    path = short_path(joined(skill_path, location.path))
    return printable(f"{path}:{location.line}:{location.column}" if location.line else path)
