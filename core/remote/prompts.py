"""What the buttons under a reply do. A button holds only 64 bytes, so its action is kept here."""

from collections.abc import Sequence
from contextlib import suppress
from time import time_ns

import msgspec

from ..store import Store
from ..store.files import list_names, new_token, read_json, replace_file
from .replies import ReplyButton, StalePressError

_KEPT = 300


class Upload(msgspec.Struct, frozen=True):
    """Something to import: a file that the messenger holds under `file_id`, or else pasted `text`."""

    name: str
    file_id: str = ""
    text: str = ""
    flags: str = ""
    """Flags of `import`, as typed or answered."""


class ButtonAction(msgspec.Struct, frozen=True, omit_defaults=True):
    """One button. It takes back the change `undo`, if it has one, and then runs its line or imports its file."""

    label: str
    line: str = ""
    upload: Upload | None = None
    undo: int | None = None


class Prompts:
    """The actions of the last replies. They hold words, so they lie in the cache, which a purge empties."""

    def __init__(self, store: Store) -> None:
        self._folder = store.cache / "buttons"

    def add(self, actions: Sequence[ButtonAction]) -> list[ReplyButton]:
        """Keep the actions of one reply, and return its buttons."""
        if not actions:
            return []
        for name in list_names(self._folder)[: 1 - _KEPT]:
            (self._folder / name).unlink(missing_ok=True)
        name = f"{time_ns()}{new_token()}"
        replace_file(self._folder / name, msgspec.json.encode(actions))
        return [ReplyButton(action.label, f"pick:{name}:{index}") for index, action in enumerate(actions)]

    def read(self, name: str, index: str) -> ButtonAction:
        """The action of one button."""
        with suppress(ValueError, IndexError):
            if name.isalnum() and (actions := read_json(self._folder / name, list[ButtonAction])):
                return actions[int(index)]
        raise StalePressError("That button is too old, and nothing was changed. Send the words again, or use /undo.")
