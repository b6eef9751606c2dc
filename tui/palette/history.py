"""The lines typed before. They live in the cache, so that a purge takes them with it."""

from contextlib import suppress
from pathlib import Path

import msgspec

from ...core.commands.secrets import is_secret
from ...core.errors import StoreError
from ...core.store.files import read_json, replace_file
from ...core.text.strings import fold

_MOST_LINES = 200
_MOST_CHARS = 400_000


class PaletteHistory:
    """The last lines, newest first, and a place among them."""

    def __init__(self, cache: Path) -> None:
        self._path = cache / "palette.json"
        self.lines = self._read()
        self._matches: list[str] = []
        self._position = 0

    @property
    def browsing(self) -> bool:
        """Whether the line on show is an earlier one."""
        return self._position > 0

    def add(self, line: str) -> None:
        """Remember `line`. A history that cannot be written never stops a command."""
        line = line.strip()
        if not line.strip("/") or is_secret(line):
            return
        # Read again: a purge since the palette opened has removed the file, and its lines must not come back.
        self.lines = list(dict.fromkeys([line, *self._read()]))[:_MOST_LINES]
        while len(self.lines) > 1 and sum(map(len, self.lines)) > _MOST_CHARS:
            self.lines.pop()
        with suppress(StoreError, UnicodeError):
            replace_file(self._path, msgspec.json.encode(self.lines))

    def step(self, back: int, typed: str) -> str:
        """An older or a newer line among those that hold what was typed. The newest of all is what was typed."""
        if not self.browsing:
            wanted = fold(typed).lstrip("/")
            self._matches = [typed, *(line for line in self.lines if wanted in fold(line) and line != typed.strip())]
        self._position = max(0, min(self._position + back, len(self._matches) - 1))
        return self._matches[self._position]

    def stop(self) -> None:
        """Stop browsing: the line on show now counts as typed."""
        self._position = 0

    def _read(self) -> list[str]:
        return read_json(self._path, list[str]) or []
