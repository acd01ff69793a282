"""The policies that one skill is held to. Each can only refuse more, so none needs trust."""

import os
from typing import TYPE_CHECKING

from skill_eval.audit.options import AuditOptions
from skill_eval.audit.policy.files import CONFIG_NAMES, found_policies, user_policies
from skill_eval.base.errors import ConfigError, SkillEvalError
from skill_eval.skill.sources import Source

if TYPE_CHECKING:
    from skill_eval.audit.policy.model import Policy


class PoliciesInForce:
    def __init__(self, given: tuple["Policy", ...], errors: list[SkillEvalError]) -> None:
        self._always = (*user_policies(), *given)
        self._errors = errors
        self._from_folder: dict[str, tuple[Policy, ...]] = {}

    def of(self, root: str, source: Source, options: AuditOptions) -> tuple["Policy", ...]:
        """A stranger's skill is not asked for its own, which would only lend it a good name."""
        folder = os.path.dirname(root) if options.untrusted else root
        found = self._at_and_above(folder) if source.kind == "local" else ()
        return tuple({policy.path: policy for policy in (*self._always, *found)}.values())

    def record(self, error: ConfigError) -> None:
        """Once, although a broken config may be read both for its policy and for the rest."""
        if str(error) not in map(str, self._errors):
            self._errors.append(error)

    def _at_and_above(self, folder: str) -> tuple["Policy", ...]:
        if folder not in self._from_folder:
            parent = os.path.dirname(folder)
            policies = self._at_and_above(parent) if parent != folder else ()
            for name in CONFIG_NAMES:
                try:
                    policies += found_policies(os.path.join(folder, name))
                except ConfigError as error:
                    self.record(error)
            self._from_folder[folder] = policies
        return self._from_folder[folder]
