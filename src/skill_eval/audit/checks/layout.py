"""The body's size and substitutions, and the files around it."""

import os
import re
from collections.abc import Iterator
from itertools import islice

from skill_eval.audit.results.findings import Severity
from skill_eval.audit.rule import Hit, Inspection, check
from skill_eval.base.patterns import LazyPattern
from skill_eval.base.wording import figure
from skill_eval.facts.prose.markdown import Block, Layout
from skill_eval.skill.clients import clients
from skill_eval.skill.decoding import is_wide
from skill_eval.skill.document import Document, Span, estimate_tokens
from skill_eval.skill.folder import Skill, SkillFile
from skill_eval.skill.plugin_folder import PluginFolder

UV_SHEBANG = "#!/usr/bin/env -S uv run --script"

_MAX_PLACEHOLDERS = 1000
_UPLOAD_MEGABYTE = 1_000_000  # the smaller reading of a client's "MB", so that no refusal is missed
_FENCE = LazyPattern(r"`{3,}|~{3,}")
_POSITIONAL = LazyPattern(r"\$(?<![\\\w$]\$)\d+(?:[.,]\d+)*[kKmMbB]?(?!\w)")
_PRICE_AFTER = LazyPattern(
    r"\+?(?:/| ?(?:a|per|each) )\w| ?(?:USD|million|billion|dollars?)\b|-\$?\d"
)
_PRICE_BEFORE = LazyPattern(
    r"(?i)\b(?:costs?|price[sd]?|pay|fee|charges?|budget|worth|only)\b[^\n$]{0,20}$"
)
_INLINE_METADATA = LazyPattern(r"(?m)^# /// script\n(?:#(?: .*)?\n)*?# ///$")  # of PEP 723
_INSTALLS = LazyPattern(r"#!.*\b(?:uv|pipx|pdm|hatch|pip-run)\b")
_MAIN_GUARD = LazyPattern(r"""__name__\s*==\s*["']__main__""")
_TOP_LEVEL_ACTION = LazyPattern(
    r"\n(?:(?:for|with|while) |(?!sys\.path|logging\.|warnings\.)[A-Za-z_][\w.]*\()"
)


@check
def long_manifest(inspection: Inspection) -> Iterator[Hit]:
    manifest = inspection.skill.manifest
    if manifest and manifest.line_count > 500:
        title = f"{manifest.path} has {manifest.line_count:,} lines, over the advised 500"
        yield Hit(manifest.path, title)


@check
def long_body(inspection: Inspection) -> Iterator[Hit]:
    tokens = estimate_tokens(inspection.skill.body)
    if tokens > 5000:
        title = f"The body is about {tokens:,} tokens, over the advised 5,000"
        yield Hit(inspection.skill.manifest_name, title)


@check
def empty_body(inspection: Inspection) -> Iterator[Hit]:
    if inspection.frontmatter.present and not inspection.skill.body.strip():
        yield Hit(inspection.skill.manifest_name)


@check
def unclosed_fence(inspection: Inspection) -> Iterator[Hit]:
    for path in inspection.facts.prompts:
        layout = inspection.facts.layouts[path]
        for block in islice(layout.unclosed_fences(), 1):  # the next is mostly its stray end
            yield _unclosed(layout, block)


def _unclosed(layout: Layout, block: Block) -> Hit:
    document = layout.document
    place = document.span(block.start, document.line_bounds(block.start)[1])
    is_last = not document.text[block.end :].strip()
    if is_last and not layout.code_of(block).text.strip():
        title = f"{document.path} ends with a code fence that closes nothing"
        return Hit(place, title, Severity.INFO, _advice_on_nesting(layout, block) or "Remove it.")
    fix = _advice_on_nesting(layout, block)
    if not (fix or is_last):
        fix = "Close it inside its list item or quote, with every line indented like the fence."
    return Hit(place, f"A code fence in {document.path} is never closed", fix=fix)


def _advice_on_nesting(layout: Layout, unclosed: Block) -> str:
    """Fences do not nest: an inner block's end closes the outer one, and the rest are swapped."""
    for block in layout.code_blocks if not unclosed.label else ():
        fence = _FENCE.match(layout.document.text, block.start)
        if fence and re.search(rf"(?m)^ *{fence[0]}\w", layout.code_of(block).text):
            line = layout.document.position(block.start)[0]
            return f"The block on line {line} holds another. Give it a longer fence at both ends."
    return ""


@check
def readme_beside(inspection: Inspection) -> Iterator[Hit]:
    if path := inspection.skill.paths_by_lower_case.get("readme.md"):
        yield Hit(path)


@check
def missing_shebang(inspection: Inspection) -> Iterator[Hit]:
    for path, document in inspection.facts.documents.items():
        if not re.fullmatch(r"scripts/[^!]*\.(?:py|sh)", path) or document.text.startswith("#!"):
            continue
        acts = _MAIN_GUARD.search(document.text) or _TOP_LEVEL_ACTION.search("\n" + document.text)
        is_module = path.endswith(".py") and (not acts or path.endswith("__init__.py"))
        if document.text.strip() and not is_module:
            advice = f"Start it with `{shebang_for(document)}`."
            yield Hit(document.line_span(1), f"{path} has no shebang line", fix=advice)


