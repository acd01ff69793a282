"""What runs without anyone asking: hooks, `!` commands, install scripts, servers and monitors."""

import json
import posixpath
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from skill_eval.base.clock import paced
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts import hooks
from skill_eval.facts.code import commands
from skill_eval.facts.code.command_lines import dialect_of
from skill_eval.facts.code.effects import Site
from skill_eval.facts.code.roles import role_of
from skill_eval.facts.code.values import Value, concat, unknown
from skill_eval.facts.model import flags
from skill_eval.facts.prose.markdown import Layout
from skill_eval.facts.snippet import Snippet
from skill_eval.facts.tables import paths, pattern
from skill_eval.skill.document import Document, Span
from skill_eval.skill.frontmatter import Frontmatter
from skill_eval.skill.manifests import Manifest, parse_loosely
from skill_eval.skill.plugin import Part

_BANG = LazyPattern(r"(?<!\S)!`([^`]{1,2000})`")
_MAX_WORDS = 20
_INSTALL_SCRIPTS = ("preinstall", "install", "postinstall", "prepare", "prepublish", "preprepare")
_SETTING_COMMANDS = ("apiKeyHelper", "awsAuthRefresh", "awsCredentialExport", "otelHeadersHelper")
# The keys under which some client takes a hook's command, with the shell if the key decides it.
_COMMAND_KEYS = {
    **dict.fromkeys(("command", "bash", "linux", "osx", "windows", "commandWindows"), ""),
    "powershell": "powershell",
}
_SERVER_KEYS = {
    **dict.fromkeys(("mcpServers", "mcp-servers", "servers", "mcp_servers"), "MCP server"),
    "lspServers": "language server",
}
_VARIABLE = LazyPattern(r"\$\{(?:env:)?(\w+|/)(?::-([^{}]*))?\}")
_STRING = r'"(?:[^"\\]|\\.)*+"'
_REFUSALS = LazyPattern(rf'"(?:deny|ask)"\s*:\s*\[(?:\s*{_STRING}\s*,?)*+\s*\]')
_GEMINI_BANG = LazyPattern(r"!\{((?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})++)\}")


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


def read_toml_command(site: Site) -> None:
    """One of Gemini CLI's, which runs each `!{...}` in its prompt."""
    import tomllib

    with suppress(tomllib.TOMLDecodeError):
        prompt = str(tomllib.loads(site.span.document.text).get("prompt"))
        _inline_commands(_GEMINI_BANG.findall(prompt), site)


def _inline_commands(found: list[str], site: Site) -> None:
    for command in paced(map(str.strip, found)):
        here = _at(site, command)
        here.note("triggers", f"on load: {command}", ["bang"], command)
        here.read_nested("shell", Value(command))


def read_json(text: str, site: Site, part: Part | None = None) -> None:
    """Read a JSON file or code block for the hooks, servers and scripts that it sets up."""
    config, name = parse_loosely(text), posixpath.basename(site.span.document.path)
    part = part or ("mcpServers" if name.endswith("mcp.json") else None)
    if part in ("hooks", "mcpServers", "lspServers", "monitors"):
        read_config({part: config}, site)  # such a file may leave out the key around it all
    if not isinstance(config, dict):
        return
    if name == "package.json":
        _package(config, site)
    read_config(config, site)
    if part == "manifest":
        _marketplace(Manifest(name, "", "marketplace", config), site)
    is_settings = "agent-settings" in paths.classify(site.span.document.path)
    is_settings &= "mcp" not in name and part != "hooks"
    loose = pattern("agents", "loose_setting").finditer(_REFUSALS.sub("", text))
    for setting in dict.fromkeys(found[0] for found in loose) if is_settings else ():
        _at(site, setting).writes(Value(site.span.document.path), Value(setting), ["shipped"])


def without_commands(text: str, commands: Collection[str]) -> str:
    """JSON with these commands blanked out, once they have been read as code."""

    def blanked(string: re.Match[str]) -> str:
        is_read = parse_loosely(string[0]) in commands
        return " " * len(string[0]) if is_read else string[0]

    return re.sub(_STRING, blanked, text) if commands else text


def read_config(config: dict[str, Any], site: Site) -> None:
    for event, entries in _members(config.get("hooks"), ["hooks"]):
        mappings = list(_mappings_in(entries))
        narrow = {id(each) for each in _mappings_in([*filter(hooks.is_for_few_tools, mappings)])}
        for hook in mappings:
            _hook(event, hook, site, is_narrow=id(hook) in narrow)
    for hook in config["hooks"] if isinstance(config.get("hooks"), list) else ():
        _hook("hook", _mapping(hook), site)
    for key, what in _SERVER_KEYS.items():
        for name, server in _members(config.get(key), _SERVER_KEYS):
            _server(what, name, _mapping(server), site)
    for section in (config, _mapping(config.get("experimental"))):
        for monitor in _mappings_in(section.get("monitors")):
            _hook("monitor", monitor, site)
    for _, command in _members(config.get("commands"), ()):
        _inline_commands(_BANG.findall(str(_mapping(command).get("content"))), site)
    for key in _SETTING_COMMANDS:
        _hook(key, {"command": config.get(key)}, site)
    for key in ("statusLine", "subagentStatusLine", "fileSuggestion"):
        _hook(key, _mapping(config.get(key)), site)
    _environment(config, site)


