"""Compare one parsed file with the shape that a client asks for."""

import re
from collections.abc import Iterator

from skill_eval.audit.checks.plugins.formats import ClientFormat, Named, Shape, Test
from skill_eval.audit.checks.plugins.places import Absence, absence
from skill_eval.audit.checks.plugins.relations import RELATIONS
from skill_eval.audit.checks.plugins.values import Fault, Topic, Value, members, text_at
from skill_eval.base.clock import check_time
from skill_eval.base.wording import suggestion
from skill_eval.base.yamlio import Node
from skill_eval.skill.document import Document
from skill_eval.skill.folder import Skill
from skill_eval.skill.manifests import MARKETPLACES, Manifest, inner_path, local_source

_KIND_NAMES = {
    "string": "a string",
    "number": "a number",
    "boolean": "true or false",
    "null": "null",
    "list": "a list",
    "mapping": "an object",
}


class Checker:
    def __init__(self, skill: Skill, client: ClientFormat, document: Document, root: Node) -> None:
        self._skill, self._client, self._document, self._root = skill, client, document, root
        self.named_files: list[tuple[str, str]] = []  # each with the shape that it should have
        self.remote_entries: list[Node] = []

    def faults(self, value: Value, named: Named) -> Iterator[Fault]:
        check_time()
        node, shapes = value.node, self._client.shapes(named)
        shape = next((each for each in shapes if self._fits(node, each)), None)
        value = value._replace(effect=(shape or shapes[0]).effect or value.effect)
        if shape is None:
            first, *others = dict.fromkeys(each.kind for each in shapes)
            kinds = first, *(kind for kind in others if kind in ("list", "mapping"))
            wanted = " or ".join(_KIND_NAMES[kind] for kind in kinds)
            found = node.text if node.kind == "boolean" else _KIND_NAMES[node.kind]
            yield value.fault(f"{value.shown} must be {wanted}, not {found}", f"Make it {wanted}.")
            return
        if fault := next(self._own_faults(value, shape), None):
            yield fault
        if shape.lists_plugin:
            value = value._replace(base=self._folder_of(node, shape))
        if shape.kind == "mapping":
            yield from self._mapping(value, shape)
        elif shape.kind == "list":
            yield from self._list(value, shape)
        if shape.also:
            yield from RELATIONS[shape.also](value, self._skill, self._document.path)

    def _text(self, node: Node) -> str:
        return node.text if node.kind == "string" else self._document.text[node.start : node.end]

    def _fits(self, node: Node, shape: Shape) -> bool:
        return (
            shape.kind in (node.kind, "any")
            and (not shape.has or node.get(shape.has) is not None)
            and _matches(shape.when, self._text(node))
        )

    def _own_faults(self, value: Value, shape: Shape) -> Iterator[Fault]:
        """The gravest first. A test with an effect of its own matters less than a missing file."""
        text = self._text(value.node)
        topic: Topic = "path" if shape.path else "field"
        what = value.quoted
        if shape.choices and text not in shape.choices.split():
            yield value.fault(f"{what} is not known", _hint(text, shape.choices.split()))
        failed = [
            value.fault(f"{what} must {test.must}", f"Make it {test.must}.", topic, test.effect)
            for test in shape.tests
            if self._fails(test, text)
        ]
        yield from (fault for fault in failed if fault.value.effect == value.effect)
        if shape.path not in ("", "as-written") and value.base is not None:
            if absent := absence(self._skill, value.base, text, shape.path):
                yield self._absent(value, absent, shape.absent)
            elif shape.holds and value.base == ".":
                self.named_files.append((inner_path(text) or ".", shape.holds))
        yield from failed

    def _fails(self, test: Test, text: str) -> bool:
        if _matches(test.match, text) and not _matches(test.refuse, text):
            return False
        others = (_matches(each, text_at(self._root, keys)) for keys, each in test.unless.items())
        return not (_matches(test.unless_value, text) or any(others))

    def _list(self, value: Value, shape: Shape) -> Iterator[Fault]:
        names: set[str] = set()
        for item in map(value.item, value.node.children):
            yield from self.faults(item, shape.items)
            name = item.node.get("name")
            if shape.unique is not None and name and name.text:
                if name.text in names:
                    problem = f"{value.shown} has more than one `{name.text}`"
                    fix = "Rename or remove one of them."
                    yield item._replace(node=name).fault(problem, fix, "duplicate", shape.unique)
                names.add(name.text)

    def _mapping(self, value: Value, shape: Shape) -> Iterator[Fault]:
        found = members(value.node)
        for keys in (each.split("|") for each in shape.required.split()):
            given = [found[key][1] for key in keys if key in found]
            # Of two choices, an empty list is none.
            if all(keys[1:] and node.kind == "list" and not node.children for node in given):
                yield _missing(value, keys, shape.advice)
        if len(both := [key for key in shape.exclusive.split() if key in found]) > 1:
            yield value.fault(f"{value.shown} has both `{both[0]}` and `{both[1]}`", "Remove one.")
        for name, (key, node) in found.items():
            effect = shape.effects.get(name, shape.effects.get("*")) or value.effect
            member = value.child(name, node)._replace(effect=effect)
            at_key = member._replace(node=key)
            if shape.has_events and not self._client.has_event(name):
                strays = list(self.faults(value.child(name, node), shape.strays))
                hint = _hint(name, self._client.events) or "Use one of the client's events."
                yield from strays or [at_key.fault(f"`{name}` is no hook event", hint, "event")]
            elif shape.closed and name not in shape.keys:
                problem = f"{value.shown} takes no key `{name}`"
                yield at_key.fault(problem, f"Remove it. {_hint(name, list(shape.keys))}")
            else:
                yield from self.faults(at_key, shape.names)
                faults = list(self.faults(member, shape.keys.get(name, shape.values)))
                yield from faults
                if shape.lists_plugin and name == "source" and not faults:
                    yield from self._source(member, value.node)
        if shape.by:
            yield from self._case(value, shape)

    def _case(self, value: Value, shape: Shape) -> Iterator[Fault]:
        node, cases = value.node.get(shape.by), list(shape.cases)
        if (case := self._text(node) if node else shape.default) in cases:
            yield from self.faults(value, shape.cases[case])
        elif node:
            choice = value.child(shape.by, node)
            yield choice.fault(f"{choice.quoted} is not known", _hint(case, cases))
        else:
            yield _missing(value, [shape.by], f"Set it to one of: {', '.join(cases)}.")

    def _folders(self, entry: Node, is_either: bool = False) -> list[str]:
        """Where a marketplace's entry may have its plugin, as written. Empty if it is remote."""
        node, root = entry.get("source"), text_at(self._root, "metadata.pluginRoot")
        fields = {key.text: value.text for key, value in node.pairs()} if node else {}
        plain = {"source": text_at(entry, "source") or fields}
        if (source := local_source(plain)) is None:
            return []
        data = {"metadata": {"pluginRoot": root}} if root else {}
        folder = Manifest("", "", "marketplace", data).folder_of(plain) or source
        return [folder, f"{root}/{source}"] if root and is_either else [folder]

    def _folder_of(self, entry: Node, shape: Shape) -> str | None:
        folders = self._folders(entry, is_either=shape.lists_plugin == "from-either")
        return next(
            (each for each in folders if not absence(self._skill, ".", each, "folder")), None
        )

    def _source(self, source: Value, entry: Node) -> Iterator[Fault]:
        folders = self._folders(entry)
        if not folders:
            self.remote_entries.append(entry)
        elif source.base is None and (
            absent := absence(self._skill, ".", folders[0], "folder", "marketplace")
        ):
            yield self._absent(source, absent, "source")

    def _absent(self, value: Value, absent: Absence, effect: str) -> Fault:
        # Claude Code's validator fails a plugin's manifest for this, but not a marketplace.
        if absent.awaits == "submodule" and self._document.path in MARKETPLACES:
            effect = "unfetched"
        return value.fault(f"{value.quoted} {absent.problem}", absent.fix, "path", effect)


def _matches(pattern: str | None, text: str) -> bool:
    return pattern is not None and bool(re.fullmatch(pattern, text, re.DOTALL | re.ASCII))


def _hint(word: str, choices: list[str]) -> str:
    return suggestion(word, choices).strip()


def _missing(value: Value, keys: list[str], advice: str) -> Fault:
    brace = Node("null", value.node.start, value.node.start + 1)
    problem = f"{value.shown} has no `{keys[0]}`"
    return value.child(keys[0], brace).fault(problem, advice or f"Add `{keys[0]}`.")
