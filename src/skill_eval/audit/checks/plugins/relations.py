"""What Claude Code asks of several values together. A shape names one of these with `also`."""

import posixpath
import re
from collections.abc import Callable, Iterator

from skill_eval.audit.checks.plugins.formats import formats
from skill_eval.audit.checks.plugins.places import absence
from skill_eval.audit.checks.plugins.values import Fault, Value, members, text_at
from skill_eval.base.clock import check_time
from skill_eval.skill.folder import Skill

_MANIFEST = ".claude-plugin/plugin.json"
_GUARDS = ("PreToolUse", "PermissionRequest", "PreSkillShellCommand")
_COMPONENTS = ("skills", "commands", "agents", "hooks", "outputStyles", "themes")


def _is_true(value: Value, key: str) -> bool:
    node = value.node.get(key)
    return node is not None and (node.kind, node.text) == ("boolean", "true")


def one_manifest(entry: Value, skill: Skill, path: str) -> Iterator[Fault]:
    strict, experimental = entry.node.get("strict"), entry.node.get("experimental")
    if not strict or (strict.kind, strict.text) != ("boolean", "false") or entry.base is None:
        return
    keys = [key for key in _COMPONENTS if entry.node.get(key)]
    keys += ["experimental.themes"] if experimental and experimental.get("themes") else []
    if keys and not absence(skill, entry.base, _MANIFEST, "file"):
        value = entry.child("strict", strict)
        problem = (
            f"{value.shown} is false and the entry sets `{keys[0]}`, but the plugin has a manifest"
        )
        fix = f"Remove `strict`, or move `{keys[0]}` into its plugin.json."
        yield value.fault(problem, fix, effect="plugin")


def renames(marketplace: Value, skill: Skill, path: str) -> Iterator[Fault]:
    plugins, renamed = marketplace.node.get("plugins"), marketplace.node.get("renames")
    names = {text_at(entry, "name") for entry in plugins.children} if plugins else set()
    targets = {old: new for old, (_, new) in members(renamed).items()} if renamed else {}
    for old, first in targets.items():
        new, seen = first, {old}
        while new.kind == "string" and new.text in targets and new.text not in seen:
            check_time()
            seen.add(new.text)
            new = targets[new.text]
        if new.kind == "string" and new.text not in names:
            value = marketplace.child(f"renames.{old}", first)
            fix = "Name a plugin of this marketplace, or use null for one that is gone."
            yield value.fault(f"{value.shown} leads to no plugin", fix, effect="field")


def choices_fit(option: Value, skill: Skill, path: str) -> Iterator[Fault]:
    listed, default = option.node.get("options"), option.node.get("default")
    if not listed or listed.kind != "list":
        return
    value, words = option.child("options", listed), [each.text for each in listed.children]
    is_plain = not (_is_true(option, "multiple") or _is_true(option, "sensitive"))
    if text_at(option.node, "type") != "string" or not is_plain:
        problem = f"{value.shown} is only for one string that is not sensitive"
        yield value.fault(problem, "Remove it.")
    elif not words or len({word.lower() for word in words}) < len(words):
        yield value.fault(f"{value.shown} is empty or repeats a value", "List each value once.")
    elif (
        text_at(option.node, "default") not in words
        if default
        else not _is_true(option, "required")
    ):
        fix = "Set `default` to one of them, or leave it out and set `required`."
        yield value.fault(f"{value.shown} does not hold the default", fix)


def options_declared(server: Value, skill: Skill, path: str) -> Iterator[Fault]:
    if server.base != "." or not skill.own_plugin:
        return
    declared: set[str] = set()
    for data in skill.own_plugin.declarations:
        channels = data["channels"] if isinstance(data.get("channels"), list) else ()
        channels = [each for each in channels if isinstance(each, dict)]
        own = [each for each in channels if server.label.endswith(str(each.get("server")))]
        for options in (each.get("userConfig") for each in (data, *own)):
            declared.update(options if isinstance(options, dict) else ())
    used = map(server.node.get, ("command", "args", "env", "url", "headers"))
    for node in (node for each in used if each for node in each.walk()):
        for name in re.findall(r"\$\{user_config\.([^}]+)\}", node.text):
            if name not in declared:
                problem = f"{server.shown} uses the option `{name}`, which is not declared"
                fix = f"Add `{name}` to `userConfig` in plugin.json, or correct its name."
                yield server.child(f"user_config.{name}", node).fault(problem, fix, effect="server")


def modules_exist(modules: Value, skill: Skill, path: str) -> Iterator[Fault]:
    for node in modules.node.children:
        written = posixpath.join(posixpath.dirname(path), node.text)
        if node.kind == "string" and (absent := absence(skill, ".", written, "any")):
            problem = f"`{node.text}` in {modules.shown} {absent.problem}"
            yield modules.item(node).fault(problem, absent.fix, "path", "part")


def no_stray_hooks(value: Value, skill: Skill, path: str) -> Iterator[Fault]:
    """Any that is not under another event's name might have been meant to guard a tool."""
    pending = [value.node]
    for node in pending:
        pending += node.children if node.kind == "list" else ()
        for name, (key, member) in members(node).items():
            if name in ("hooks", *_GUARDS) and member.kind == "list" and member.children:
                problem = f"{value.shown} holds hooks where none are read"
                fix = "Put them under the name of an event, directly inside `hooks`."
                yield value._replace(node=key).fault(problem, fix)
                return
            if not formats()["claude-code"].has_event(name):
                pending.append(member)


RELATIONS: dict[str, Callable[[Value, Skill, str], Iterator[Fault]]] = {
    each.__name__: each
    for each in (
        one_manifest,
        renames,
        choices_fit,
        options_declared,
        modules_exist,
        no_stray_hooks,
    )
}
