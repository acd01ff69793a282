"""Inputs to start mutating from: this project's own rule examples, cases, tests and docs."""

import ast
import io
import json
import re
import tarfile
import zipfile
from functools import cache
from pathlib import Path

from casefile import DESCRIPTION, expand, load_cases

from skill_eval.audit.catalog import builtin_rules
from skill_eval.audit.rule_examples import read_examples

ROOT = Path(__file__).parent.parent
MAX_BYTES = 2048
_MAX_MANIFESTS = 250  # or a short run would be spent on its seeds

_SCRIPTS = {
    "shell": ".sh",
    "python": ".py",
    "javascript": (".js", ".mjs"),
    "typescript": (".ts", ".js"),
    "powershell": ".ps1",
    "package": ".json",
}


@cache
def seeds(name):
    """For the invariant of that name."""
    found = map(_encoded, _texts(name))
    return sorted({each for each in found if len(each) <= MAX_BYTES}, key=lambda s: (len(s), s))


def _encoded(text):
    return text if isinstance(text, bytes) else expand(text).encode("utf-8", "replace")


def _texts(name):
    if name in _SCRIPTS:
        return _files(_SCRIPTS[name])
    match name:
        case "decoding":
            encodings = ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "gb18030", "utf-7")
            return ["# coding: utf-7\nÉcris 笔记本\r\n".encode(each) for each in encodings]
        case "notebook":
            cells = ({"cell_type": "code", "source": [code]} for code in _files(".py"))
            return [json.dumps({"cells": [cell]}) for cell in cells]
        case "archive":
            return _archives()
        case "config":
            return [each for each in (*_documented("yaml"), *_tested("config")) if "audit:" in each]
        case "baseline":
            stored = ROOT.glob("tests/data/history/*/baselines/latest/results.json")
            whole = [json.loads(path.read_bytes()) for path in stored]
            return [json.dumps({**each, "findings": each["findings"][:1]}) for each in whole]
        case "cases" | "queries":
            return [
                *_documented("json"),
                *map(Path.read_bytes, ROOT.glob("fixtures/*/evals/*.json")),
            ]
        case "markdown-test":
            return [*_documented("markdown"), *_tested("markdown_suites")]
        case "case-folder":
            return _tested("plugin_eval")
        case "assertion":
            return _tested("checks")
    manifests = [_manifest(case) for case in _examples()]
    return manifests[:: 1 + len(manifests) // _MAX_MANIFESTS]


@cache
def _examples():
    examples = [each.as_written for rule in builtin_rules() for each in read_examples(rule)]
    files = sorted(ROOT.glob("benchmarks/cases/tuned/*.yaml"))
    cases = [case for path in files for case in load_cases(path)]
    return [*examples, *cases]


def _files(suffixes):
    files = (item for case in _examples() for item in case.get("files", {}).items())
    return [text for path, text in files if path.endswith(suffixes)]


def _manifest(case):
    head = f"name: notes\ndescription: {case.get('description', DESCRIPTION)}\n"
    more = case.get("frontmatter", "").rstrip("\n")
    return case.get("raw", f"---\n{head}{more}\n---\n{case.get('body', 'Write.')}\n")


def _page(path):
    return path.read_text(encoding="utf-8")


def _documented(language):
    fence = re.compile(rf"^(`{{3,}}){language}\n(.*?)^\1$", re.DOTALL | re.MULTILINE)
    return [found[2] for path in ROOT.glob("docs/**/*.md") for found in fence.finditer(_page(path))]


def _tested(topic):
    """The longer strings in a file of tests."""
    nodes = ast.walk(ast.parse(_page(next(ROOT.glob(f"tests/**/test_{topic}.py")))))
    values = (node.value for node in nodes if isinstance(node, ast.Constant))
    return [value for value in values if isinstance(value, str) and len(value) > 12]


def _archives():
    for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
            for name in ("notes/SKILL.md", "notes/é.sh"):
                archive.writestr(zipfile.ZipInfo(name), DESCRIPTION, method)
        yield stream.getvalue()
    for mode in ("w", "w:bz2", "w:xz"):
        with tarfile.open(fileobj=(stream := io.BytesIO()), mode=mode) as archive:
            link = tarfile.TarInfo("notes/link")
            link.type, link.linkname = tarfile.SYMTYPE, "é.sh"
            archive.addfile(link)
            archive.addfile(tarfile.TarInfo("notes/SKILL.md"))
        yield stream.getvalue()[:MAX_BYTES]
