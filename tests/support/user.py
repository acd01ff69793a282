"""Support for the tests of commands that call a model."""

import json

from support.warm_cli import run_cli, start_cli

MARK = "Start every answer with AHOY."
QUERIES = [
    {"query": "When is high tide?", "should_trigger": True},
    {"query": "When does the bank open?", "should_trigger": False},
]


def cases(count=2, *assertions):
    checks = list(assertions or ['starts with "AHOY"'])
    return [{"id": f"c{n}", "prompt": f"Question {n}?", "assertions": checks} for n in range(count)]


def obedient(request):
    """A model that the skill helps."""
    return "AHOY. It is at noon." if MARK in request.text else "It is at noon."


def is_judging(request):
    return "verdicts" in json.dumps(request.schema or {})


def brief_of(request):
    """What the judge was given."""
    return json.JSONDecoder().raw_decode(request.prompt, request.prompt.index("{"))[0]


def verdicts(request, passed, **fields):
    brief = brief_of(request)
    said = {"evidence": brief["answer"][:8], "reason": "So.", "passed": passed, "confidence": 0.9}
    return {"verdicts": [{"index": c["index"], **said, **fields} for c in brief["criteria"]]}


class User:
    """Someone in an empty folder, whose only model is the scripted server."""

    def __init__(self, folder, environment, server, make_skill):
        self.folder, self._make_skill = folder, make_skill
        self.environment = {**environment, **server.environment}
        self.makes_reruns = False  # so that a test of anything else can count its calls

    def skill(self, evals=None, queries=None, name="tides", body=MARK, files=None, **parts):
        tests = {"evals/evals.json": evals, "evals/eval_queries.json": queries}
        written = {path: json.dumps(each).encode() for path, each in tests.items() if each}
        return self._make_skill(body, name=name, files={**written, **(files or {})}, **parts)

    def _command(self, args, agent="api", **variables):
        chosen = ["--agent", agent] if agent else []
        if args[0] in ("functional", "report") and not self.makes_reruns:
            args = args[0], "--max-reruns", 0, *args[1:]
        return [*args, *chosen], self.folder, {**self.environment, **variables}

    def start(self, *args, **settings):
        return start_cli(*self._command(args, **settings))

    def run(self, *args, **settings):
        return run_cli(*self._command(args, **settings))

    def json(self, *args, **settings):
        done = self.run(*args, "--format", "json", **settings)
        assert done.stdout, done.stderr
        return done.returncode, json.loads(done.stdout)

    def records(self):
        return sorted((self.folder / ".skill-eval" / "runs").glob("2*"))
