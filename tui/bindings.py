"""Key bindings: each has an id that `[keys]` in the settings can move."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from textual.binding import ActiveBinding, Binding
from textual.dom import DOMNode
from textual.keys import format_key

_NAMES = {"enter": "enter", "escape": "esc", "space": "space", "pageup": "pgup", "pagedown": "pgdn"}


def bind(id: str, keys: str, action: str, label: str, *, show: bool = False, help: str = "") -> Binding:
    """A binding. `id` is `area.verb`; `label` is the footer's word for it and `help` the longer line in help."""
    return Binding(keys, action, label, show=show, tooltip=help, id=id)


def key_name(key: str) -> str:
    """A key as the footer and help spell it: `?`, `ctrl+f`, `enter`."""
    *modifiers, last = key.split("+")
    return "+".join([*modifiers, _NAMES.get(last) or format_key(last)])


def group_by_id(active: Iterable[ActiveBinding]) -> dict[str, list[ActiveBinding]]:
    """The live bindings that have ids, each with all of its keys, nearest the focus first."""
    grouped: dict[str, list[ActiveBinding]] = {}
    for entry in active:
        if entry.binding.id:
            grouped.setdefault(entry.binding.id, []).append(entry)
    return grouped


def declared_by(node: type[DOMNode]) -> list[Binding]:
    """The bindings with ids that a class declares itself."""
    return [each for each in vars(node).get("BINDINGS", ()) if isinstance(each, Binding) and each.id]


def declared_bindings(node: type[DOMNode] = DOMNode) -> Iterator[Binding]:
    """Every binding with an id, in the classes imported so far."""
    yield from declared_by(node)
    for child in node.__subclasses__():
        yield from declared_bindings(child)


def keys_of(binding: Binding, keymap: Mapping[str, str]) -> list[str]:
    """The names of a binding's keys, as `[keys]` leaves them."""
    keys = (key.strip() for key in (keymap.get(binding.id or "") or binding.key).split(","))
    return [key if len(key) == 1 else key_name(key) for key in keys if key]


def first_key(id: str, keymap: Mapping[str, str]) -> str:
    """The name of the key to mention for a binding."""
    return next(iter(keys_of(_find_binding(id), keymap)), "")


@cache
def _find_binding(id: str) -> Binding:
    return next(each for each in declared_bindings() if each.id == id)
