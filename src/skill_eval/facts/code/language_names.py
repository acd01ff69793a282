"""The languages that have a reader, and how to tell which one a piece of code is in."""

import re

from skill_eval.base.patterns import LazyPattern

READERS = {  # the module in `languages/`, and its class
    "shell": ("shell", "ShellReader"),
    "python": ("python", "PythonReader"),
    "javascript": ("javascript", "JavaScriptReader"),
    "typescript": ("javascript", "TypeScriptReader"),
    "tsx": ("javascript", "TsxReader"),
    "powershell": ("powershell", "PowerShellReader"),
}
# File extensions, fence labels and interpreter names.
_SPELLINGS = {
    "shell": "sh bash zsh dash ksh ash fish shell shellscript command",
    "python": "py pyw python python2 python3 pypy ipython uv",
    "javascript": "js mjs cjs jsx javascript node nodejs",
    "typescript": "ts mts cts typescript deno bun ts-node",
    "tsx": "tsx",
    "powershell": "ps1 psm1 powershell pwsh posh",
}
_LANGUAGES = {word: name for name, spellings in _SPELLINGS.items() for word in spellings.split()}
_CMDLET = r"(?:Invoke|New|Get|Set|Remove|Start|Register)-[A-Z]\w+"
_TYPICAL_LINES = [
    (language, LazyPattern(rf"\n(?:{start})", re.MULTILINE))  # a search skips ahead to a literal
    for language, start in (
        ("python", r"import [\w.]+(?:$|[,;]| as )|from [\w.]+ import |def \w+\("),
        ("javascript", r"(?:const|let|var) [\w{][^\n=]*=|import .* from ['\"]|require\("),
        ("powershell", rf"(?:\$\w+ = )?\(?(?:{_CMDLET}|(?i:iex|irm|iwr))[ (]"),
        ("python", r"(?:exec|eval|os\.\w+|subprocess\.\w+|requests\.\w+|shutil\.\w+)\("),
    )
]


def has_reader(language: str) -> bool:
    return language in READERS


def language_named(word: str) -> str:
    return _LANGUAGES.get(word.lower(), "")


def shebang_language(text: str) -> str:
    """The language that a first line asks for: "text" if it has no reader, "" with no shebang."""
    if not text.startswith("#!") or text.startswith("#!["):
        return ""
    names = re.findall(r"[\w-]+", text[:200].partition("\n")[0])
    return next(filter(None, map(language_named, names)), "text")


def guess_language(text: str) -> str:
    """The language of code that nothing labels, or "" if it may be commands or plain words."""
    lines = "\n" + text[:20_000]
    for language, line in _TYPICAL_LINES:
        if line.search(lines):
            return language
    return ""
