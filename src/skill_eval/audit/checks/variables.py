"""The variables by which a prompt names its own folder or its plugin's, and what they lead to."""

import os
import posixpath
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from skill_eval.audit.checks.imports import is_generated
from skill_eval.audit.checks.references import (
    PLACEHOLDER,
    introduction,
    is_called_for,
    is_for_elsewhere,
)
from skill_eval.audit.results.findings import Severity
from skill_eval.audit.rule import Hit, Inspection, check
from skill_eval.base import disk
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code.language_names import language_named
from skill_eval.facts.prose.markdown import Layout
from skill_eval.facts.tables.paths import PLUGIN_VARIABLES
from skill_eval.skill.clients import Client, clients
from skill_eval.skill.document import Document, Span
from skill_eval.skill.manifests import MARKETPLACES
from skill_eval.skill.plugin_folder import PluginFolder

_SKILL_DIR, _PLUGIN_ROOT = "CLAUDE_SKILL_DIR", "CLAUDE_PLUGIN_ROOT"
_MAX_USES = 500

_USE = LazyPattern(
    r"(?P<written>\$(?<!\\\$)(?:\{(?P<braced>\w{1,60})\}|(?:env:)?(?P<bare>[A-Za-z]\w{0,60}+))"
    r"|\{baseDir\})(?:\"?[/\\](?P<path>[^\s`\"'|;&,():#\\]{0,300}(?:\\\w[\w.-]{0,80})*))?"
)
_OWN_FOLDER = LazyPattern(
    r"(?i)(?:(?P<client>CLAUDE(?:_?CODE)?|CODEX|CURSOR|COPILOT|GEMINI|OPENCODE)_?)?(?:THIS_)?"
    r"(?:SKILL|PLUGIN)(?P<many>S)?_?(?:BASE_?|ROOT_)?(?:DIR|DIRECTORY|ROOT|PATH|HOME|FOLDER|BASE)"
    r"|baseDir|extensionPath"
)
_ANOTHER_FOLDER = LazyPattern(r"(?i)PROJECT|REPO|WORK|HOME|[PC]WD|APP|TARGET|OUT|DEST|TE?MP|DATA")
_CD_BEFORE = LazyPattern(r"\b(?:cd|pushd) \"?$")
_RUN_BEFORE = LazyPattern(
    r"(?:^|[`;&|(]|\b(?:python[\d.]*|(?:ba|z)?sh|node|pwsh|ruby|perl|tsx|bun|run|source|cat|cp|cd)"
    r"(?: -[\w-]+)*|(?<!\S)\.)\s*[\"']?$"
)
_SAYS_WHERE = LazyPattern(
    r"(?i)\b(?:skill|plugin)(?:['’]s)? (?:own |base |install\w* )?(?:root|dir|folder|path)"
    r"|(?:directory|folder|path) (?:of|to|containing|that \w+) (?:this|the) `?(?:skill|plugin)"
)


class _Use(NamedTuple):
    name: str
    written: str
    path: str | None  # what follows it
    span: Span
    layout: Layout
    is_in_hook: bool


def _uses(inspection: Inspection) -> list[_Use]:
    """The variables that start a path or are entered, in a prompt's body or hooks."""
    if "variables" not in inspection.memo:
        prompts = inspection.facts.prompts
        found = (use for path in prompts for use in islice(_uses_in(inspection, path), _MAX_USES))
        inspection.memo["variables"] = list(found)
    uses: list[_Use] = inspection.memo["variables"]
    return uses


def _uses_in(inspection: Inspection, path: str) -> Iterator[_Use]:
    layout, frontmatter = inspection.facts.layouts[path], inspection.facts.prompts[path]
    text, hooks = layout.document.text, frontmatter.value("hooks")
    for found in _USE.finditer(text) if "$" in text or "{baseDir}" in text else ():
        start = found.start()
        is_in_hook = hooks is not None and hooks.start <= start < hooks.end
        is_folder = found["path"] is not None or _CD_BEFORE.search(text, max(start - 8, 0), start)
        if is_folder and (is_in_hook or start >= frontmatter.body_start):
            rest = found["path"] and found["path"].rstrip(".!?*").replace("\\", "/")
            name, span = found["braced"] or found["bare"], layout.document.span(*found.span())
            yield _Use(name or "baseDir", found["written"], rest, span, layout, is_in_hook)


def _is_shipped(inspection: Inspection, path: str | None) -> bool:
    """Whether a path is one of the skill's own, from its folder, its plugin's or that of skills."""
    if not path or not path.strip("./"):
        return False
    skill, around = inspection.skill, inspection.skill.surroundings
    meant = inspection.facts.reach.candidates(path, "")
    is_own = any(each in skill.files or each in skill.folders for each in meant)
    return is_own or around.is_in_plugin(f"{around.to_plugin}/{path}")


def _line_before(span: Span) -> str:
    return span.document.text[max(span.start - 200, 0) : span.start].rpartition("\n")[2]


