"""Doing each request from outside exactly once: its receipt is committed together with the change that it makes."""

from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from .files import read_json, replace_file
from .store import Store

_KEPT = 1_000


class Receipts:
    """The last requests that took effect on this machine, in one file. Only one program at a time may use it."""

    def __init__(self, store: Store, path: Path) -> None:
        self._store = store
        self._path = path

    def find(self, key: str) -> int | None:
        """The change in history that the request made, or 0 once it is closed. None if it has not taken effect."""
        return self._read().get(key)

    @contextmanager
    def recording(self, *keys: str) -> Generator[None]:
        """Commit a receipt for each of `keys` with every change to history that this thread makes inside."""
        session = self._store.session
        before = session.receipt
        session.receipt = lambda change: (self._path, self._encode(dict.fromkeys(keys, change)))
        try:
            yield
        finally:
            session.receipt = before

    def close(self, key: str) -> None:
        """Note that nothing is left to do for a request, whether or not it changed anything."""
        with self._store.session.lock():  # which finishes a commit that was cut short, and its receipt with it
            replace_file(self._path, self._encode({key: 0}))

    def _read(self) -> dict[str, int]:
        with self._store.session.lock():
            return read_json(self._path, dict[str, int], strict=True) or {}

    def _encode(self, changes: dict[str, int]) -> bytes:
        return msgspec.json.encode(dict(list((self._read() | changes).items())[-_KEPT:]))
