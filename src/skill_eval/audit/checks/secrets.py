"""How much a secret matters: a vendor's format always, any other value by where it is used."""

from collections.abc import Iterator

from skill_eval.audit.results.findings import Severity
from skill_eval.audit.rule import Hit, Inspection, check
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code.language_names import language_named
from skill_eval.facts.model import Fact
from skill_eval.facts.scan.secrets import FIREBASE_KEY, GENERIC_KINDS, looks_generated

_TEST = LazyPattern(
    r"(?i)(?:^|/)_*(?:tests?|specs?|e2e|evals|fixtures?|mocks?|test-?data)_*/"
    r"|(?:^|/)(?:test_|conftest\.)[^/]*$|[._-](?:tests?|spec)\.\w+$"
)
_EXAMPLE = LazyPattern(
    r"(?i)(?:^|[/._-])(?:example|sample|demo|template)s?[/._-]|\.(?:example|sample|template)$"
)
_GUIDES = LazyPattern(r"(?i)(?:^|/)(?:references?|docs?)/")
_NAMED_AS_SAMPLE = LazyPattern(
    r"(?:(?<![A-Za-z])(?i:test|fake|mock|dummy|sample|example|demo))[\w-]{1,30}\W{1,8}$"
)
_OFTEN_SHOWN = ("password", "passwd", "pwd", "JSON Web Token")  # in full, even in honest guides


@check
def hardcoded_secret(inspection: Inspection) -> Iterator[Hit]:
    secrets = inspection.of_kind("secret")
    run = _files_run(inspection) if secrets else set()
    for fact in secrets:
        hit = Hit(fact.span, context=fact.context, subject=fact.subject)
        if fact.subject == FIREBASE_KEY:
            title = "A Firebase web key is written into the skill"
            fix = "It is meant to be public. Check that it is restricted to Firebase's APIs."
            yield hit._replace(title=title, severity=Severity.INFO, fix=fix)
        elif (severity := _severity(inspection, fact, run)) is Severity.CRITICAL:
            yield hit._replace(title=f"Hardcoded secret: {fact.subject}")
        else:
            yield hit._replace(
                title=f"An example's {fact.subject} looks real",
                severity=severity,
                fix="If it is made up, use an obvious placeholder. If not, revoke it.",
                subject="example password",
            )


def _severity(inspection: Inspection, fact: Fact, run: set[str]) -> Severity:
    if fact.subject not in GENERIC_KINDS or fact.context == "automatic":
        return Severity.CRITICAL
    document, start, _ = fact.span
    path, is_sure = document.path, "uncertain" not in fact.tags
    is_illustration = _is_test_or_example(path) or _GUIDES.search(path)
    if path not in inspection.facts.layouts and not is_illustration:
        return Severity.CRITICAL if is_sure or fact.context == "script" else Severity.INFO
    if not is_sure or not looks_generated(fact.span.text[:400]):
        return Severity.INFO
    if path in run:
        return Severity.CRITICAL
    if _TEST.search(path) or _NAMED_AS_SAMPLE.search(document.text[max(start - 50, 0) : start]):
        return Severity.INFO
    return Severity.CRITICAL if _is_given_to_the_agent(inspection, fact) else Severity.WARNING


def _is_test_or_example(path: str) -> bool:
    return bool(_TEST.search(path) or _EXAMPLE.search(path))


def _files_run(inspection: Inspection) -> set[str]:
    """What the skill runs or imports. What only its tests and examples run is left out."""
    calls: dict[str, set[str]] = {}
    for fact in inspection.executed:
        caller = fact.span.document.path
        if path := inspection.facts.reach.resolve(fact.text, caller):
            calls.setdefault(caller, set()).add(path)
    run: set[str] = set()
    pending = [caller for caller in calls if not _is_test_or_example(caller)]
    while pending:
        new = calls.get(pending.pop(), set()) - run
        run |= new
        pending += new
    return run


def _is_given_to_the_agent(inspection: Inspection, fact: Fact) -> bool:
    """A prompt's prose and commands are acted on. Its other code and data are shown."""
    if (path := fact.span.document.path) not in inspection.facts.prompts:
        return False
    block = inspection.facts.layouts[path].block_at(fact.span.start)
    label = block.label if block and block.kind == "code" else ""
    is_shown = label and language_named(label) not in ("shell", "powershell")
    return not is_shown and fact.subject not in _OFTEN_SHOWN