def shebang_for(script: Document) -> str:
    """Python itself passes over the dependencies that a script declares."""
    if not script.path.endswith(".py"):
        return "#!/usr/bin/env bash"
    return UV_SHEBANG if _INLINE_METADATA.search(script.text) else "#!/usr/bin/env python3"


def scripts_called_by_path(inspection: Inspection) -> Iterator[tuple[str, Hit]]:
    """Each shipped script that is run without naming an interpreter, and where."""
    for fact in inspection.of_kind("reads"):
        if "by-path" in fact.tags and fact.context != "mention" and "reference" not in fact.tags:
            path = inspection.facts.reach.resolve(fact.text, fact.span.document.path)
            is_text = path in inspection.facts.documents
            if path and is_text and not path.endswith((".ps1", ".bat", ".cmd")):
                yield path, Hit(fact.span, subject=path)


@check
def not_executable(inspection: Inspection) -> Iterator[Hit]:
    made_executable = {
        os.path.basename(fact.text)
        for fact in inspection.of_kind("reads")
        if "made-executable" in fact.tags
    }
    has_glob = any("*" in name for name in made_executable)
    for path, hit in scripts_called_by_path(inspection) if os.name != "nt" else ():
        file = inspection.skill.find(path) or _shared_file(inspection.skill, path)
        is_handled = has_glob or os.path.basename(path) in made_executable
        if file and not file.executable and not is_handled:
            title = f"{path} is called by its path, but is not executable"
            advice, script = f"Run `chmod +x {path}`", inspection.facts.documents[path]
            if shebang_for(script) == UV_SHEBANG and not _INSTALLS.match(script.text):
                advice += f", start it with `{UV_SHEBANG}` so that it gets its dependencies"
            severity = Severity.INFO if _is_only_named(inspection, hit) else None
            yield hit._replace(
                title=title, severity=severity, fix=f"{advice}, and commit the change."
            )


def _shared_file(skill: Skill, path: str) -> SkillFile | None:
    around = skill.surroundings
    inner = around.path_in_plugin(path)
    return PluginFolder(around.plugin.root).find(inner) if around.plugin and inner else None


def _is_only_named(inspection: Inspection, hit: Hit) -> bool:
    """For `scripts/a.py FILE` in prose an agent picks the interpreter, but `./a.py` is exact."""
    layout, place = inspection.facts.layouts.get(hit.path), hit.place
    if layout is None or not isinstance(place, Span):
        return False
    return bool(layout.inline_code_at(place.start)) and not place.text.startswith("./")


@check
def script_encoding(inspection: Inspection) -> Iterator[Hit]:
    called = {path for path, _ in scripts_called_by_path(inspection)}
    for path, language in inspection.facts.languages.items():
        document = inspection.facts.documents.get(path)
        if document is None or language in ("powershell", "text"):
            continue
        needs_plain = language == "shell" or path in called
        if is_wide(document.encoding):
            cause = f"is saved in {document.encoding[:6].upper()}, not UTF-8"
        elif needs_plain and document.newline != "\n":
            cause = "has Windows (CRLF) line ends"
        elif needs_plain and document.bom:
            cause = "starts with a byte-order mark (BOM)"
        else:
            continue
        yield Hit(document.line_span(1), f"{path} {cause}, so it will not run", subject=cause)


@check
def skill_too_large(inspection: Inspection) -> Iterator[Hit]:
    megabytes = sum(file.size for file in inspection.skill.files.values()) / _UPLOAD_MEGABYTE
    for client in [inspection.target] if inspection.target else clients().values():
        if client.max_megabytes and megabytes >= client.max_megabytes:
            size = figure(megabytes, client.max_megabytes)
            yield Hit(None, f"The skill is {size} MB, over the {client.max_megabytes} MB limit")


@check
def argument_placeholder(inspection: Inspection) -> Iterator[Hit]:
    manifest, frontmatter = inspection.skill.manifest, inspection.frontmatter
    if manifest is None or frontmatter.text("user-invocable").lower() == "false":
        return
    text, layout = manifest.text, inspection.facts.layouts.get(manifest.path)
    declares_arguments = bool({"argument-hint", "arguments"} & frontmatter.fields.keys())
    takes_arguments = declares_arguments or "$ARGUMENTS" in text
    for found in islice(_POSITIONAL.finditer(text, frontmatter.body_start), _MAX_PLACEHOLDERS):
        before = text[max(found.start() - 100, 0) : found.start()].rpartition("\n")[2]
        block = layout.block_at(found.start()) if layout else None
        if (layout and layout.inline_code_at(found.start())) or (block and block.kind == "code"):
            is_meant = takes_arguments and not re.search(r"\bawk\b|\bsed\b|local \w+=", before)
        else:
            is_price = (
                len(found[0]) > 2
                or _PRICE_AFTER.match(text, found.end())
                or _PRICE_BEFORE.search(before)
            )
            is_meant = not is_price
        if is_meant:
            continue
        span = manifest.span(*found.span())
        if not found[0][2:3].isdigit():
            title = f"`{found[0][:2]}` here is replaced by an argument in Claude Code"
            yield Hit(span, title, None if takes_arguments else Severity.INFO)
        elif takes_arguments and found[0][-1].isdigit() and not found[0][3:4].isdigit():
            # Only an argument that is really given is put in: ten words are rare, a hundred never.
            title = f"`{found[0][:3]}` here is replaced in Claude Code, given enough arguments"
            yield Hit(span, title, Severity.INFO)
