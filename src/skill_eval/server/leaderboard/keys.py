"""The keys that publish to a leaderboard. Only their digests are stored."""

import hashlib
import re
import secrets
import sqlite3
from typing import NamedTuple

from skill_eval.base.errors import SkillEvalError
from skill_eval.server.leaderboard.database import Database
from skill_eval.server.refusals import RefusedError
from skill_eval.store.files import timestamp

# ASCII alone, so that one submitter cannot pass for another by a look-alike letter.
_SUBMITTER = re.compile(r"(?=.{1,64}$)[A-Za-z0-9](?: ?[A-Za-z0-9._@+-])*")


class Key(NamedTuple):
    id: str
    submitter: str
    created_at: str
    revoked_at: str | None


_SELECT = f"SELECT {', '.join(Key._fields)} FROM keys"


def _digest(secret: str) -> str:
    """A key has 192 random bits, so it needs no salt and no slow hash."""
    return hashlib.sha256(secret.encode("utf-8", "replace")).hexdigest()


def create_key(database: Database, submitter: str) -> tuple[Key, str]:
    """The key's record, and the key itself, which cannot be had again."""
    if not _SUBMITTER.fullmatch(submitter):
        raise SkillEvalError(
            "A submitter's name has 1 to 64 ASCII letters, digits, single spaces or any of "
            "`._@+-`, and starts with a letter or a digit."
        )
    key_id = secrets.token_hex(4)
    secret = f"sev_{key_id}_{secrets.token_hex(24)}"
    with database.writing() as connection:
        earlier = connection.execute(f"{_SELECT} WHERE submitter = ?", (submitter,)).fetchone()
        key = Key(key_id, earlier["submitter"] if earlier else submitter, timestamp(), None)
        connection.execute(
            "INSERT INTO keys (id, digest, submitter, created_at) VALUES (?, ?, ?, ?)",
            (key.id, _digest(secret), key.submitter, key.created_at),
        )
    return key, secret


def list_keys(database: Database) -> list[Key]:
    with database.reading() as connection:
        return [Key(*row) for row in connection.execute(f"{_SELECT} ORDER BY rowid")]


def revoke_keys(database: Database, which: str) -> list[Key]:
    """By a key's id or the key itself, or else every key of the submitter with that name."""
    which = which.encode("utf-8", "replace").decode()
    searches = (("id = ?", which), ("digest = ?", _digest(which)), ("submitter = ?", which))
    with database.writing() as connection:
        for condition, value in searches:
            revoke = f"UPDATE keys SET revoked_at = coalesce(revoked_at, ?) WHERE {condition}"
            if connection.execute(revoke, (timestamp(), value)).rowcount:
                rows = connection.execute(f"{_SELECT} WHERE {condition}", (value,))
                return [Key(*row) for row in rows]
    raise SkillEvalError("No key has that id or submitter. See `skill-eval keys list`.")


def submitter_of(connection: sqlite3.Connection, secret: str) -> str:
    if not secret:
        raise RefusedError(401, "This needs a key, sent as `Authorization: Bearer KEY`.")
    row = connection.execute(f"{_SELECT} WHERE digest = ?", (_digest(secret),)).fetchone()
    if row is None or row["revoked_at"]:
        cause = "has been revoked" if row else "is not known here"
        raise RefusedError(401, f"This key {cause}. Ask the leaderboard's owner for one.")
    return Key(*row).submitter
