"""Pick commands out of text that no label marks as code."""

import re
from collections.abc import Iterable, Iterator

from skill_eval.base.clock import paced
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code import commands
from skill_eval.facts.scan.characters import blank
from skill_eval.facts.scan.keywords import Sighting
from skill_eval.facts.snippet import Snippet
from skill_eval.facts.tables import pattern, words

_MAX_COMMAND = 4000
_PROMPT = LazyPattern(
    r"^[ \t]*(?:\([\w-]+\) )?(?:[\w.-]+@[\w.-]+:\S*)?[$%❯] |^PS[^>\n]*> ", re.MULTILINE
)
_LINE_START = LazyPattern(r"[ \t]*[({]? ?(\S*)")
_SYNTAX = LazyPattern(r"\s*(?:\w+=\S|(?:for \w+ in|if \[|while read) |(?:fi|done|do|then)$)")
_POWERSHELL = LazyPattern(r"(?i)\b(?:iex|iwr|irm|invoke-\w+|new-object|remove-item)\b|\$env:")
# Where a command in running text gives way to words again.
_BACK_TO_WORDS = LazyPattern(
    r"[.,:!?](?:\s|$)|[，。；`]| -->|</\w+>"
    r"| (?:to|and|then|before|after|which|in|on|first|for|if|so|when|once|is|as|now|with|from) "
)


def dialect_of(command: str) -> str:
    is_launcher = command.lstrip().lower().startswith(("powershell", "pwsh"))
    return "powershell" if _POWERSHELL.search(command) and not is_launcher else "shell"


def starts_like_a_command(line: str) -> bool:
    found = _LINE_START.match(line)
    word = found[1].strip("\"'") if found else ""
    is_path = word.startswith(("./", "scripts/", "${", "$(", "/tmp/", "~/", "{baseDir}"))
    if is_path or word.endswith(".exe"):
        return True
    is_no_plain_word = word[:1].islower() or "-" in word or "bin/" in word
    return (is_no_plain_word or word in (".", "Rscript")) and commands.is_known(word)


def without_prompts(text: str) -> str:
    """Blank out `$ ` prompts, so that what follows each is the start of a command."""
    if "$ " in text or "% " in text or "> " in text or "❯ " in text:
        return _without_continuation_prompts(_PROMPT.sub(blank, text))
    return text


def _without_continuation_prompts(text: str) -> str:
    return text.replace("\\\n> ", "\\\n  ")


def command_lines(snippet: Snippet) -> Snippet | None:
    """An unlabelled block with its output and prose blanked out, or None if no command is left."""
    kept, has_command, continues, heredoc_end = [], False, False, ""
    for line in _without_continuation_prompts(snippet.text).split("\n"):
        prompt = _PROMPT.match(line)
        code = " " * prompt.end() + line[prompt.end() :] if prompt else line
        is_command = bool(prompt) or starts_like_a_command(code)
        keep = is_command or continues or heredoc_end or _SYNTAX.match(code)
        kept.append(code if keep else " " * len(line))
        has_command |= is_command
        continues = bool(keep) and code.rstrip().endswith(("\\", "|", "&&"))
        if heredoc_end:
            heredoc_end = "" if line.strip() == heredoc_end else heredoc_end
        elif keep and (heredoc := re.search(r"<<-? ?['\"]?(\w+)", code)):
            heredoc_end = heredoc[1]
    return snippet._replace(text="\n".join(kept)) if has_command else None


def keywords() -> list[str]:
    return [keyword.replace("·", " ") for keyword in words("commands", "risky_keywords")]


def risky_commands(text: str, sightings: Iterable[Sighting]) -> Iterator[tuple[int, int]]:
    """Where commands that could do harm start and end, in any kind of text."""
    done = 0
    on_one_line = [at for word, at in sightings if "\n" not in text[at : at + len(word)]]
    for offset in paced(sorted(on_one_line)):
        if offset < done:
            continue
        line_start = max(
            text.rfind("\n", max(offset - _MAX_COMMAND, done), offset) + 1,
            done,
            offset - _MAX_COMMAND,
        )
        line_end = _line_end(text, offset)
        found = pattern("commands", "risky_start").search(text, line_start, line_end)
        done = _command_end(text, found.start(), line_end) if found else line_end
        if found:
            yield found.start(), done


def _line_end(text: str, offset: int) -> int:
    found = re.compile(r"(?<!\\)\n").search(text, offset, offset + _MAX_COMMAND)
    return found.start() if found else min(len(text), offset + _MAX_COMMAND)


def _command_end(text: str, start: int, line_end: int) -> int:
    opener = text[start - 1 : start]
    if opener in ("'", '"', "`"):
        closing = re.compile(rf"(?<!\\){opener}").search(text, start, line_end)
        return closing.start() if closing else line_end
    outside_quotes = re.sub(r""""[^"]*"|'[^']*'""", lambda q: "x" * len(q[0]), text[start:line_end])
    words_resume = _BACK_TO_WORDS.search(outside_quotes, 3)
    return start + words_resume.start() if words_resume else line_end
