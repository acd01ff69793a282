"""The task file: how a record becomes a prompt, and what the right answers are."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from skill_eval.audit.yaml_file import YamlFile
from skill_eval.base.errors import ConfigError
from skill_eval.base.wording import suggestion
from skill_eval.base.yamlio import Node
from skill_eval.evals.kinds.hub.labels import Labels, normalised

TASK_VERSION = 1
SHIPPED = Path(__file__).parent / "shipped"

_KEYS = (
    *("version", "prompt", "fields", "label_field", "labels", "aliases", "unlabelled"),
    *("several_labels", "iob", "expected_skill"),
)
_LABEL_LIST = "labels"  # the one placeholder that is no field
_PLACEHOLDER = re.compile(r"\{(\{ *)?(?P<name>[^\W\d][\w-]*)(?(1) *\})\}")


def column_key(name: str) -> str:
    """The same for `Tag name` and `tag_name`."""
    return "_".join(re.split(r"[\s_-]+", normalised(name)))


@dataclass(frozen=True)
class DatasetTask:
    name: str
    template: str
    fields: Mapping[str, tuple[str, ...]]  # the columns that may hold each, best first
    label_columns: tuple[str, ...]
    labels: Labels
    unlabelled: frozenset[str]  # normalised values that mark a record as having no label
    iob_fields: tuple[str, str] | None  # those for a tagged sentence, and for one span of it
    expected_skill: str | None
    is_shipped: bool

    @property
    def columns(self) -> list[tuple[str, ...]]:
        """What a record must have: one name from each of these, of which the label's is last."""
        return [*self.fields.values(), self.label_columns]

    def prompt(self, values: Mapping[str, str]) -> str:
        known = {**values, _LABEL_LIST: ", ".join(self.labels.names)}
        return _PLACEHOLDER.sub(lambda found: known[found["name"]], self.template)


def shipped_tasks() -> list[str]:
    return sorted(path.stem for path in (SHIPPED / "tasks").glob("*.yaml"))


def find_task(spec: str) -> DatasetTask:
    """By its file, or by the name of a shipped one."""
    names = shipped_tasks()
    if spec.lower() in names and not os.path.isfile(spec):
        return _read(str(SHIPPED / "tasks" / f"{spec.lower()}.yaml"), is_shipped=True)
    if not os.path.lexists(spec):
        raise ConfigError(f"--task: `{spec}` is no file or shipped task.{suggestion(spec, names)}")
    return _read(spec, is_shipped=False)


def _read(path: str, is_shipped: bool) -> DatasetTask:
    file = YamlFile(path)
    file.check_version(TASK_VERSION)
    keys = file.mapping(file.root, "the task", _KEYS, required=("prompt", "labels"))
    template = file.string(keys["prompt"], "`prompt`").strip()
    fields = _fields(file, keys, template)
    label_columns = _names(file, keys.get("label_field"), "`label_field`") or ("label",)
    shown = {column_key(column) for columns in fields.values() for column in columns}
    if leaked := [column for column in label_columns if column_key(column) in shown]:
        file.fail(keys["prompt"], f"the prompt would show `{leaked[0]}`, which holds the answer.")
    labels = _labels(file, keys)
    unlabelled = _names(file, keys.get("unlabelled"), "`unlabelled`")
    if both := [value for value in unlabelled if labels.of_value(value)]:
        file.fail(keys["unlabelled"], f"`{both[0]}` is also a label. Keep it in one place.")
    return DatasetTask(
        Path(path).stem,
        template,
        fields,
        label_columns,
        labels,
        frozenset(map(normalised, unlabelled)),
        _iob_fields(file, keys["iob"], list(fields)) if "iob" in keys else None,
        file.string(keys.get("expected_skill"), "`expected_skill`").strip() or None,
        is_shipped,
    )


def _names(file: YamlFile, node: Node | None, what: str) -> tuple[str, ...]:
    """A list, or one name alone. `true` and `0` are names here, as they are in a dataset."""
    names = []
    for item in [] if node is None else node.children if node.kind == "list" else [node]:
        name = item.text if item.kind == "boolean" else file.string(item, f"an item of {what}")
        if not name.strip():
            file.fail(item, f"an item of {what} is blank. Delete it.")
        names.append(name.strip())
    return tuple(names)


def _fields(file: YamlFile, keys: Mapping[str, Node], template: str) -> dict[str, tuple[str, ...]]:
    used = [each["name"] for each in _PLACEHOLDER.finditer(template) if each["name"] != _LABEL_LIST]
    if not used:
        file.fail(keys["prompt"], "the prompt shows no field of the record. Add one, as {text}.")
    node = keys.get("fields")
    fields: dict[str, tuple[str, ...]]
    if node is None or node.kind != "mapping":
        fields = {name: (name,) for name in _names(file, node, "`fields`") or used}
    else:
        given = file.mapping(node, "`fields`", None).items()
        fields = {name: _names(file, value, f"`{name}`") or (name,) for name, value in given}
    for name in used:
        if name not in fields:
            file.fail(
                keys["prompt"], f"{{{name}}} is not under `fields`.{suggestion(name, fields)}"
            )
    for name in fields:
        if name not in used:
            file.fail(keys["fields"], f"the prompt never shows `{name}`. Add {{{name}}} to it.")
    return fields


def _labels(file: YamlFile, keys: Mapping[str, Node]) -> Labels:
    owners: dict[str, str] = {}

    def claim(node: Node, spelling: str, label: str) -> None:
        if (owner := owners.setdefault(normalised(spelling), label)) != label:
            file.fail(node, f"`{spelling}` already stands for `{owner}`, as case is ignored.")

    file.items(keys["labels"], "`labels`")
    names = tuple(dict.fromkeys(_names(file, keys["labels"], "`labels`")))
    if len(names) < 2:
        file.fail(keys["labels"], "`labels` needs two or more, such as [spam, ham].")
    for name in names:
        claim(keys["labels"], name, name)
    aliases = {}
    listed = file.mapping(keys["aliases"], "`aliases`", names) if "aliases" in keys else {}
    for name, node in listed.items():
        for alias in _names(file, node, f"the aliases of `{name}`"):
            claim(node, alias, name)
            aliases[alias] = name
    rule = file.choice(keys.get("several_labels"), "`several_labels`", ("opening", "longest"))
    return Labels(names, aliases, rule == "longest", "iob" in keys)


def _iob_fields(file: YamlFile, node: Node, fields: list[str]) -> tuple[str, str]:
    roles = ("text", "span")
    given = file.mapping(node, "`iob`", roles, required=roles)
    text, span = (file.choice(given[role], f"`{role}`", fields) for role in roles)
    if {text, span} != set(fields) or text == span:
        file.fail(node, "`iob` needs a prompt of two fields: one for `text`, and one for `span`.")
    return text, span
