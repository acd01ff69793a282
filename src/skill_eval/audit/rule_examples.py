"""Build and audit the skills that a rule `fires` on, and the near misses that it leaves `quiet`."""

import re
import tempfile
from collections.abc import Iterator
from typing import Any, NamedTuple

from skill_eval.audit.config import Config
from skill_eval.audit.engine import UNCHECKED, audit_skill
from skill_eval.audit.example_skills import build_skill
from skill_eval.audit.options import AuditOptions
from skill_eval.audit.policy.model import read_policy
from skill_eval.audit.results.findings import Finding
from skill_eval.audit.results.result import AuditResult
from skill_eval.audit.rule import Rule
from skill_eval.audit.yaml_file import YamlFile
from skill_eval.base.yamlio import Node
from skill_eval.skill.clients import clients
from skill_eval.skill.limits import MAX_SKILL_BYTES, MEGABYTE

_TEXTS = ("body", "name", "description", "frontmatter", "raw", "folder", "manifest")
_KEYS = (*_TEXTS, "files", "links", "sizes", "newline", "encoding", "target", "untrusted", "policy")


class Example(NamedTuple):
    rule: Rule
    kind: str  # "fires" or "quiet"
    file: YamlFile
    node: Node

    @property
    def as_written(self) -> dict[str, Any]:
        return self.node.to_python() if self.node.kind == "mapping" else {"body": self.node.text}


class Tried(NamedTuple):
    example: Example
    result: AuditResult

    @property
    def findings(self) -> list[Finding]:
        """The rule's own, and any that says that it could not finish."""
        code = self.example.rule.code
        found = self.result.findings
        return [f for f in found if f.code == code or (f.code, f.subject) == (UNCHECKED, code)]

    @property
    def holds(self) -> bool:
        expected = {self.example.rule.code} if self.example.kind == "fires" else set()
        return {finding.code for finding in self.findings} == expected


def read_examples(rule: Rule) -> Iterator[Example]:
    if rule.path:
        file = YamlFile(rule.path)
        for kind in ("fires", "quiet"):
            if (node := file.root.get(kind)) and node.kind != "null":
                for each in node.children if node.kind == "list" else [node]:
                    yield Example(rule, kind, file, each)


def try_example(example: Example, config: Config) -> Tried:
    """Of the config only the rules count, so that its `ignore` cannot make an example quiet."""
    parts = _parts(example.file, example.node)
    options = AuditOptions(target=parts.get("target"), untrusted=parts.get("untrusted", False))
    config = Config(config.rules, policies=parts.pop("policy", ()))
    with tempfile.TemporaryDirectory(prefix="skill-eval-") as parent:
        try:
            root = build_skill(parent, **parts)
        except (OSError, ValueError, LookupError, OverflowError) as error:
            cause = getattr(error, "strerror", error)
            example.file.fail(example.node, f"this example cannot be built: {cause}.")
        return Tried(example, audit_skill(str(root), config, options, root.name))


def _parts(file: YamlFile, node: Node) -> dict[str, Any]:
    given = file.mapping(node, "an example", _KEYS) if node.kind == "mapping" else {"body": node}
    parts = {key: _part(file, key, value) for key, value in given.items()}
    counts = re.findall(r"\{\{(?:alnum|upper|repeat|newlines):(\d{1,100})", repr(parts))
    if sum(map(int, counts)) + sum(parts.get("sizes", {}).values()) > MAX_SKILL_BYTES:
        file.fail(node, f"this example is over the {MAX_SKILL_BYTES // MEGABYTE} MB limit.")
    return parts


def _part(file: YamlFile, key: str, node: Node) -> Any:
    what = f"`{key}`"
    if key in ("files", "links"):
        named = file.mapping(node, what, None).items()
        return {path: file.string(value, f"`{path}`") for path, value in named}
    if key == "sizes":
        named = file.mapping(node, what, None).items()
        return {path: file.integer(value, "a size", 0, MAX_SKILL_BYTES) for path, value in named}
    if key == "policy":
        return (read_policy(file, node),)
    if key == "untrusted":
        return file.flag(node, what)
    return file.choice(node, what, clients()) if key == "target" else file.string(node, what)
