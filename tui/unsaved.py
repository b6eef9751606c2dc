"""A copy on disk of the text in open forms and the palette, so that the next start can offer it again.

The copy lives in the cache, which a purge removes. Each dashboard writes a numbered file and holds the lock of that
number, so a file whose lock is free was left by a dashboard that has ended.
"""

import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

import msgspec

from ..core.companion import Companion
from ..core.errors import MuseError
from ..core.store import Record
from ..core.store.files import list_names, make_folder, read_json, replace_file
from ..core.store.lock import BusyError, hold_lock


class FormArgument(msgspec.Struct, frozen=True, omit_defaults=True):
    """One thing that a form is about: a record by its reference, or a plain value."""

    reference: str = ""
    value: str | int | None = None

    def resolve(self, muse: Companion) -> object:
        """The record as it is now, or the value."""
        return muse.get(self.reference) if self.reference else self.value


class UnsavedText(msgspec.Struct, frozen=True, omit_defaults=True):
    """What one screen had not saved. Where `form` is empty or cannot be opened again, the palette offers `text`."""

    text: str
    form: str = ""
    about: tuple[FormArgument, ...] = ()
    values: dict[str, str] = {}
    """The fields that were changed."""
    mind: str = ""


def to_form_arguments(about: Sequence[object]) -> tuple[FormArgument, ...] | None:
    """What a form is about, as it can be stored; None if it cannot be."""
    arguments: list[FormArgument] = []
    for each in about:
        if isinstance(each, Record):
            arguments.append(FormArgument(each.reference))
        elif each is None or isinstance(each, str | int):
            arguments.append(FormArgument(value=each))
        else:
            return None
    return tuple(arguments)


class UnsavedFile:
    """This dashboard's copy. A disk that refuses it never stops the typing."""

    def __init__(self, muse: Companion) -> None:
        self._muse = muse
        self._path: Path | None = None
        self._held = ExitStack()
        self._written: Sequence[UnsavedText] = ()
        self._purged = self._closed = False
        self._writing = threading.Lock()

    def take_over(self) -> Sequence[UnsavedText]:
        """What one ended dashboard left. Its file becomes this one's, so a second crash loses nothing either."""
        with suppress(MuseError, OSError):
            for name in list_names(self._muse.store.cache):
                number = name.removeprefix("unsaved-").removesuffix(".json")
                if name == f"unsaved-{number}.json" and (path := self._lock(number)):
                    if (texts := read_json(path, list[UnsavedText])) is not None:
                        self._written, self._path = texts, path
                        return texts
                    self._held.close()
        return ()

    def update(self, texts: Sequence[UnsavedText]) -> None:
        """Write `texts` if they have changed. Unchanged ones stay away after a purge."""
        with self._writing:
            if not self._closed and texts != self._written:
                self._write(texts)

    def close(self, texts: Sequence[UnsavedText]) -> bool:
        """Write the last copy, and say whether the next start will find any text. Any thread may call it."""
        with self._writing:
            if not self._closed:
                self._closed = True
                self._write(texts)
                self._held.close()
            return bool(self._written)

    def _write(self, texts: Sequence[UnsavedText]) -> None:
        with suppress(MuseError, OSError):
            gone = bool(self._written and self._path and not self._path.exists())
            self._purged = bool(texts) and (self._purged or gone)
            if kept := [each for each in texts if not (self._purged and self._lost_its_record(each))]:
                self._path = self._path or self._claim_new_path()
                # Waiting for the disk between keys would be felt.
                replace_file(self._path, msgspec.json.encode(kept), durable=self._closed)
            elif self._path:
                self._path.unlink(missing_ok=True)
            self._written = texts

    def _lost_its_record(self, unsaved: UnsavedText) -> bool:
        try:
            with self._muse.acting_as(self._muse.store.session.actor, mind=unsaved.mind):
                for argument in unsaved.about:
                    argument.resolve(self._muse)
        except MuseError:
            return True
        return False

    def _claim_new_path(self) -> Path:
        make_folder(self._muse.home)
        numbers = count(1)
        while not (path := self._lock(str(next(numbers)))) or path.exists():
            self._held.close()
        return path

    def _lock(self, number: str) -> Path | None:
        """The file with this number, unless a running dashboard has it."""
        try:
            self._held.enter_context(hold_lock(self._muse.home / f".dashboard-{number}.lock", 0))
        except BusyError:
            return None
        return self._muse.store.cache / f"unsaved-{number}.json"
