"""Knowing what was taken already, though files grow, are renamed, and are copied by a sync tool's conflicts."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import NamedTuple

from ..exchange.inbox_records import InboxFile
from ..store import Store
from .folder import ListedFile
from .lines import InboxLine, extends_any, to_checksum

_FORMER_LINES = 5_000
_SAME_NOTE = timedelta(hours=1)
"""Two files that start with the same line, written further apart than this, are two notes."""
_CONFLICT_MARK = re.compile(
    r"\.sync-conflict-[\w-]+|[ _-]*[(（][^()（）]*(?:conflict|冲突|衝突)[^()（）]*[)）]"
    r"|[ _-]+(?:NSConflict|冲突|衝突)[^.]*|[ _-]+(?:copy|副本)(?: \d+)?(?=\.\w+$)",
    re.IGNORECASE,
)


class NewLine(NamedTuple):
    """A line that is to be taken."""

    line: InboxLine
    doubt: str = ""
    """Why it may have been taken already."""


class TakenFiles:
    """The record of what the inbox has taken. It is in the store, so that it changes together with what is kept."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._files = store.table(InboxFile)

    def find(self, file: ListedFile) -> InboxFile | None:
        """What was last taken from a file of this name."""
        return self._find_by_name(file.path.name)

    def is_current(self, file: ListedFile) -> bool:
        """Whether `file` has the size and time that it had when taken."""
        known = self.find(file)
        return bool(known and (known.size, known.modified) == (file.size, file.modified))

    def has_digest(self, digest: str) -> bool:
        """Whether a file with this content was taken, under any name."""
        return bool(self._files.lookup(_digests, digest))

    def find_origin(self, file: ListedFile, lines: Sequence[InboxLine] = ()) -> str:
        """The key that `file` shares with its copies."""
        if known := self.find(file) or self._find_by_name(_CONFLICT_MARK.sub("", file.path.name)):
            return known.origin
        keys = tuple(line.key for line in lines[:2])
        for other in self._files.lookup(_first_lines, keys[0]) if keys else ():
            if (len(keys) == 2 and other.lines[:2] == keys) or abs(other.modified - file.modified) < _SAME_NOTE:
                return other.origin
        return _to_key(_CONFLICT_MARK.sub("", file.path.name))

    def list_new(self, file: ListedFile, lines: Sequence[InboxLine]) -> Iterator[NewLine]:
        """The lines that neither `file` nor a copy of it held before. Ticked ones are done, and left out."""
        known, copies = self.find(file), self._files.lookup(_origins, self.find_origin(file, lines))
        held, former = (set(known.lines), set(known.former)) if known else (set[str](), set[str]())
        taken = {key for copy in copies for key in (*copy.lines, *copy.former)}
        removed = held - {line.key for line in lines}
        for line in lines:
            if line.is_ticked or line.key in held:
                continue
            if line.key in former:
                yield NewLine(line, "This line was taken before, left the file, and is back.")
            elif line.key not in taken:
                yield NewLine(line, "Its start was taken before, as a line." if extends_any(line, removed) else "")

    def mark_taken(self, file: ListedFile, digest: str, lines: Sequence[InboxLine] | None = None) -> None:
        """Note that nothing is left to take from `file`, with its `lines` if they were read. No undo takes it back."""
        keys = tuple(line.key for line in lines or ())
        with self._store.unrecorded():
            if known := self.find(file):
                keys = known.lines if lines is None else keys
                present = set(keys)
                former = tuple(key for key in (*known.former, *known.lines) if key not in present)[-_FORMER_LINES:]
                self._files.update(
                    known, digest=digest, size=file.size, modified=file.modified, lines=keys, former=former
                )
            else:
                key, origin = _to_key(file.path.name), self.find_origin(file, lines or ())
                self._files.add(
                    InboxFile(key=key, origin=origin, digest=digest, size=file.size, modified=file.modified, lines=keys)
                )

    def _find_by_name(self, name: str) -> InboxFile | None:
        return next(iter(self._files.lookup(_keys, _to_key(name))), None)


def _to_key(name: str) -> str:
    return to_checksum(unicodedata.normalize("NFC", name))  # macOS may spell the same name decomposed


def _keys(file: InboxFile) -> tuple[str]:
    return (file.key,)


def _origins(file: InboxFile) -> tuple[str]:
    return (file.origin,)


def _digests(file: InboxFile) -> tuple[str]:
    return (file.digest,)


def _first_lines(file: InboxFile) -> tuple[str, ...]:
    return file.lines[:1]
