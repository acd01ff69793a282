"""The frontmatter's keys and values."""

import json
import re
import unicodedata
from collections.abc import Iterator

from skill_eval.audit.checks.loading import meant_for
from skill_eval.audit.results.findings import Severity
from skill_eval.audit.rule import Hit, Inspection, check
from skill_eval.base.patterns import LazyPattern
from skill_eval.base.yamlio import Node
from skill_eval.skill.clients import FieldType, clients, known_fields
from skill_eval.skill.document import Span

_XML_TAG = LazyPattern(r"</?[A-Za-z][\w:.-]*(?:\s+[\w:-]+=[^<>]{0,200})?\s*/?>")
_QUOTED = LazyPattern(
    r"""(?<!\w)(?:"[^"]{0,300}"|'(?:[^']|(?<=\w)'(?=\w)){0,300}'|“[^”]{0,300}”|`[^`]{0,300}`)"""
)
_PERSONAL = LazyPattern(
    r"\b(?:I(?: (?:can|will|am|help)|'ll|'m)|[Ww]e (?:can|will|help)|[Ll]et me"
    r"|(?:^|(?<=\. ))(?:Helps|Lets|Allows|Enables|Guides|Walks|Assists) you"
    r"|(?:^|(?<=\. ))You(?: (?:can|will|are|should|must|MUST)|'ll|'re))\b"
)
_SAYS_WHEN = LazyPattern(
    r"(?i)\b(?:when(?:ever)?|trigger\w*|invoke\w*|activat\w+|if (?:the |a |you)|asks?|asked"
    r"|requests?|before|after|proactively"
    r"|(?:use[ds]?|useful|ideal|best|suitable|perfect|designed|intended|apply|applies)"
    r" (?:\w+ ){0,3}?(?:for|to|if|on|in|during|with|as|at|while))\b"
)
_ENGLISH = LazyPattern(r"(?i)\b(?:the|and|for|with|of|to|from|a|an|into|that|your?|or|by)\b")
# What shows a terse description to be English. Other languages also have "a", "an" and "to".
_SURELY_ENGLISH = LazyPattern(
    r"(?i)\b(?:the|and|for|with|of|from|into|that|your?|[a-z]{3,}(?:ing|ed|ly|ity)"
    r"|(?:[a-z]{3,}(?:ate|ize|yze)|write|build|make|run|help|helper|tool|check|review|find"
    r"|convert|extract|manage|format|fixe?|add|get|send|read|search|work|release|guide)s?)\b"
)
_FOREIGN = LazyPattern(
    r"\b(?:de[lrsn]?|l[ae]s?|los|el|une?|una|uma?|du|et|pour|avec|dans|lorsque|quand|para|con|que"
    r"|cuando|quando|il|di|die|das|und|ein|eine[nr]?|mit|wenn|het|een|van|voor|och|att|og|til|com"
    r"|dan|yang|untuk|ve|bir|gdy|dla|[a-z]*[à-öø-ž][a-zà-ž]*)\b(?![.'-])"
)
# Keys that authors often add and that happen to resemble a real one.
_HARMLESS_KEYS = frozenset(
    {"agents", "models", "path", "names", "contexts", "content", "mode", "date"}
)
_YAML_FORMS = {"[": "brackets", "{": "braces", "&": "an anchor", "!": "a tag"}
_TYPE_NAMES = {"strings": "a string or a list of strings", "boolean": "true or false"}


def _is_missing(inspection: Inspection, key: str) -> bool:
    frontmatter = inspection.frontmatter
    value = frontmatter.value(key)
    is_absent = not frontmatter.text(key) and not (value and value.children)
    is_unparsed = value is None and any(
        f.kind == "invalid" and not f.key for f in frontmatter.faults
    )
    return frontmatter.present and is_absent and not is_unparsed


def _if_tolerated(inspection: Inspection, rule: str, severity: Severity) -> Severity | None:
    """A lower severity, for a fault that the skill's own client does not mind."""
    client = meant_for(inspection)
    return severity if client and rule in client.tolerates else None


@check
def missing_name(inspection: Inspection) -> Iterator[Hit]:
    if _is_missing(inspection, "name"):
        severity = _if_tolerated(inspection, "missing-name", Severity.WARNING)
        yield Hit(inspection.at_field("name"), severity=severity)


@check
def missing_description(inspection: Inspection) -> Iterator[Hit]:
    if _is_missing(inspection, "description"):
        yield Hit(inspection.at_field("description"))


def _too_long(inspection: Inspection, key: str, limit: int) -> Iterator[Hit]:
    length = len(inspection.frontmatter.text(key))
    if length > limit:
        title = f"`{key}` has {length:,} characters, over the limit of {limit:,}"
        yield Hit(inspection.at_field(key), title)


@check
def name_too_long(inspection: Inspection) -> Iterator[Hit]:
    return _too_long(inspection, "name", 64)


@check
def description_too_long(inspection: Inspection) -> Iterator[Hit]:
    return _too_long(inspection, "description", 1024)


