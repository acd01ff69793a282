"""A slot holds the last result for one skill, with the questions that its audit asked.

Its key covers the tool and every argument of the audit. The answers cover all the rest.
"""

import hashlib
import json
import os
import sys
from functools import lru_cache
from typing import Any, NamedTuple

from skill_eval.audit import trust  # noqa: F401 - it has a question, and is otherwise loaded late
from skill_eval.audit.catalog import builtin_rules
from skill_eval.audit.config import Config
from skill_eval.audit.engine import audit_skill
from skill_eval.audit.options import AuditOptions
from skill_eval.audit.results.findings import Capability, Finding, Location, Severity
from skill_eval.audit.results.result import AuditResult, Coverage
from skill_eval.base import disk, tagged_json
from skill_eval.base.clock import processor_time
from skill_eval.base.installation import distributions, engine_digest
from skill_eval.facts.scan.masking import mask_output, own_secrets
from skill_eval.facts.scan.secrets import Masker, is_distinctive
from skill_eval.skill import limits
from skill_eval.store.cache_folder import read_entry, write_entry

_BUILDERS = tagged_json.builders(AuditResult, Coverage, Finding, Location, Capability, Severity)


def _tool() -> str:
    versions = sys.version, sys.platform, *map(os.path.basename, distributions())
    return hashlib.sha256(ascii((engine_digest(), versions)).encode()).hexdigest()


_TOOL = _tool()  # as it was loaded: a process can outlive an upgrade


class Slot(NamedTuple):
    folder: str
    key: str


def slot_for(
    folder: str, root: str, config: Config, options: AuditOptions, shown_as: str
) -> Slot | None:
    """None under a plug-in's rule, which could depend on anything."""
    builtin = builtin_rules()  # which the engine's digest covers
    is_standard = config.rules[: len(builtin)] == builtin
    own = config._replace(rules=config.rules[len(builtin) * is_standard :])
    try:
        arguments = root, is_standard, own, options._replace(jobs=1, shard=None), shown_as
        text = tagged_json.dumps((_TOOL, *arguments))
    except TypeError:
        return None
    return Slot(folder, hashlib.sha256(text.encode()).hexdigest())


def recall(slot: Slot, run: bytes) -> bytes | None:
    """The result, for `unpack`, if it still holds. `run` is unique to a run."""
    if (entry := read_entry(*slot)) is None:
        return None
    questions, answers, result = entry.split(b"\n")
    # In order, and no further than the first change: so only what an audit would open is opened.
    for asked, answer in zip(json.loads(questions), answers.decode().split(), strict=True):
        if _answer_in(run, *asked) != answer:
            return None
    return result


@lru_cache(maxsize=1024)
def _answer_in(run: bytes, *asked: Any) -> str:
    """Skills that lie together ask the same about the folders above them."""
    return disk.ask_again(*asked)


def unpack(recalled: bytes) -> AuditResult:
    result: AuditResult = tagged_json.loads(recalled, _BUILDERS)
    return result


def audit_and_keep(
    slot: Slot, root: str, config: Config, options: AuditOptions, shown_as: str
) -> AuditResult:
    start, own = processor_time(), own_secrets()
    with disk.tracing(own) as trace:
        result = audit_skill(root, config, options, shown_as)
    # A quicker audit cannot have met a time limit, which a faster run might not meet.
    is_quick = processor_time() - start < min(limits.SECONDS_A_FILE, limits.SECONDS_A_SKILL)
    if trace.may_be_kept and is_quick:
        packed = tagged_json.dumps(result)
        if not _shows_a_secret(packed, trace, own):
            lines = json.dumps(list(trace.answers)), " ".join(trace.answers.values()), packed
            write_entry(*slot, "\n".join(lines).encode())
    return result


def _shows_a_secret(packed: str, trace: disk.Trace, own: set[str]) -> bool:
    """Paths, questions and the words of a config's rules are not masked, nor are the `own` keys."""
    words = {each for asked in trace.answers for each in asked[1:] if isinstance(each, str)}
    paths, known = "\n".join(words), trace.secrets | own
    in_json = [json.dumps(each)[1:-1] for each in known if each in own or is_distinctive(each)]
    text = f"{paths}\n{packed}"
    is_known = Masker(known)(paths) != paths or Masker(in_json)(packed) != packed
    return is_known or mask_output(text) != text