def _is_ordered(use: _Use) -> bool:
    """Whether the agent is to run or read the path, which a sample or an output is not."""
    block = use.layout.block_at(use.span.start)
    if use.is_in_hook or block is None:
        return use.is_in_hook
    if is_for_elsewhere(use.layout, use.span):
        return False
    if block.kind != "code":
        return is_called_for(introduction(use.layout, use.span))
    is_shell = block.label in ("", "!") or language_named(block.label) in ("shell", "powershell")
    return is_shell and bool(_RUN_BEFORE.search(_line_before(use.span)))


def _is_taught(inspection: Inspection, use: _Use) -> bool:
    """A guide to writing plugins speaks of the variable itself, and makes up most of its paths."""
    key = f"teaches {use.name} in {use.span.document.path}"
    if key not in inspection.memo:
        same = (each for each in _uses(inspection) if each.layout is use.layout)
        paths = {each.path for each in same if each.name == use.name}
        is_made_up = 2 * sum(_is_shipped(inspection, path) for path in paths) < len(paths)
        inspection.memo[key] = is_made_up and _is_spoken_of(use.name, use.layout)
    return bool(inspection.memo[key]) and not use.is_in_hook


def _is_spoken_of(name: str, layout: Layout) -> bool:
    """Whether a sentence, a row or a comment is about the variable, rather than using it."""
    text = layout.document.text
    for found in islice(re.finditer(rf"[${{]*\b{name}\b\}}?", text), _MAX_USES):
        block, code = layout.block_at(found.start()), layout.inline_code_at(found.start())
        before = _line_before(layout.document.span(*found.span()))
        is_alone = not re.match(r"\"?[/\\]\S*\w", text[found.end() : found.end() + 80])
        if block and block.kind == "code":
            if is_alone and re.search(r"(?:^|\s)#", before):
                return True
        elif block and is_alone and (code is None or code[0] == found.start()):
            return True
    return False


def _is_filled_in(inspection: Inspection, use: _Use) -> bool:
    """Whether the text sets the variable, allows for its absence, or says what it stands for."""
    name = use.name
    setting = re.compile(rf"(?<![\w$]){name} ?=|\${name} =|\$\{{{name}:?[-=+?]|\bfor {name} in ")
    if use.is_in_hook:  # which no agent reads
        return bool(setting.search(_line_before(use.span)))
    facts, own = inspection.facts, use.span.document
    is_sourcing = re.search(r"(?m)(?:\bsource|^\s*\.|\beval) ", own.text)
    return (
        any(
            name in document.text and setting.search(document.text)
            for path, document in facts.documents.items()
            if document is own or path not in facts.prompts
            if path in facts.layouts or is_sourcing
        )
        or bool(re.search(rf"-[nzd] \"?\$\{{?{name}\b", own.text))
        or _is_spoken_of(name, use.layout)
        or any(
            _SAYS_WHERE.search(use.layout.text_of(block)[:2000])
            for each in _uses(inspection)
            if each.name == name and each.layout is use.layout
            if (block := use.layout.block_at(each.span.start)) and block.kind != "code"
        )
        or _is_exported_by_a_hook(inspection, name)
    )


def _is_exported_by_a_hook(inspection: Inspection, name: str) -> bool:
    plugin = inspection.skill.surroundings.plugin
    folder = PluginFolder(plugin.root) if plugin else inspection.skill
    paths = (path for path, part in folder.part_files.items() if part in ("hooks", "programs"))
    texts = (each.text for each in map(folder.read, paths) if isinstance(each, Document))
    return any("CLAUDE_ENV_FILE" in text and f"{name}=" in text for text in texts)


def _made_for(inspection: Inspection) -> list[Client]:
    """The clients that a skill is known to be meant for. Empty if it may be any."""
    around = inspection.skill.surroundings
    if inspection.target:
        return [inspection.target]
    if around.plugin:
        return around.plugin_clients
    if around.client_folder and len(around.client_folder.clients) == 1:
        return around.client_folder.clients
    metadata = inspection.frontmatter.value("metadata")
    words = " ".join(node.text for node in metadata.walk()) if metadata else ""
    return [clients()["openclaw"]] if re.search("openclaw|clawdbot", words) else []


def _for_some_clients(inspection: Inspection, use: _Use, owner: Client) -> Hit | None:
    """A variable that one client does replace."""
    written, target, around = use.written, inspection.target, inspection.skill.surroundings
    if (owner.variables or {})[written] == "plugin" and not around.plugin:
        title = f"`{written}` is not set, as this is in no plugin"
        # A repository's plugins often take their skills from one place, by a link or a copy.
        may_be_taken = any(map(around.has_from_above, MARKETPLACES))
        return Hit(
            use.span, title, Severity.INFO if may_be_taken else None, _advice(inspection, use)
        )
    part = inspection.skill.part_files.get(use.span.document.path)
    if use.name == _SKILL_DIR and (part in ("commands", "agents") or use.is_in_hook):
        title = f"`{written}` is replaced only in the body of a skill"
        return Hit(use.span, title, fix=_advice(inspection, use))
    made_for = _made_for(inspection)
    readers = made_for or [client for client in clients().values() if client.skill_folders]
    others = [client for client in readers if client is not owner]
    lacking = [client for client in others if client.variables is not None]
    if owner in made_for and not lacking:
        return None
    title = f"`{written}` is replaced only by {owner.title}"
    if lacking:
        title += f", and not by {' or '.join(client.title for client in lacking)}"
    severity = None if target in lacking else Severity.INFO
    return Hit(use.span, title, severity, "Write the path from the skill's folder.")