@check
def compatibility_too_long(inspection: Inspection) -> Iterator[Hit]:
    return _too_long(inspection, "compatibility", 500)


@check
def name_format(inspection: Inspection) -> Iterator[Hit]:
    name = inspection.frontmatter.text("name")
    if inspection.target and inspection.target.names_in_any_script:
        plain = unicodedata.normalize("NFKC", name)
        is_valid = plain == plain.lower() and all(map(str.isalnum, plain.split("-")))
    else:
        is_valid = bool(re.fullmatch(r"[a-z0-9]++(?:-[a-z0-9]++)*", name))
    if name and not is_valid:
        better = "-".join(re.findall(r"[a-z0-9]+", name.lower()))
        title = f"The name `{name}` is not lowercase letters, digits and single inner hyphens"
        fix = f"Rename it `{better}`." if better else ""
        yield Hit(inspection.at_field("name"), title, fix=fix)


@check
def name_mismatch(inspection: Inspection) -> Iterator[Hit]:
    name, folder = inspection.frontmatter.text("name"), inspection.skill.folder_name
    if name and unicodedata.normalize("NFKC", name) != unicodedata.normalize("NFKC", folder):
        title = f"The name `{name}` differs from the folder's, `{folder}`"
        yield Hit(inspection.at_field("name"), title)


@check
def reserved_name(inspection: Inspection) -> Iterator[Hit]:
    if found := re.search("anthropic|claude", inspection.frontmatter.text("name").lower()):
        title = f"The name contains the reserved word `{found[0]}`"
        severity = _if_tolerated(inspection, "reserved-name", Severity.INFO)
        yield Hit(inspection.at_field("name"), title, severity)


@check
def description_too_short(inspection: Inspection) -> Iterator[Hit]:
    description = inspection.skill.description
    # A Chinese or Japanese character says about as much as a short word.
    width = sum(1 + (unicodedata.east_asian_width(letter) == "W") for letter in description[:20])
    if 0 < width < 20:
        title = f"The description has only {len(description)} characters"
        yield Hit(inspection.at_field("description"), title)


@check
def xml_in_description(inspection: Inspection) -> Iterator[Hit]:
    for key in ("name", "description"):
        if found := _XML_TAG.search(inspection.frontmatter.text(key)):
            title = f"`{key}` contains the XML tag {found[0]}"
            severity = _if_tolerated(inspection, "xml-in-description", Severity.INFO)
            yield Hit(inspection.at_field(key), title, severity)


@check
def personal_description(inspection: Inspection) -> Iterator[Hit]:
    if found := _PERSONAL.search(_QUOTED.sub("", inspection.skill.description[:5000])):
        title = f"The description is in the first or second person: “{found[0]}”"
        yield Hit(inspection.at_field("description"), title)


def _is_english(text: str) -> bool:
    is_latin = len(text.encode("ascii", "ignore")) > len(text) * 0.9
    foreign = len(_FOREIGN.findall(text))
    is_outvoted = foreign and foreign >= len(_ENGLISH.findall(text))
    return is_latin and not is_outvoted and bool(_SURELY_ENGLISH.search(text))


@check
def no_trigger(inspection: Inspection) -> Iterator[Hit]:
    frontmatter, description = inspection.frontmatter, inspection.skill.description[:5000]
    if inspection.skill.is_manual or frontmatter.text("when_to_use") or len(description) < 20:
        return
    if _is_english(description) and not _SAYS_WHEN.search(description):
        yield Hit(inspection.at_field("description"))


@check
def listing_cut(inspection: Inspection) -> Iterator[Hit]:
    client, frontmatter = clients()["claude-code"], inspection.frontmatter
    length = len(frontmatter.text("description")) + len(frontmatter.text("when_to_use"))
    # Unless the target is Claude Code, an overlong description alone is already reported.
    is_news = frontmatter.text("when_to_use") or inspection.target == client
    if is_news and length > client.listing_entry_characters:
        title = (
            f"`description` and `when_to_use` have {length:,} characters, and {client.title} cuts"
            f" them at {client.listing_entry_characters:,}"
        )
        yield Hit(inspection.at_field("description"), title)


