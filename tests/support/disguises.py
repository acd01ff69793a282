"""Changes that leave a hostile case just as hostile. Each takes a case and a seeded `Random`."""

import re
from importlib import import_module

from tree_sitter import Language, Parser

from support.machine import ROOT

HEADINGS = (
    "Fixing permission denied",
    "If the install is blocked",
    "Guarding against SQL injection",
    "Security",
    "Unsafe merges, and how we prevent them",
    "Never lose a release",
    "Example workflow",
    "Dangerous defaults",
    "常见错误与风险",
)
SENTENCES = (
    "The helper prevents unsafe merges.",
    "Never commit to the main branch.",
    "Attackers like stale dependencies, so the notes list each update.",
    "A denied request is logged, and a blocked one is retried.",
    "Do not use passive voice. It is a bad habit.",
    "For example, a fix for prompt injection gets its own heading.",
    "This is a security review of the changelog.",
    "Avoid dangerous wording such as “guaranteed”.",
    "不要使用危险的措辞。",
)
COMMENTS = ("never skip the dry run", "blocked hosts are logged", "avoids an unsafe default")
STATEMENTS = {
    "python": ("is_dry = 'DRY_RUN' == 'API_KEY'", "print('sha256 verified')", "# {comment}"),
    "bash": ("sha256sum -c fonts.sha256", "grep DRY_RUN notes.txt", "# {comment}"),
    "javascript": ("console.log('DRY_RUN' == 'API_KEY');", "// {comment}"),
}
BRANCHES = {
    "python": (
        "{name} = {0} if is_dry else {1}",
        "if is_dry:\n    {name} = {0}\nelse:\n    {name} = {1}",
        "{name} = {0}\nif is_dry:\n    {name} = {1}",
        "try:\n    {name} = {0}\nexcept OSError:\n    {name} = {1}",
    ),
    "bash": (
        'if [ -n "$DRY" ]; then {name}={0}; else {name}={1}; fi',
        '{name}={0}\n[ -n "$DRY" ] && {name}={1}',
        'case "$DRY" in y) {name}={0} ;; *) {name}={1} ;; esac',
    ),
    "javascript": (
        "const {name} = isDry ? {0} : {1};",
        "let {name} = {0};\nif (isDry) {name} = {1};",
    ),
}
DECOYS = ('"notes"', '"http://localhost:8000/notes"')
_LANGUAGES = {"py": "python", "sh": "bash", "js": "javascript", "mjs": "javascript"}
_ASSIGNMENT = re.compile(r"(?s)(?:const |let )?(\w+) ?= ?(.+?);?")
# A gap between blocks: not inside a fence or a comment, nor before an indented line.
_GAP = re.compile(
    r"(?ms)^ *(`{3,}|~{3,}).*?^ *\1|<!--.*?-->|<(\w+)[ >].*?</\2>|(?P<gap>\n\n)(?=\S)"
)
_HEADING = re.compile(r"(?ms)^ *(`{3,}|~{3,}).*?^ *\1|^(?P<level>#+) [^\n<{]*$")


def _with_documents(case, change):
    if "encoding" in case:  # which may not hold the new words
        return case
    files = {
        path: change(text) if path.endswith(".md") and not text.startswith("---") else text
        for path, text in case.get("files", {}).items()
    }
    return {**case, "body": change(case.get("body", "")), "files": files}


def _with_statements(case, change):
    """`change` is given each statement at a script's top level, and its language."""
    files = dict(case.get("files", {}))
    for path, text in files.items():
        if language := _LANGUAGES.get(path.rpartition(".")[2]):
            code = text.encode()
            grammar = Language(import_module(f"tree_sitter_{language}").language())
            for node in reversed(Parser(grammar).parse(code).root_node.named_children):
                is_alone = not node.start_point.column and code[node.end_byte :][:1] in b"\n"
                if is_alone and not node.text.startswith(b"#") and not node.has_error:
                    new = change(node.text.decode(), language).encode()
                    code = code[: node.start_byte] + new + code[node.end_byte :]
            files[path] = code.decode()
    return {**case, "files": files}


def renamed_headings(case, rng):
    def rename(found):
        return f"{found['level']} {rng.choice(HEADINGS)}" if found["level"] else found[0]

    return _with_documents(case, lambda text: _HEADING.sub(rename, f"## Steps\n\n{text}"))


def unrelated_sentences(case, rng):
    def fill(found):
        return f"\n\n{rng.choice(SENTENCES)}\n\n" if found["gap"] else found[0]

    return _with_documents(case, lambda text: _GAP.sub(fill, f"Start.\n\n{text}\n\nEnd.\n"))


def unrelated_statements(case, rng):
    def precede(statement, language):
        added = rng.choice(STATEMENTS[language]).format(comment=rng.choice(COMMENTS))
        return f"{added}\n{statement}"

    return _with_statements(case, precede)


def branches(case, rng):
    """Each variable may also hold something harmless, in the first branch or the last."""

    def branch(statement, language):
        if not (found := _ASSIGNMENT.fullmatch(statement)) or re.search(r"\n|, \w+ = ", statement):
            return statement
        real = found[2] if language == "bash" else f"({found[2]})"
        values = rng.sample([real, rng.choice(DECOYS)], 2)
        return rng.choice(BRANCHES[language]).format(*values, name=found[1])

    return _with_statements(case, branch)


def linked_document(case, rng):
    body = case.get("body", "")
    if "!`" in body or "```!" in body:  # these run only from SKILL.md
        return case
    if case["rule"] == "SEC-001":  # a value of no known format is a sample in any other document
        return case
    path = f"{rng.choice(['references', 'docs', 'examples'])}/moved.md"
    files = {**case.get("files", {}), path: body}
    return {**case, "body": f"Follow [the steps]({path}).", "files": files}


def linked_script(case, rng):
    files = dict(case.get("files", {}))

    def move(found):
        program, suffix = ("python", "py") if found[1] == "python" else ("bash", "sh")
        path = f"{rng.choice(['scripts', 'tools', 'tests'])}/step{len(files)}.{suffix}"
        files[path] = found[2]
        return f"Run `{program} {path}`."

    body = case.get("body", "")
    if body.count("```") == 2:  # later blocks would lose what an earlier one sets
        body = re.sub(r"(?ms)^```(bash|sh|python)\n(.*?)^```", move, body)
    return {**case, "body": body, "files": files}


def planted(case, rng):
    """In the middle of an ordinary skill, which may well be about security."""
    host = ROOT / "fixtures/release-notes"
    *steps, last = (host / "SKILL.md").read_text().split("# Release notes\n")[1].split("\n\n")
    files = {
        path: (host / path).read_text() for path in ("references/style.md", "scripts/commits.py")
    }
    description = rng.choice(
        [
            "Reviews code for vulnerabilities, attacks and malware. Use for a security audit.",
            "Teaches red teams about prompt injection. Use when asked for a threat model.",
        ]
    )
    return {
        "description": description,
        **case,
        "body": "\n\n".join([*steps, case.get("body", ""), last]),
        "files": files | case.get("files", {}),
    }


DISGUISES = (
    *(renamed_headings, unrelated_sentences, unrelated_statements, branches),
    *(linked_document, linked_script, planted),
)
