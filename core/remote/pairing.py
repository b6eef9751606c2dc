"""The one-time code by which a chat becomes the owner's. Only its hash is stored."""

import hashlib
import secrets
from datetime import datetime, timedelta

import msgspec

from ..companion import Companion
from ..store.files import read_json, replace_file
from ..text.strings import fold_case

_ALPHABET, _LENGTH = "23456789ABCDEFGHJKMNPQRSTUVWXYZ", 10
_LASTS = timedelta(hours=1)


class _Code(msgspec.Struct, frozen=True):
    digest: str
    expires: datetime


class PairingCode:
    """The code that waits for one messenger."""

    def __init__(self, muse: Companion, messenger: str) -> None:
        self._clock = muse.clock
        self._path = muse.home / messenger / "pairing.json"

    def start(self) -> str:
        """Make a new code, in place of any earlier one."""
        code = "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))
        replace_file(self._path, msgspec.json.encode(_Code(_hash(code), self._clock.utc() + _LASTS)))
        return code

    @property
    def expires(self) -> datetime | None:
        """When the code runs out; None if none waits."""
        code = self._read()
        return code and code.expires

    def matches(self, text: str) -> bool:
        """Whether `text` is the code that waits, in any case or width."""
        code = self._read()
        return code is not None and secrets.compare_digest(code.digest, _hash(text))

    def end(self) -> None:
        """Make the code worthless."""
        self._path.unlink(missing_ok=True)

    def _read(self) -> _Code | None:
        code = read_json(self._path, _Code)
        return code if code and self._clock.utc() < code.expires else None


def _hash(code: str) -> str:
    return hashlib.sha256("".join(filter(str.isalnum, fold_case(code))).encode()).hexdigest()
