"""Keep secrets out of what a run stores, prints or sends to a second model."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from skill_eval.agents.documents.content import STAND_IN, Content, read_document
from skill_eval.agents.staging import SkillCopy
from skill_eval.evals.cases import Case
from skill_eval.evals.trials import blob_name
from skill_eval.facts.scan.masking import own_secrets
from skill_eval.facts.scan.secrets import Masker, is_distinctive, masked_name, secret_values
from skill_eval.skill.decoding import binary_kind, decode

T = TypeVar("T")

# The fields of a run record by which its parts find each other, and those that hold free JSON.
_NAMES = ("id", "case_id", "arm", "model", "kind", "type", "purpose", "ending", "method", "target")
_CHOSEN_BY_A_MODEL = ("input", "value")
_BLOB_NAME = re.compile("[0-9a-f]{64}")


class Masks:
    """Stars out whatever looks like a secret, and those that it knows wherever they stand.

    It knows the user's own, and those in a run's skills and cases, since a model may repeat one
    without the name that gave it away.
    """

    def __init__(
        self,
        api_key: str | None = None,
        skills: Iterable[SkillCopy] = (),
        cases: Iterable[Case] = (),
    ) -> None:
        texts = set[str]()
        for skill in skills:
            texts |= {skill.manifest, *(_text(file.data) for file in skill.files.values())}
        for case in cases:
            texts |= {case.prompt, case.system, case.expected_output, *case.files}
            texts |= {*(check.text for check in case.checks), *map(_text, case.files.values())}
            texts |= set(case.command_texts)
            documents = filter(None, map(read_document, case.files, case.files.values()))
            texts |= {text for document in documents for text in _texts_in(document)}
        given = (value for text in texts for value in secret_values(text))
        self._known = Masker({*own_secrets(api_key), *filter(is_distinctive, given)})

    def __call__(self, value: T) -> T:
        """Mask a string or a JSON value. A secret known by its name in one place goes from all."""
        found = Masker(secret_values("\n".join(_lines(value))))
        masked: T = _rewritten(value, lambda text: self._known(found(text)), self.name)
        return masked

    def name(self, path: str) -> str:
        return self._known.name(masked_name(path))

    def file(self, data: bytes, path: str = "") -> bytes:
        """A document with a secret gives way to its text. Other binary files stay as they are."""
        if document := read_document(path, data):
            texts = [*_texts_in(document), _text(data)]  # a PDF may be ASCII throughout
            hidden = self(texts)
            return data if hidden == texts else STAND_IN + hidden[0].encode()
        text = _text(data)
        masked = self(text)
        return data if masked == text else masked.encode()


def searched_documents(files: Mapping[str, bytes]) -> tuple[str, ...]:
    """The blobs of those in which no secret can have been missed for want of reading."""
    documents = ((data, read_document(path, data)) for path, data in files.items())
    return tuple(blob_name(data) for data, x in documents if x and not (x.gap or x.fault))


def _texts_in(document: Content) -> list[str]:
    texts = "\n".join([*document.notices, document.outline]), document.text or "", document.metadata
    return [text.encode(errors="replace").decode() for text in texts]


def _text(data: bytes) -> str:
    return "" if binary_kind(data) else decode("", data).text


def _lists_blobs(key: str, item: object) -> bool:
    """A record's files, by path. The digest of one that is named `token` is no secret."""
    blobs = item.values() if key == "files" and isinstance(item, dict) else ()
    return bool(blobs) and all(_BLOB_NAME.fullmatch(str(blob)) for blob in blobs if blob)


def _lines(value: object, name: str = "") -> Iterator[str]:
    if isinstance(value, str):
        yield f'{name} = "{value}"' if name and value.isprintable() and " " not in value else value
    elif isinstance(value, dict):
        for key, item in value.items():
            yield key
            yield from () if _lists_blobs(key, item) else _lines(item, key)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _lines(item)


def _rewritten(
    value: Any, mask: Callable[[str], str], name: Callable[[str], str], is_models: bool = False
) -> Any:
    """A key or a name is masked only for what it shows itself, unless a model chose it."""

    def entry(key: str, item: Any) -> tuple[str, Any]:
        if is_models:
            return mask(key), _rewritten(item, mask, name, True)
        if key in _NAMES and isinstance(item, str):  # which a password can happen to equal
            return key, masked_name(item)
        if key == "name" and isinstance(item, str):
            return key, name(item)
        if _lists_blobs(key, item):
            return key, {name(path): blob for path, blob in item.items()}
        return masked_name(key), _rewritten(item, mask, name, key in _CHOSEN_BY_A_MODEL)

    if isinstance(value, str):
        return mask(value)
    if isinstance(value, list | tuple):
        return [_rewritten(item, mask, name, is_models) for item in value]
    return dict(map(entry, value, value.values())) if isinstance(value, dict) else value
