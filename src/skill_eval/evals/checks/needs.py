"""Tell, before any call is paid for, that tests need the `documents` extra."""

import re
import warnings
from collections.abc import Iterable, Sequence

from skill_eval.agents.documents.content import NEEDS_EXTRA, has_extra
from skill_eval.agents.documents.kinds import READABLE, named_kind
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.checks import AnyOf, Check, CreatesFile, Criterion
from skill_eval.evals.checks.text import TextCheck


def require_extra(checks: Sequence[Check], prompt: str, inputs: Iterable[str]) -> None:
    """Raise if a check is sure to read a document or an image, and warn if a trial may."""
    forms = [x for each in checks for x in (each.options if isinstance(each, AnyOf) else [each])]
    wanted = [each.path for each in checks if isinstance(each, CreatesFile) and not each.negated]
    mentioned = [path for path in inputs if named_kind(path) in READABLE]
    for check in forms:
        target = getattr(check, "target", None)
        paths = wanted if target == "output" else [getattr(check, "path", "")] * (target == "file")
        for kind in filter(None, map(named_kind, paths)):
            is_read = isinstance(check, Criterion) or kind in READABLE
            if is_read and not has_extra():
                raise SkillEvalError(f"`{check.text}` reads {kind}, which {NEEDS_EXTRA}.")
        if target == "output" and isinstance(check, Criterion | TextCheck):
            names = re.findall(r"\w\.\w+", f"{prompt} {check.text}")
            mentioned += filter(named_kind, names)
    if mentioned and not has_extra():
        warnings.warn(
            f"The tests name documents or images. Reading those {NEEDS_EXTRA}.", stacklevel=1
        )
