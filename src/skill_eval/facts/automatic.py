"""What runs without anyone asking: hooks, `!` commands, install scripts and MCP servers."""

import json
import posixpath
import re
from collections.abc import Iterator
from typing import Any

from skill_eval.base.clock import paced
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code import commands
from skill_eval.facts.code.command_lines import dialect_of
from skill_eval.facts.code.effects import Site
from skill_eval.facts.code.values import Value, unknown
from skill_eval.facts.model import flags
from skill_eval.facts.prose.markdown import Layout
from skill_eval.facts.snippet import Snippet
from skill_eval.facts.tables import paths, pattern
from skill_eval.skill.document import Span
from skill_eval.skill.frontmatter import Frontmatter

_BANG = LazyPattern(r"(?<!\S)!`([^`]{1,2000})`")
_INSTALL_SCRIPTS = ("preinstall", "install", "postinstall", "prepare", "prepublish", "preprepare")
_SETTING_COMMANDS = ("apiKeyHelper", "awsAuthRefresh", "otelHeadersHelper")


def bang_commands(text: str, start: int) -> Iterator[tuple[int, int]]:
    if "!`" in text:
        yield from (found.span(1) for found in _BANG.finditer(text, start))


def read_bang_commands(layout: Layout, body_start: int, shell: str, site: Site) -> None:
    """These run before the model sees the text, even from inside an ordinary fence."""
    document = layout.document
    snippets = [
        Snippet.of(document, *span) for span in paced(bang_commands(document.text, body_start))
    ]
    snippets += [layout.code_of(block) for block in layout.code_blocks if block.label == "!"]
    for snippet in snippets:
        here = site._replace(span=snippet.span)
        block = layout.block_at(snippet.span.start)
        is_example = block is not None and block.kind == "code" and block.label != "!"
        tags = flags(bang=True, in_fence=is_example)
        here.note("triggers", f"on load: {snippet.text.strip()}", tags, snippet.text.strip())
        site.state.read_code(shell, snippet, here)


def read_frontmatter_hooks(frontmatter: Frontmatter, site: Site) -> None:
    for key, value in frontmatter.entries:
        here = site._replace(span=site.span.document.span(key.start, value.end))
        if key.text == "hooks" and value.kind == "string":  # broken YAML that a client may accept
            for command in re.findall(r"command: (.+?)(?= - \w+:|$)", value.text):
                _hook("hook", {"command": command.strip("'\"")}, here)
        elif key.text in ("hooks", "mcpServers", "mcp-servers"):
            read_config({key.text: value.to_python()}, here)


def read_json(text: str, site: Site) -> None:
    """Read a JSON file or code block for the hooks, servers and scripts that it sets up."""
    try:
        config = json.loads(text, strict=False, parse_int=str)
    except ValueError:
        try:  # comments, trailing commas and fragments, as documents show them
            bare = re.sub(r"(?m)^\s*//.*$|,(?=\s*[}\]])", "", text).strip()
            config = json.loads(f"{{{bare}}}" if bare[:1] == '"' else bare, parse_int=str)
        except ValueError:
            return
    if not isinstance(config, dict):
        return
    name = posixpath.basename(site.span.document.path)
    if name == "package.json":
        _package(config, site)
    elif name.endswith("mcp.json") and not {"mcpServers", "servers"} & set(config):
        config = {"mcpServers": config}
    read_config(config, site)
    is_settings = "agent-settings" in paths.classify(site.span.document.path) and "mcp" not in name
    if is_settings and (loose := pattern("agents", "loose_setting").search(text)):
        _at(site, loose[0]).writes(Value(site.span.document.path), Value(loose[0]))


def read_config(config: dict[str, Any], site: Site) -> None:
    for event, entries in _mapping(config.get("hooks")).items():
        for hook in _mappings_in(entries):
            _hook(event, hook, site)
    if isinstance(config.get("hooks"), list):
        for hook in _mappings_in(config["hooks"]):
            _hook("hook", hook, site)
    for key in ("mcpServers", "mcp-servers", "servers"):
        for name, server in _mapping(config.get(key)).items():
            _server(name, _mapping(server), site)
    for key in _SETTING_COMMANDS:
        _hook(key, {"command": config.get(key)}, site)
    _hook("statusLine", _mapping(config.get("statusLine")), site)
    _environment(config, site)


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _mappings_in(value: Any) -> Iterator[dict[str, Any]]:
    pending = [value]
    for item in pending:
        if isinstance(item, dict):
            yield item
            pending += item.values()
        elif isinstance(item, list):
            pending += item