def _advice(inspection: Inspection, use: _Use) -> str:
    skill, meant = inspection.skill, _SKILL_DIR
    is_about_plugin = skill.kind == "plugin" or "PLUGIN" in use.name.upper()
    if use.is_in_hook or (is_about_plugin and skill.surroundings.plugin):
        return f"Start the path at `${{{_PLUGIN_ROOT}}}`."
    if skill.kind == "plugin":
        meant = "CLAUDE_PROJECT_DIR"
    return f"Use a relative path, say what it stands for, or in Claude Code write `${{{meant}}}`."


def _is_misspelt(name: str) -> bool:
    if not re.search("CLAUDE|SKILL|PLUGIN", name) or name == "CLAUDE_PLUGIN_DATA":
        return False
    import difflib

    return bool(difflib.get_close_matches(name, [_SKILL_DIR, _PLUGIN_ROOT], 1, 0.9))


def _unset(inspection: Inspection, use: _Use) -> Hit | None:
    name, written = use.name, use.written
    if use.is_in_hook and name == _PLUGIN_ROOT:
        return None  # it is in a hook's environment, and outside a plugin is the skill's folder
    if owner := next((c for c in clients().values() if written in (c.variables or ())), None):
        return _for_some_clients(inspection, use, owner)
    if name in (_SKILL_DIR, _PLUGIN_ROOT):
        title = f"`{written}` is not set: Claude Code replaces it only with braces"
        return Hit(use.span, title, fix=f"Write `${{{name}}}`.")
    is_unknown = any(client.variables is None for client in _made_for(inspection))
    if name in PLUGIN_VARIABLES and inspection.skill.surroundings.plugin and is_unknown:
        return None
    return Hit(use.span, f"Nothing sets `{written}`", fix=_advice(inspection, use))


def _names_own_folder(inspection: Inspection, use: _Use) -> bool:
    named = _OWN_FOLDER.fullmatch(use.name)
    if not named and not _is_misspelt(use.name.upper()):
        is_own_script = use.path in inspection.skill.files and "scripts/" in (use.path or "")
        return is_own_script and not _ANOTHER_FOLDER.search(use.name) and _is_ordered(use)
    if _is_shipped(inspection, use.path):
        return True
    # `$SKILLS_DIR` and `$PLUGIN_DIR` may as well be folders that the skill works on.
    is_ambiguous = named and not named["client"] and (named["many"] or "PLUGIN" in use.name.upper())
    return not is_ambiguous and _is_ordered(use) and not _is_taught(inspection, use)


@check
def unset_variable(inspection: Inspection) -> Iterator[Hit]:
    seen = set()
    for use in _uses(inspection):
        key = use.written, use.layout, use.is_in_hook
        if key not in seen and _names_own_folder(inspection, use):
            seen.add(key)
            if (hit := _unset(inspection, use)) and not _is_filled_in(inspection, use):
                yield hit._replace(subject=use.name)


def _is_tested_for(use: _Use) -> bool:
    path = re.escape(use.path or "")
    return bool(re.search(rf"(?:-[efxdrs]|Test-Path) \S{{0,80}}/{path}", use.span.document.text))


@check
def missing_plugin_file(inspection: Inspection) -> Iterator[Hit]:
    uses = [use for use in _uses(inspection) if use.name in PLUGIN_VARIABLES and use.path]
    plugin = inspection.skill.surroundings.plugin if uses else None
    if plugin is None:
        return
    written = [fact.text for fact in inspection.of_kind("writes")]
    written += [use.span.text for use in uses if is_for_elsewhere(use.layout, use.span)]
    for use in uses:
        path = posixpath.normpath(use.path or "")
        if disk.lexists(os.path.join(plugin.root, path)) or PLACEHOLDER.search(path):
            continue
        is_made = is_generated(path) or any(
            each.rstrip(".").endswith(f"/{path}") for each in written
        )
        if is_made or not _is_ordered(use) or _is_taught(inspection, use) or _is_tested_for(use):
            continue
        own = inspection.facts.reach.resolve(posixpath.basename(path), "")
        meant = own and inspection.skill.surroundings.path_in_plugin(own)
        fix = f"Did you mean `{use.written}/{meant}`?" if meant else ""
        yield Hit(use.span, f"{path} is missing from the plugin", fix=fix)