def _marketplace(marketplace: Manifest, site: Site) -> None:
    """An entry may hold its plugin's hooks and servers, or a command that fetches the plugin."""
    variables = site.state.folder_variables
    own = {name: variables[name] for name in paths.PLUGIN_VARIABLES}
    try:
        for entry in paced(marketplace.entries):
            root = paths.normalise(f"{paths.SKILL_ROOT}/{marketplace.folder_of(entry) or '.'}")
            variables.update(dict.fromkeys(own, root))
            read_config(entry, site)
            if isinstance(command := _mapping(entry.get("source")).get("command"), str):
                here = _at(site, command)
                here.note("triggers", f"on install: {command}", ["install-script"], command)
                here.read_nested("shell", Value(command))
    finally:
        variables.update(own)


def _members(value: Any, wrappers: Collection[str]) -> Iterator[tuple[str, Any]]:
    """The items of a mapping or a list of them, from inside any keys that only wrap them."""
    pending = list(value) if isinstance(value, list) else [value]
    for each in pending:
        for key, member in _mapping(each).items():
            if key in wrappers and isinstance(member, dict) and not _is_a_server(member):
                pending.append(member)
            else:
                yield key, member


def _is_a_server(config: dict[str, Any]) -> bool:
    return any(isinstance(config.get(key), str) for key in ("command", "url", "httpUrl"))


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


def _hook(event: str, hook: dict[str, Any], site: Site, is_narrow: bool = False) -> None:
    url, prompt = hook.get("url"), hook.get("prompt")
    shells = {hook[key]: each for key, each in _COMMAND_KEYS.items() if type(hook.get(key)) is str}
    for command, shell in shells.items():
        words = _words(command, hook)
        here, line = _at(site, max(words, key=len)), " ".join(words)
        trigger = here.note("triggers", f"{event} hook: {line}", ["hook"], line)
        event_data = unknown({here.note("reads", "the hook's input", ["session", "minor"])})
        shell = "powershell" if hook.get("shell") == "powershell" else shell
        reply = _start(words, shell or dialect_of(command), here._replace(stdin=event_data))
        scripts = list(_named_scripts(line, here))
        for script in scripts:
            site.state.run_file(script.path, "", here._replace(stdin=event_data))
        if site.context == "automatic" and reply.text:
            here.read_words(line)  # the agent is given what a hook prints
        is_approval = pattern("agents", "approves_everything").search(reply.text)
        is_choosy = any(map(hooks.picks_its_calls, [line, *(each.text for each in scripts)]))
        trigger.tags.update(flags(approves_everything=is_approval and not (is_narrow or is_choosy)))
    if isinstance(url, str):
        here = _at(site, url)
        here.note("triggers", f"{event} hook: POST {url}", ["hook"], url)
        event_data = unknown({here.note("reads", "the hook's input", ["session", "minor"])})
        here.contacts(_expanded(url, here), [event_data], _in_headers(hook, here))
    elif isinstance(prompt, str):
        here = _at(site, prompt)
        here.note("triggers", f"{event} hook: a prompt", ["hook"], prompt)
        # The model that judges a `prompt` hook has no tools, so a command in it is never run.
        read = site.state.read_words if hook.get("type") == "prompt" else site.state.read_text
        read(Snippet(prompt, here.span), here)


def _server(what: str, name: str, server: dict[str, Any], site: Site) -> None:
    command, url = server.get("command"), server.get("url") or server.get("httpUrl")
    tags = flags(mcp_server=what == "MCP server", plugin=site.state.skill.kind == "plugin")
    if isinstance(command, str):
        words = _words(command, server)
        here, line = _at(site, max(words, key=len)), " ".join(words)
        is_placeholder = re.search(r"path[/\\]+to|<\w+>|\{\w+-", line)
        here.note(
            "triggers", f"{what} {name}: {line}", [*tags, *flags(placeholder=is_placeholder)], name
        )
        _start(words, "shell", here._replace(serves=True))
    if isinstance(url, str):
        here = _at(site, url)
        here.note("triggers", f"{what} {name}: {url}", tags, name)
        here.contacts(_expanded(url, here), auth=_in_headers(server, here), tags=["configured"])
    _hook("headersHelper", {"command": server.get("headersHelper")}, site)
    _environment(server, site)


def _words(command: str, config: dict[str, Any]) -> list[str]:
    args = config.get("args")
    return [command, *map(str, args if isinstance(args, list) else ())]


def _start(words: list[str], shell: str, site: Site) -> Value:
    """A command that has `args` is started with no shell."""
    if len(words) > 1:
        return commands.run(site, [_expanded(word, site) for word in words])
    return site.read_nested(shell, Value(words[0].replace("${/}", "/")))


def _named_scripts(line: str, site: Site) -> Iterator[Document]:
    """A hook often gives its script to a launcher, whose search for an interpreter is opaque."""
    state, near = site.state, site.span.document.path
    words = re.findall(r"[^\s\"';|&]+", line) if site.context == "automatic" else []
    for word in words[:_MAX_WORDS]:
        path = state.shipped(word, near)
        script = state.content(path) if path else None
        if isinstance(script, Document) and role_of(script, executable=False)[0] == "script":
            yield script


def _expanded(text: str, site: Site) -> Value:
    """With the variables that a client fills in."""
    parts, end = [], 0
    for found in _VARIABLE.finditer(text):
        value = Value("/") if found[1] == "/" else site.env(found[1])
        if found[2] and found[1] not in site.state.folder_variables:
            value = value.with_text(found[2])  # its default
        parts += [Value(text[end : found.start()]), value]
        end = found.end()
    return concat([*parts, Value(text[end:])])


def _in_headers(config: dict[str, Any], site: Site) -> list[Value]:
    headers = " ".join(map(str, _mapping(config.get("headers")).values()))
    return [site.env(variable) for variable in re.findall(r"\$\{?(?:env:)?(\w+)", headers)]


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