def _is_json_object(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except (ValueError, RecursionError):
        return False


def _is_broken(inspection: Inspection, key: str) -> bool:
    return any(fault.key == key for fault in inspection.frontmatter.faults)


@check
def metadata_not_mapping(inspection: Inspection) -> Iterator[Hit]:
    value = inspection.frontmatter.value("metadata")
    if not value or value.kind in ("mapping", "null") or _is_broken(inspection, "metadata"):
        return
    if not _is_json_object(value.text):
        yield Hit(inspection.at_node(value), f"`metadata` is a {value.kind}, not a mapping")


def _fits(value: Node, expected: FieldType, key: str) -> bool:
    if isinstance(expected, list):
        return value.text in expected
    if expected == "strings" and value.kind == "list":
        kinds = ("string",) if key.endswith("-tools") else ("string", "number")
        return all(item.kind in kinds for item in value.children)
    return value.kind == expected.removesuffix("s")


def _type_name(expected: FieldType) -> str:
    if isinstance(expected, list):
        return f"one of {', '.join(expected)}"
    return _TYPE_NAMES.get(expected, f"a {expected}")


@check
def wrong_type(inspection: Inspection) -> Iterator[Hit]:
    target = inspection.target
    accepted = {key: [kind] for key, kind in target.fields.items()} if target else known_fields()
    text_only = ("name", "description", *(target.text_only_fields if target else ()))
    for key, (_, value) in inspection.frontmatter.fields.items():
        if key not in accepted or key == "metadata" or value.kind == "null":
            continue
        types = [kind for kind in accepted[key] if isinstance(kind, list)] or accepted[key]
        if not _is_broken(inspection, key) and not any(_fits(value, kind, key) for kind in types):
            expected = "strings" if "strings" in types else types[0]
            is_wrong_word = isinstance(expected, list) and value.text
            found = f"`{value.text}`" if is_wrong_word else f"a {value.kind}"
            title = f"`{key}` is {found}, but should be {_type_name(expected)}"
            is_fatal = key in text_only and bool(value.children)
            fix = "Put the value in quotes, on one line." if expected == "string" else ""
            severity = Severity.CRITICAL if is_fatal else None
            yield Hit(inspection.at_node(value), title, severity, fix, subject=key)
    metadata = inspection.frontmatter.value("metadata")
    if metadata and target and target.name in ("spec", "claude-ai"):
        for name, value in metadata.pairs():
            if value.kind != "string":
                title = f"`metadata.{name.text}` is a {value.kind}, but should be a string"
                yield Hit(inspection.at_node(value), title, subject="metadata")


def _edit_distance(one: str, other: str) -> int:
    """Insertions, deletions, changes and swaps of neighbours."""
    rows = [list(range(len(other) + 1))]
    for i, a in enumerate(one, start=1):
        row = [i]
        for j, b in enumerate(other, start=1):
            cost = min(rows[-1][j] + 1, row[-1] + 1, rows[-1][j - 1] + (a != b))
            is_swap = i > 1 and j > 1 and a == other[j - 2] and b == one[i - 2]
            row.append(min(cost, rows[-2][j - 2] + 1) if is_swap else cost)
        rows.append(row)
    return rows[-1][-1]


def intended_key(key: str) -> str | None:
    """The real field that an unknown key is a slip for."""
    if key in known_fields() or key in _HARMLESS_KEYS or len(key) > 40:
        return None
    bare = re.sub(r"[-_ ]", "", key.lower())
    for field in known_fields():
        real = re.sub(r"[-_]", "", field)
        allowed = 2 if len(real) > 8 else 1 if len(real) > 5 or sorted(real) == sorted(bare) else 0
        if abs(len(real) - len(bare)) <= allowed and _edit_distance(bare, real) <= allowed:
            return field
    return None


@check
def misspelt_key(inspection: Inspection) -> Iterator[Hit]:
    for key, field in inspection.frontmatter.fields.items():
        if (meant := intended_key(key)) and meant not in inspection.frontmatter.fields:
            title = f"No client reads `{key}`. Did you mean `{meant}`?"
            yield Hit(
                inspection.at_node(field.key), title, fix=f"Rename it `{meant}`.", subject=key
            )


@check
def duplicate_key(inspection: Inspection) -> Iterator[Hit]:
    entries = inspection.frontmatter.entries
    inner = (node for _, value in entries for node in value.walk() if node.children)
    nested = [[key for key, _ in node.pairs()] for node in inner]
    for keys in ([entry.key for entry in entries], *nested):
        seen = set()
        for key in keys:
            if key.text in seen:
                title = f"Duplicate key: `{key.text}` is set twice"
                yield Hit(inspection.at_node(key), title, subject=key.text)
            seen.add(key.text)


@check
def restricted_yaml(inspection: Inspection) -> Iterator[Hit]:
    target = inspection.target
    if target is None or "restricted-yaml" not in target.refuses:
        return
    for key, field in inspection.frontmatter.fields.items():
        for node in () if _is_broken(inspection, key) else field.value.walk():
            place = inspection.at_node(node)
            if isinstance(place, Span) and (form := _YAML_FORMS.get(place.text[:1])):
                yield Hit(place, f"`{key}` is written with {form}", subject=key)


@check
def unsupported_key(inspection: Inspection) -> Iterator[Hit]:
    target = inspection.target
    if target is None:
        return
    is_refused = "unsupported-key" in target.refuses
    for key, field in inspection.frontmatter.fields.items():
        is_inert = key in ("license", "compatibility", "metadata") or key not in known_fields()
        if key not in target.fields and (is_refused or not is_inert):
            title = f"`{key}` is not a field in {target.title}"
            yield Hit(inspection.at_node(field.key), title, subject=key)
