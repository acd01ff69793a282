"""Read each file of a plugin as each of its clients would, and say what they would lose."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator

from skill_eval.audit.checks.plugins.checker import Checker
from skill_eval.audit.checks.plugins.formats import ClientFormat, Shape, effect_named, formats
from skill_eval.audit.checks.plugins.syntax import ParseError, parse_frontmatter, parse_json
from skill_eval.audit.checks.plugins.values import Fault, Topic, Value, text_at
from skill_eval.audit.results.findings import Severity
from skill_eval.audit.rule import Hit, Inspection
from skill_eval.base.yamlio import Node
from skill_eval.skill.clients import clients
from skill_eval.skill.decoding import Binary
from skill_eval.skill.document import Document, Span
from skill_eval.skill.frontmatter import read_frontmatter
from skill_eval.skill.manifests import parse_loosely
from skill_eval.skill.plugin import Plugin

_KEYS_OF_USUAL_FILES = {"hooks.json": "hooks", ".mcp.json": "mcpServers"}


class Survey:
    def __init__(self, inspection: Inspection, plugin: Plugin) -> None:
        self._skill, self._plugin = inspection.skill, plugin
        self._target = inspection.target.name if inspection.target else None
        self._found: list[tuple[ClientFormat, Span | str, Fault]] = []
        self._names: dict[tuple[str, str], str] = {}  # the file of each subagent
        self.readers: defaultdict[str, set[str]] = defaultdict(set)  # the clients, by file
        self.remote_entries: list[tuple[Document, Node]] = []
        for client in formats().values():
            files = list(self._files_of(client))
            for path, shape in files:
                for file in self._files_at(path, client.shapes(shape)[0]):
                    if client.name not in self.readers[file]:
                        self.readers[file].add(client.name)
                        files += self._check(client, file, shape)

    def is_read(self, path: str) -> bool:
        readers = self.readers.get(path, set())
        return self._target in readers if self._target else bool(readers)

    def hits(self, topic: Topic) -> Iterator[Hit]:
        for client, place, fault in self._found:
            path = place if isinstance(place, str) else place.document.path
            value = fault.value
            if fault.topic != topic or self._target not in (None, client.name):
                continue
            effect = effect_named(value.effect)
            severity = Severity(effect.severity)
            others = (formats()[name] for name in self.readers[path] - {client.name})
            is_anothers = topic == "event" and any(
                each.has_event(value.node.text) for each in others
            )
            if is_anothers and severity is not Severity.CRITICAL:
                continue
            detail = f"{clients()[client.name].title} {effect.text}."
            subject = f"{path} {value.label} {value.node.text * (topic == 'path')}".strip()
            yield Hit(place, fault.problem, severity, fault.fix, detail, subject)

    def _files_of(self, client: ClientFormat) -> Iterator[tuple[str, str]]:
        """Those that the client opens first, each with its shape."""
        plugin = self._plugin
        stand_in = client.falls_back_on if client.name == self._target else None
        declarations = []
        for kind in ("plugin", "marketplace"):
            manifests = [each for each in plugin.manifests if each.kind == kind]
            own = [each for each in manifests if each.client == client.name]
            for manifest in own or [each for each in manifests if each.client == stand_in]:
                declarations.append(manifest.data)
                yield manifest.path, kind
        meant_for = plugin.clients or {"claude-code"}  # which alone needs no manifest
        if plugin.is_installable and not meant_for.isdisjoint((client.name, stand_in)):
            replaced = {key for data in declarations for key in data if client.replaces_usual_files}
            for path, shape in client.plugin_files.items():
                if _KEYS_OF_USUAL_FILES.get(posixpath.basename(path)) not in replaced:
                    yield path, shape
        for path, shape in client.project_files.items():
            if not (plugin.is_installable and path in client.plugin_files):
                yield path, shape

    def _files_at(self, path: str, shape: Shape) -> list[str]:
        parts = self._skill.part_files
        if not shape.is_frontmatter:
            return [path] if path in parts or self._skill.find(path) else []
        inside = f"{path}/".removeprefix("./")
        return [each for each in parts if each.endswith(".md") and f"{each}/".startswith(inside)]

    def _check(self, client: ClientFormat, path: str, name: str) -> list[tuple[str, str]]:
        """Returns the files that this one names."""
        document, shape = self._skill.read(path), client.shapes(name)[0]
        whole = Value(Node("null", 0, 0), shape.effect)
        if isinstance(document, Binary) and not shape.is_frontmatter:
            fault = whole.fault(f"{path} is not text", "Save it as JSON, in UTF-8.", "syntax")
            self._found.append((client, path, fault))
        if not isinstance(document, Document):
            return []  # the audit names what it could not read
        try:
            root = (
                _fields(document) if shape.is_frontmatter else parse_json(document, shape.takes_bom)
            )
        except ParseError as error:
            self._found.append((client, error.place, _unparsed(whole, shape, error)))
            return []
        if root is None:
            return []
        checker = Checker(self._skill, client, document, root)
        faults = list(checker.faults(whole._replace(node=root), name))
        if shape.is_frontmatter:
            faults = [fault._replace(topic="frontmatter") for fault in faults]
        if shape.is_named:
            faults += self._second_subagent(path, root)
        for fault in faults:
            node = fault.value.node
            self._found.append((client, document.span(node.start, node.end), fault))
        if self._target in (None, client.name):
            self.remote_entries += [(document, entry) for entry in checker.remote_entries]
        return checker.named_files

    def _second_subagent(self, path: str, fields: Node) -> Iterator[Fault]:
        node, name = fields.get("name"), text_at(fields, "name")
        first = self._names.setdefault((posixpath.dirname(path), name), path)
        if node and name and first != path:
            problem = f"The subagent `{name}` has the same name as the one in {first}"
            yield Value(node, "one", label="name").fault(
                problem, "Rename one of them.", "duplicate"
            )


def _fields(document: Document) -> Node | None:
    """None if a command or a subagent has no frontmatter, which is allowed."""
    # The reader of a skill's frontmatter knows the usual slips by name.
    meant = read_frontmatter(document.text)
    slips = [
        ParseError(document.span(each.start, each.end), each.cause, each.fix)
        for each in meant.faults
        if each.kind in ("invalid", "late", "unclosed")
    ]
    try:
        root = parse_frontmatter(document)
    except ParseError as error:
        raise next(iter(slips), error) from None
    if root is None:
        if meant.fields.keys() & {"name", "description"} or re.match(
            r"---\n[\w-]+:", document.text
        ):
            wide = ParseError(document.span(0, 1), "it is not saved as UTF-8", "Use UTF-8.")
            raise next(iter(slips), wide)
    elif root.kind not in ("mapping", "null"):
        other = ParseError(document.span(root.start, root.end), "it has no `key: value` pairs")
        raise next(iter(slips), other)
    return root if root and root.kind == "mapping" else None


def _unparsed(whole: Value, shape: Shape, error: ParseError) -> Fault:
    document = error.place.document
    if shape.is_frontmatter:
        problem = f"The frontmatter cannot be read: {error.cause}"
        return whole.fault(problem, error.fix, "frontmatter", "" if shape.required else "fields")
    try:
        is_hopeless = parse_loosely(document.text) is None
    except RecursionError:
        is_hopeless = True
    problem = f"{document.path} is not valid JSON: {error.cause}"
    return whole.fault(problem, error.fix, "syntax", shape.unreadable if is_hopeless else "")
