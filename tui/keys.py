"""Key bindings: each has an id that `[keys]` in the settings can move."""

from collections.abc import Iterable

from textual.binding import ActiveBinding, Binding
from textual.keys import format_key

_NAMES = {"enter": "enter", "escape": "esc", "space": "space", "pageup": "pgup", "pagedown": "pgdn"}


def bind(id: str, keys: str, action: str, label: str, *, show: bool = False, help: str = "") -> Binding:
    """A binding. `id` is `area.verb`; `label` is the footer's word for it and `help` the longer line in help."""
    return Binding(keys, action, label, show=show, tooltip=help, id=id)


def key_name(key: str) -> str:
    """A key as the footer and help spell it: `?`, `ctrl+f`, `enter`."""
    *modifiers, last = key.split("+")
    return "+".join([*modifiers, _NAMES.get(last) or format_key(last)])


def by_id(active: Iterable[ActiveBinding]) -> dict[str, list[ActiveBinding]]:
    """The live bindings that have ids, each with all of its keys, nearest the focus first."""
    grouped: dict[str, list[ActiveBinding]] = {}
    for entry in active:
        if entry.binding.id:
            grouped.setdefault(entry.binding.id, []).append(entry)
    return grouped
