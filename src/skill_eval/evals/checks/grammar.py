"""Turn a line of a test file into a check. What the grammar does not cover is for the judge."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import regex

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.checks.actions import CreatesFile, ToolPattern, UsesTool
from skill_eval.evals.checks.criterion import Criterion
from skill_eval.evals.checks.patterns import checked
from skill_eval.evals.checks.results import BaseCheck, CheckResult, Work, results_until
from skill_eval.evals.checks.targets import workspace_path
from skill_eval.evals.checks.text import Contains, HasLines, Matches, ValidJson

TextForm = Contains | Matches | ValidJson | HasLines
Form = TextForm | CreatesFile | UsesTool

MAX_CHARACTERS = 5_000

_QUOTES = "\"'“”„‘’"
# A closing quote is one that ends a word, and closes no inner pair: 'it's', "say "hi" now".
_QUOTED = r"""(?:["“”„](?>\s["“]\w[^"“”]*["”](?=.*["”])|.)*?["“”]|['‘’].*?['‘’])(?=[,.]?(?:\s|$))"""
_ONE_QUOTED = f"(?>{_QUOTED})"
_SLASHED = r"(?>/(?P<pattern>.*?)/(?P<flags>(?-i:[ims]{0,3}))(?=\s+or\s|\.?$))"
_OR = r",?\s+or\s+"
_OPENING = (
    r"(?:contains|does\s+not\s+(?:contain|create\s+file|use\s+tool)|(?:starts|ends)\s+with"
    r"|(?:output\s+)?is\s+valid|has\s+at\s+least|matches\s+(?:regex|pattern)"
    rf"|creates\s+file|uses\s+tool|file(?=\s+[{_QUOTES}]))\b"
)
_TOOL = r"(?-i:[A-Z]\w*|\w+__[\w-]+)|bash|read|write|edit|glob|grep"


@dataclass(frozen=True, kw_only=True)
class AnyOf(BaseCheck):
    options: tuple[Form, ...]
    kind: Literal["any_of"] = "any_of"

    def run(self, work: Work) -> CheckResult:
        results = results_until(True, (partial(option.run, work) for option in self.options))
        if results[-1].passed:
            return self.result(True, results[-1].evidence)
        return self.result(False, "; ".join(dict.fromkeys(each.evidence for each in results)))


def parse_assertion(text: str, *, prose: bool = False) -> Form | AnyOf | Criterion:
    """With `prose`, as in formats whose checks are sentences, text to look for needs quotes."""
    if len(text) > MAX_CHARACTERS:
        raise SkillEvalError(f"a check is over {MAX_CHARACTERS:,} characters long. Split it.")
    text = text.strip()
    options: list[Form] = []
    subject = ""  # `file "x" contains "a" or contains "b"` is about x throughout
    for part in _alternatives(text):
        if found := _match(rf"(?P<subject>file\s+{_ONE_QUOTED}\s+)(?P<rest>.*)", part):
            subject, part = found["subject"], found["rest"]
        elif _match(r"output\s.*", part):
            subject = ""
        forms = _text_forms(part, prose)
        if subject and forms:
            path = workspace_path(subject[len("file") :].strip()[1:-1])
            forms = [replace(form, target="file", path=path) for form in forms]
        actions = [] if found else _actions(part)
        if not forms and not actions:
            return Criterion(text)
        options += [*forms, *actions]
    if len(options) == 1:
        return replace(options[0], text=text)
    return AnyOf(text, options=tuple(options))


def _match(pattern: str, text: str) -> regex.Match[str] | None:
    return regex.fullmatch(pattern, text, regex.IGNORECASE | regex.DOTALL)


def _alternatives(text: str) -> list[str]:
    """Split at each `or` that another form follows, outside quotes and regexes."""
    tokens = rf"(?<=\s){_QUOTED}|(?<=(?:regex|pattern|matching|or)\s+){_SLASHED}"
    parts, start = [], 0
    for found in regex.finditer(rf"(?is){tokens}|(?P<or>{_OR})(?={_OPENING})", text):
        if found["or"]:
            parts.append(text[start : found.start()])
            start = found.end()
    return [*parts, text[start:]]


def _text_forms(text: str, prose: bool) -> list[TextForm]:
    if _match(r"(?:output\s+)?is\s+valid\s+JSON\.?", text):
        return [ValidJson(text)]
    if found := _match(r"has\s+at\s+least\s+(\d{1,9})\s+line(?:s|\(s\))?\.?", text):
        return [HasLines(text, at_least=int(found[1]))]
    if found := _match(rf"matches\s+(?:regex|pattern)\s+{_SLASHED}(?:{_OR}{_SLASHED})*\.?", text):
        written = zip(found.captures("pattern"), found.captures("flags"), strict=True)
        return [Matches(text, pattern=checked(*pair)) for pair in written]
    found = _match(r"(?:contains|(does\s+not\s+contain)|(start|end)s\s+with)\s+(.+)", text)
    values = _values(found[3], prose) if found else []
    if not found or not values:
        return []
    if not all(value.strip() if found[2] else value for value in values):
        raise SkillEvalError(f"`{text}` has no text to look for. Put some between the quotes.")
    check = Contains(text, values=tuple(values), negated=bool(found[1]))
    if found[2]:
        check = replace(check, at="start" if found[2].lower() == "start" else "end")
    return [check]


def _values(operand: str, prose: bool) -> list[str]:
    """The alternatives in `"a", "b" or "c"`, or unquoted text as it stands."""
    value = f"(?P<value>{_ONE_QUOTED})"
    if found := _match(rf"{value}(?:(?:,\s+{value})*(?:{_OR}{value})+)?\.?", operand):
        return [quoted[1:-1] for quoted in found.captures("value")]
    # Such as `"a" and "b"`, or `"a" in its title`: a sentence, which no answer has word for word.
    is_sentence = _match(rf"{_ONE_QUOTED}[,.]?\s.*", operand)
    return [] if prose or is_sentence else [operand]


def _actions(text: str) -> list[CreatesFile | UsesTool]:
    path = f"(?P<path>{_ONE_QUOTED})"
    verb = r"(?:creates|(?P<no>does\s+not\s+create))"
    if found := _match(rf"{verb}\s+file\s+{path}(?:{_OR}{path})*\.?", text):
        paths = [workspace_path(quoted[1:-1]) for quoted in found.captures("path")]
        is_clear = len(paths) == 1 or not found["no"]
        return [CreatesFile(text, path=p, negated=bool(found["no"])) for p in paths if is_clear]
    tool = rf"(?P<tool>{_TOOL}|{_ONE_QUOTED})"
    verb = r"(?:uses|(?P<no>does\s+not\s+use))"
    found = _match(
        rf"{verb}\s+tool\s+{tool}(?:(?:{_OR}{tool})+|\s+matching\s+{_SLASHED})?\.?", text
    )
    if not found or (found["no"] and len(found.captures("tool")) > 1):
        return []
    pattern = checked(found["pattern"], found["flags"]) if found["pattern"] else ""
    at_least, at_most = (0, 0) if found["no"] else (1, None)
    return [
        UsesTool(
            text, call=ToolPattern(name.strip(_QUOTES), pattern), at_least=at_least, at_most=at_most
        )
        for name in found.captures("tool")
    ]
