"""Parse a plugin's files as strictly as a client does, keeping the place of each value."""

import json
import re
from contextlib import suppress

from skill_eval.base import yamlio
from skill_eval.base.clock import paced
from skill_eval.base.yamlio import Kind, Node, YamlError
from skill_eval.skill.decoding import is_wide
from skill_eval.skill.document import Document, Span

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_KINDS: dict[str, Kind] = {'"': "string", "t": "boolean", "f": "boolean", "n": "null"}
# By what stands where the parser stopped.
_SLIPS = (
    (r"\s*\Z", "it ends too early", "Close each string, list and object."),
    (r"/[/*]|#", "it has a comment", "Remove the comment."),
    (r",\s*[\]}]", "a comma has nothing after it", "Remove the comma."),
    (r"['“”‘’]", "it has a quote that JSON does not take", 'Use straight double quotes (").'),
    (r"<{7}|={7}|>{7}", "it has a merge conflict", "Resolve the conflict."),
    (r"\\", "a backslash starts no known escape", "Use a forward slash, or double it."),
    (r"[\t\n]", "a string runs over a tab or a line's end", r"Close it, or write `\t` or `\n`."),
)


class ParseError(Exception):
    def __init__(self, place: Span, cause: str, fix: str = "") -> None:
        super().__init__(cause)
        self.place, self.cause, self.fix = place, cause, fix


def parse_json(document: Document, takes_bom: bool) -> Node:
    text, start = document.text, document.span(0, min(1, len(document.text)))
    if is_wide(document.encoding):
        raise ParseError(start, f"it is saved in {document.encoding[:6].upper()}", "Use UTF-8.")
    if document.bom and not takes_bom:
        raise ParseError(start, "it starts with a byte-order mark", "Save it as UTF-8 with no BOM.")
    if not text.strip():
        raise ParseError(start, "it is empty", "Fill it in, or remove it.")
    try:
        json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        raise _explained(document, error) from None
    except RecursionError:
        raise ParseError(start, "it is nested too deeply to read") from None
    return _tree(document)


def _explained(document: Document, error: json.JSONDecodeError) -> ParseError:
    text, at = document.text, error.pos
    before = text[:at].rstrip()
    if before.endswith(",") and text[at : at + 1] in ("]", "}"):
        at = len(before) - 1
    known = (slip[1:] for slip in _SLIPS if re.compile(slip[0]).match(text, at))
    cause, fix = next(known, (error.msg.lower().removesuffix(" at").removesuffix(" starting"), ""))
    at = min(at, len(text.rstrip()) - 1)
    return ParseError(document.span(at, at + 1), cause, fix)


def _tree(document: Document) -> Node:
    """Of text that Python's parser has accepted."""
    open_nodes = [Node("list", 0, 0)]
    for token in paced(re.finditer(rf"{_STRING}|[\[\]{{}}]|[\w.+-]+", document.text)):
        word = token[0]
        if word in ("]", "}"):
            open_nodes.pop().end = token.end()
            continue
        if word in ("NaN", "Infinity", "-Infinity"):
            raise ParseError(document.span(*token.span()), f"`{word}` is no JSON value")
        text = json.loads(word) if word[0] == '"' else word
        node = Node(_KINDS.get(word[0], "number"), *token.span(), text)
        open_nodes[-1].children.append(node)
        if word in ("[", "{"):
            node.kind, node.text = "list" if word == "[" else "mapping", ""
            open_nodes.append(node)
    return open_nodes[0].children[0]


def parse_frontmatter(document: Document) -> Node | None:
    """As Claude Code reads a command's or a subagent's. None if it sees no frontmatter."""
    text = document.text
    opening = re.match(r"---[ \t]*\n", text)
    end = text.find("---", opening.end()) if opening else -1  # even in the middle of a line
    if not opening or end < 0 or is_wide(document.encoding):
        return None
    source = text[opening.end() : end].replace("\f", " ")
    with suppress(YamlError):
        return _yaml(source, opening.end())
    # It tries again with the doubtful values quoted. Letters stand in for them, so places hold.
    mended = re.sub(r"(?m)^([A-Za-z_-]+:[ \t]+)(\S.*)", _as_if_quoted, source)
    mended = re.sub(r"(?m)^\t+", lambda tabs: " " * len(tabs[0]), mended)
    try:
        root = _yaml(mended, opening.end())
    except YamlError as error:
        cause = error.problem if text[end - 1] == "\n" else "a `---` inside a line ends it early"
        raise ParseError(document.span(error.offset, error.offset + 1), cause) from None
    for node in root.children:
        if re.fullmatch("\ue000*", node.text) and node.kind == "string":
            node.text = text[node.start : node.end]
    return root


def _as_if_quoted(line: re.Match[str]) -> str:
    value = line[2].rstrip()
    is_quoted = value[0] == value[-1] and value[0] in "'\""
    if is_quoted or not re.search(r"[][{}*&#!|>%@`]|: ", value):
        return line[0]
    with suppress(YamlError):
        if yamlio.parse(value).kind == "list":
            return line[0]
    return line[1] + ("'" + "\ue000" * (len(value) - 2) + "'").ljust(len(line[2]))


def _yaml(source: str, base: int) -> Node:
    root = yamlio.parse(source, base)
    for _, value in root.pairs():
        written = source[value.start - base : value.end - base]
        if written[:1] in ("'", '"', "[", "{") and (line := re.search(r"\n[^\s\]}#]", written)):
            raise YamlError(
                "this line goes on with a value, but is not indented", value.start + line.end() - 1
            )
    return root
