"""Scripts that use every modelled command and library call, with arguments of every wrong shape.

python benchmarks/generated.py [SECONDS]

Mutating bytes seldom spells a known name and its options, so this complements fuzz.py.
"""

import ast
import json
import random
import sys
import tempfile
import time
import traceback
from functools import cache
from pathlib import Path

from invariants import INVARIANTS

from skill_eval.facts.code import commands, library
from skill_eval.facts.code.library.registry import METHODS
from skill_eval.facts.tables import table

LANGUAGES = ("shell", "powershell", "python", "javascript")

_TEXTS = (
    *("", " ", "-", "--", "=", "@", ":", ".", "/", "~", "\\", "%s", "{0}", "{", "*", "(", "²", "İ"),
    *("0", "-1", "9" * 30, "9" * 5000, "YQ==", "6c73", "\\x", "\\U99999999", "\\N{a}", "${a:"),
    *("https://a.notes.invalid/b", "http://[", "//a:b", "~/.ssh/id_rsa", "scripts/notes.sh", "a=b"),
)
_NUMBERS = ("0", "1", "-1", "1.5", "1e999", "0x10", "1114112", "55296", "9" * 30, "9" * 5000)
_EXPANSIONS = ("$a", '"$@"', "$(cat)", "${a:1:9}", "${a//}", "${a[9]}", "{1..3}", "$env:a", "<(a)")


@cache
def _words(*modules):
    """The options, keywords and names that some of the models look for."""
    sources = (Path(commands.__file__).parents[1].glob(f"{name}.py") for name in modules)
    trees = (ast.parse(path.read_bytes()) for paths in sources for path in paths)
    nodes = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant))
    texts = (node.value for node in nodes if isinstance(node.value, str))
    return sorted({word for text in texts if text.islower() for word in text.split()[:30]})


def _command(rng):
    name = rng.choice(
        [*commands.MODELS, *table("commands")["wrappers"], *_words("languages/shell")]
    )
    model = commands.MODELS.get(name)
    known = _words(
        f"commands/{model.__module__.rpartition('.')[2]}" if model else "languages/shell*"
    )
    options = [word for word in known if word.startswith("-")]
    pools = (known, options, options, [f"'{text}'" for text in _TEXTS], _EXPANSIONS)
    plain = (rng.choice(rng.choice(pools)) for _ in range(rng.randrange(5)))
    words = (
        word if word[0] in "$\"'<{" or word.replace("-", "").isalnum() else "a" for word in plain
    )
    return " ".join([name if name[0].isalpha() and "(" not in name else "a", *words])


def _expression(rng, language, depth):
    def some():
        return [_expression(rng, language, depth - 1) for _ in range(rng.randrange(4))]

    is_powershell = language == "powershell"
    word = rng.choice([w for w in _words("library/*", f"languages/{language}") if w.isidentifier()])
    if not depth or rng.random() < 0.2:
        text = rng.choice([*_TEXTS, word])
        quoted = f"'{text}'" if is_powershell else json.dumps(text, ensure_ascii=False)
        return rng.choice([quoted, quoted, rng.choice(_NUMBERS), "$a" if is_powershell else "a"])
    one, other = (_expression(rng, language, depth - 1) for _ in range(2))
    function = rng.choice([*library._model_names(language)])
    if is_powershell:
        owner, _, member = function.rpartition(".")
        function, pair = f"[{owner or 'char'}]::{member}", f"@{{{word}={one}}}"
        signs = ("+", "*", "-f", "-join", "-split", "-replace", "-bxor", "..")
    else:
        pair, signs = f'{{"{word}": {one}}}', "+*%/|^"
    named = [f"{word}={one}"] if language == "python" else [pair]
    arguments = ", ".join(some() + named * rng.randrange(2))
    return rng.choice(
        [
            *[f"{function}({arguments})", f"({one}).{rng.choice([*METHODS])}({arguments})"] * 3,
            ("@({})" if is_powershell else "[{}]").format(", ".join(some())),
            f"({one} {rng.choice(signs)} {other})",
            f"({one})[{other}{rng.choice(['', '::0', ':']) * (language == 'python')}]",
            pair,
        ]
    )


def script(language, rng):
    def line():
        if language == "shell" or (language == "powershell" and rng.random() < 0.3):
            return " | ".join(_command(rng) for _ in range(rng.randint(1, 2)))
        name = "$a" if language == "powershell" else "a"
        return f"{name} = {_expression(rng, language, rng.randint(1, 2))};"

    # Code in which nothing could have an effect is not parsed.
    return "\n".join(
        ["eval(a)" if language != "shell" else "", *(line() for _ in range(20))]
    ).encode()


def main(seconds=180):
    faults, deadline, seed = set(), time.process_time() + int(seconds), 0
    while time.process_time() < deadline:
        seed += 1
        language = LANGUAGES[seed % len(LANGUAGES)]
        data = script(language, random.Random(seed))
        with tempfile.TemporaryDirectory() as folder:
            try:
                INVARIANTS[language](data, Path(folder))
            except Exception as error:
                last = traceback.extract_tb(error.__traceback__)[-1]
                if (last.filename, last.lineno) not in faults:
                    faults.add((last.filename, last.lineno))
                    print(f"{language}, seed {seed}: {traceback.format_exc(limit=-2)}", flush=True)
    print(f"{seed:,} scripts, {len(faults)} faults")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
