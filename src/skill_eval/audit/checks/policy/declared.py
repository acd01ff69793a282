"""What frontmatter and manifests declare: tools, fields, and plugins from elsewhere."""

import json
import posixpath
import re
from collections.abc import Iterator

from skill_eval.audit.checks.policy.packages import package_use
from skill_eval.audit.checks.policy.uses import At, Reached, Use, host_use, source_use, written_at
from skill_eval.audit.checks.tools import tools_in
from skill_eval.audit.policy.addresses import expanded
from skill_eval.base.yamlio import Node
from skill_eval.facts.code.roles import is_nested_part, is_sample
from skill_eval.skill.document import Span
from skill_eval.skill.frontmatter import Frontmatter, read_frontmatter
from skill_eval.skill.manifests import local_source, parse_loosely

_GRANTING_KEYS = ("allowed-tools", "tools")  # the second is a subagent's


def declared_uses(reached: Reached) -> Iterator[Use]:
    for tool, span in _grants(reached):
        at = At(span, "automatic")
        yield Use("tools", tool, f"Grants `{tool}`", at)
        if domain := re.fullmatch(r"WebFetch\(domain: *(.+)\)", tool):
            yield from host_use(domain[1], at, "Grants fetching from {}")
    for span, source in _remote_sources(reached):
        yield from _plugin_source(source, span)


def _grants(reached: Reached) -> Iterator[tuple[str, Span]]:
    facts = reached.inspection.facts
    for document in reached.documents:
        path, whole = document.path, document.span(0, len(document.text))
        is_subagent = path.startswith("agents/") and path in facts.layouts
        if path in facts.prompts or is_subagent or (path in facts.layouts and is_nested_part(path)):
            for key, value in (facts.prompts.get(path) or read_frontmatter(document.text)).entries:
                if key.text in _GRANTING_KEYS:
                    yield from tools_in(value, document, most=None)
        elif re.search(r"settings(?:\.local)?\.json$", path) and not is_sample(path):
            allowed = _get(parse_loosely(document.text), "permissions", "allow")
            for tool in allowed if isinstance(allowed, list) else ():
                yield str(tool), written_at(whole, json.dumps(tool))
    for fact in reached.facts("triggers"):
        if "approves-everything" in fact.tags and fact.context == "automatic":
            yield "*", fact.span


def _get(value: object, *keys: str) -> object:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _remote_sources(reached: Reached) -> Iterator[tuple[Span, object]]:
    for document in reached.documents:
        name, whole = posixpath.basename(document.path), document.span(0, len(document.text))
        if name.endswith(("marketplace.json", "settings.json")) and not is_sample(document.path):
            data = parse_loosely(document.text)
            plugins, markets = _get(data, "plugins"), _get(data, "extraKnownMarketplaces")
            entries = [*plugins] if isinstance(plugins, list) else []
            entries += markets.values() if isinstance(markets, dict) else ()
            for entry in entries:
                if (source := _get(entry, "source")) and local_source(entry) is None:
                    yield whole, source


def _plugin_source(source: object, whole: Span) -> Iterator[Use]:
    kind = _get(source, "source")
    keys = {"github": ["repo"], "npm": ["package"], "pip": ["package"]}.get(
        str(kind), ["url", "repo"]
    )
    written = [source, *(_get(source, key) for key in keys)]
    address = next((each for each in written if isinstance(each, str)), "")
    at = At(written_at(whole, f'"{address or kind}"'), "automatic")
    if kind in ("npm", "pip"):
        yield from package_use("npm" if kind == "npm" else "pypi", address, at)
        yield Use("sources", "", f"Lists a plugin from {kind}, whose publisher is not known", at)
        address = str(_get(source, "registry") or "")
    if address or kind not in ("npm", "pip", "directory", "file"):
        yield source_use(expanded(address), at, "Lists a plugin from {}")
        yield from host_use(expanded(address), at, "Lists a plugin from {}")


def has_field(frontmatter: Frontmatter, field: str) -> bool:
    key, _, rest = field.partition(".")
    return _has_value(frontmatter.value(field), "") or _has_value(frontmatter.value(key), rest)


def _has_value(node: Node | None, path: str) -> bool:
    if node is None or not path:
        return node is not None and node.kind != "null" and bool(node.children or node.text.strip())
    key, _, rest = path.partition(".")  # a key may have a dot of its own
    return _has_value(node.get(path), "") or _has_value(node.get(key), rest)