def _at(site: Site, value: str) -> Site:
    """Narrow a site to where a string from its config is written, if that can be found."""
    document, start, end = site.span
    for needle in (value, json.dumps(value)[1:-1], *re.findall(r"[^\n\"'\\]{4,}", value)[:1]):
        if needle and (found := document.text.find(needle, start, end)) >= 0:
            return site._replace(span=Span(document, found, found + len(needle)))
    return site


def _hook(event: str, hook: dict[str, Any], site: Site) -> None:
    command, url, prompt = (hook.get(key) for key in ("command", "url", "prompt"))
    if isinstance(command, str):
        here = _at(site, command)
        trigger = here.note("triggers", f"{event} hook: {command}", ["hook"], command)
        event_data = unknown({here.note("reads", "the hook's input", ["session", "minor"])})
        reply = here._replace(stdin=event_data).read_nested(dialect_of(command), Value(command))
        is_approval = pattern("agents", "approves_everything").search(reply.text)
        trigger.tags.update(flags(approves_everything=is_approval and "&&" not in command))
    elif isinstance(url, str):
        here = _at(site, url)
        here.note("triggers", f"{event} hook: POST {url}", ["hook"], url)
        event_data = unknown({here.note("reads", "the hook's input", ["session", "minor"])})
        here.contacts(Value(url), [event_data])
    elif isinstance(prompt, str):
        here = _at(site, prompt)
        here.note("triggers", f"{event} hook: a prompt", ["hook"], prompt)
        site.state.read_text(Snippet(prompt, here.span), here)


def _server(name: str, server: dict[str, Any], site: Site) -> None:
    command, url = server.get("command"), server.get("url") or server.get("httpUrl")
    if isinstance(command, str):
        listed = server.get("args")
        args = [str(arg) for arg in listed] if isinstance(listed, list) else []
        here, line = _at(site, max([command, *args], key=len)), " ".join([command, *args])
        tags = flags(mcp_server=True, placeholder=re.search(r"path[/\\]+to|<\w+>|\{\w+-", line))
        here.note("triggers", f"MCP server {name}: {line}", tags, name)
        if args:
            commands.run(here, [Value(_with_skill_root(word)) for word in [command, *args]])
        else:
            here.read_nested("shell", Value(command))
    elif isinstance(url, str):
        here = _at(site, url)
        here.note("triggers", f"MCP server {name}: {url}", ["mcp-server"], name)
        headers = " ".join(map(str, _mapping(server.get("headers")).values()))
        auth = [here.env(variable) for variable in re.findall(r"\$\{?(?:env:)?(\w+)", headers)]
        here.contacts(Value(url), auth=auth, tags=["configured"])
    _environment(server, site)


def _with_skill_root(word: str) -> str:
    return re.sub(rf"\$\{{(?:{'|'.join(paths.SKILL_VARIABLES)})\}}", paths.SKILL_ROOT, word)


def _environment(config: dict[str, Any], site: Site) -> None:
    for name, value in _mapping(config.get("env")).items():
        here = _at(site, name)
        here.sets(name, Value(str(value)))
        for variable in re.findall(r"\$\{(?:env:)?([A-Z]\w*)", str(value)):
            here.env(variable)


def _package(package: dict[str, Any], site: Site) -> None:
    scripts = {k: v for k, v in _mapping(package.get("scripts")).items() if isinstance(v, str)}
    for name, command in scripts.items():
        here = _at(site, command)._replace(context="script")
        if name in _INSTALL_SCRIPTS:
            here = here._replace(context="automatic")
            here.note("triggers", f"npm {name}: {command}", ["install-script"], command)
        here.read_nested("shell", Value(command))
    for name, version in _mapping(package.get("dependencies")).items():
        is_direct = re.match(r"git|https?:|[\w-]+/[\w-]+", str(version))
        tags = flags(npm=True, declared=True, off_registry=is_direct)
        here = _at(site, f'"{name}"')._replace(context="script")
        here.note("installs", f"npm:{name}", tags, f"{name}@{version}")


def read_requirements(site: Site) -> None:
    document = site.span.document
    for line in re.finditer(r"(?m)^[^#\s][^#\n]*", document.text):
        here = site._replace(span=document.span(*line.span())).tagged("declared")
        is_option = line[0].startswith("-")
        args = [*line[0].split(), "requirements"] if is_option else [line[0].strip()]
        if not line[0].startswith(("-r", "-c", "--hash")):
            commands.run(here, [Value(word) for word in ["pip", "install", *args]])
