"""Which keys the dashboard's footer names. It stays short, since help lists them all."""

from collections.abc import Mapping
from itertools import islice

_PINNED = ("app.capture", "app.palette", "app.today", "app.agenda", "app.help")
_PINNED_WHILE_OPEN = ("app.capture", "app.palette", "app.help")
_WIDE = 150
_PANE_KEYS = 4
_WIDE_PANE_KEYS = 6


def choose_leading_keys(pane_keys: Mapping[str, str], timely: Mapping[str, str], width: int) -> dict[str, str]:
    """The pane's first keys, then the `timely` ones; searching and quitting join them where that leaves room."""
    wide = width >= _WIDE
    keys = dict(islice(pane_keys.items(), _WIDE_PANE_KEYS if wide else _PANE_KEYS)) | dict(timely)
    if wide:
        keys["app.search"] = "search"
    if wide or len(keys) < _PANE_KEYS:
        keys["app.quit"] = "quit"
    return keys


def choose_pinned_keys(*, opened: bool) -> tuple[str, ...]:
    """The keys at the right edge. An open record leaves more of the line to its own."""
    return _PINNED_WHILE_OPEN if opened else _PINNED
