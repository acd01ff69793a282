"""Code inside other formats, which matters only for where it goes and what it installs."""

import re
from collections.abc import Iterator

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.snippet import Snippet

LABELS = ("dockerfile", "yaml")  # of the blocks in a document that are read
_SHELL_LINES = {
    "dockerfile": LazyPattern(r"(?m)^[ \t]*RUN(?: +--\S+)* +(?P<code>(?:.*\\\n)*.*)"),
    "yaml": LazyPattern(
        r"(?m)^(?P<in> *)(?:- )?run: +(?:[|>]-?\n)?(?P<code>.*(?:\n(?P=in) (?! *\w+: ).*)*)"
    ),
    "notebook": LazyPattern(r'"\s*%(?P<code>(?:pip|conda|uv) [^"\\]*)'),
}
_SCRIPT = LazyPattern(r"(?is)<script\b[^<>]*>(?P<code>.*?)(?:</script|\Z)")
_IMAGE = LazyPattern(
    r"""(?m)^[ \t-]*(?:FROM(?: +--\S+)*|image:) +["']?([^\s"']+)(?i: +as +(\S+))?"""
)


def format_of(path: str) -> str:
    """Named as a fence's label would name it. Empty for a file that holds no such code."""
    name = path.rpartition("/")[2].lower()
    if re.search(r"(?:docker|container)file(?:\.\w+)?$", name):
        return "dockerfile"
    if re.fullmatch(r"(?:docker-)?compose[\w.-]*\.ya?ml", name):
        return "compose"
    return {"ipynb": "notebook", "html": "html", "htm": "html"}.get(name.rpartition(".")[2], "")


def code_in(label: str, whole: Snippet) -> Iterator[tuple[str, Snippet]]:
    pattern = _SCRIPT if label == "html" else _SHELL_LINES.get(label)
    for found in pattern.finditer(whole.text) if pattern else ():
        language = "javascript" if label == "html" else "shell"
        yield language, Snippet(found["code"], whole.place(*found.span("code")))


def images_in(label: str, whole: Snippet) -> Iterator[Snippet]:
    stages = {"scratch"}
    for found in _IMAGE.finditer(whole.text) if label in ("dockerfile", "compose") else ():
        if found[1] not in stages:
            yield Snippet(found[1], whole.place(*found.span(1)))
        stages.add(found[2])
