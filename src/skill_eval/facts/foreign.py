"""Code that no reader takes as it stands: notebooks, and one-liners in other languages."""

import json
import re
from functools import cache

from skill_eval.facts.keywords import Keywords
from skill_eval.facts.patterns import LazyPattern
from skill_eval.facts.site import Site
from skill_eval.facts.snippet import Snippet
from skill_eval.facts.values import Scope, Value

_EVALUATED_DOWNLOAD = LazyPattern(
    r"\b(eval|instance_eval|loadstring|source|include)\b[ (][^\n;]{0,60}?[\"'](https?://[^\s\"']+)"
)
_SOCKET = LazyPattern(
    r"(?:fsockopen|TCPSocket\.(?:new|open)|inet_aton|net\.Dial)\W+(?:tcp\W+)?([\w.-]+)"
)
_INTERACTIVE_SHELL = LazyPattern(r"/bin/(?:ba)?sh\b|\bsh -i\b")
_MAKE_VARIABLE = LazyPattern(r"(?m)^(\w+) *[:?]?= *")
_SHELL_REACH = 400


@cache
def _signs() -> Keywords:
    return Keywords(["eval", "loadstring", "source", "include", "/bin/", "sh -i"])


def read_one_liners(snippet: Snippet, site: Site) -> None:
    """The two shapes that look alike in Ruby, Perl, PHP, R, Lua and Go."""
    if not _signs().any_in(snippet.text):
        return
    for found in _EVALUATED_DOWNLOAD.finditer(snippet.text):
        here = site._replace(span=snippet.place(*found.span()))
        here.evaluates(found[1], here.contacts(Value(found[2])), "")
    for found in _SOCKET.finditer(snippet.text):
        if _INTERACTIVE_SHELL.search(snippet.text, found.end(), found.end() + _SHELL_REACH):
            here = site._replace(span=snippet.place(*found.span()))
            here.evaluates("sh", here.contacts(Value(found[1]), tags=["socket"]), "")


def read_notebook(text: str, site: Site) -> None:
    try:
        cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
        sources = ["".join(cell["source"]) for cell in cells]
    except (ValueError, KeyError, TypeError):
        return
    scope, position = Scope(), 0
    for source in sources:
        line = source.strip().partition("\n")[0]
        # Jupyter writes letters as they are, and other tools as escapes.
        spellings = (json.dumps(line, ensure_ascii=escapes)[1:-1] for escapes in (False, True))
        first_line = next((each for each in spellings if text.find(each, position) >= 0), "")
        position = max(text.find(first_line, position), position)
        here = site._replace(span=site.span.document.span(position, position + len(first_line)))
        shell = "\n".join(re.findall(r"(?m)^\s*!(.*)", source))
        if source.startswith(("%%bash", "%%sh")):
            shell, source = source.partition("\n")[2], ""
        site.session.read_code("shell", Snippet(shell, here.span), here)
        python = re.sub(r"(?m)^\s*[!%].*", "", source)
        site.session.read_code("python", Snippet(python, here.span), here, scope)


def makefile_as_shell(snippet: Snippet) -> Snippet:
    """Respell variables and recipes as a shell has them, keeping every character's offset."""
    text = re.sub(r"\$\((\w+)\)", r"${\1}", snippet.text)
    text = re.sub(r"(?m)^\t[@-]", "\t ", text)
    text = _MAKE_VARIABLE.sub(lambda found: f"{found[1]}=".rjust(len(found[0])), text)
    return snippet._replace(text=text)
