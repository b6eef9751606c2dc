"""The keys as help lists them, and the check of `[keys]` in the settings."""

import pkgutil
from collections.abc import Mapping
from importlib import import_module

from textual.binding import Binding

from .bindings import declared_bindings, declared_by, keys_of
from .dashboard.screen import PANES, Dashboard
from .panes.pane import AnyPane, Pane
from .widgets.row_list import RowList

Section = tuple[str, list[tuple[str, str, str]]]


def key_sections(keymap: Mapping[str, str], active: AnyPane) -> list[Section]:
    """Titled lists of (keys, what they do, id), starting with the pane in hand."""
    from .forms.fields import TextEntry
    from .forms.form import Form

    first, *others = sorted(PANES, key=lambda pane: pane is not type(active))
    groups = {
        first.heading: declared_by(first),
        "Anywhere": declared_by(Dashboard),
        "Any pane": declared_by(Pane) + declared_by(RowList),
        **{pane.heading: declared_by(pane) for pane in others},
        "Forms": declared_by(Form) + declared_by(TextEntry),
    }
    return [
        (title, [(" ".join(keys_of(each, keymap)), each.tooltip or each.description, each.id or "") for each in group])
        for title, group in groups.items()
    ]


def all_bindings() -> dict[str, Binding]:
    """Every binding by its id. This imports every screen."""
    package = import_module(__package__ or "")
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        import_module(module.name)
    return {binding.id: binding for binding in declared_bindings() if binding.id}


def keymap_problems(keymap: Mapping[str, str]) -> list[str]:
    """Unknown ids, and keys that now hide another binding of the dashboard."""
    from difflib import get_close_matches

    known = {binding.id for binding in declared_bindings()}
    problems: list[str] = []
    if keymap.keys() - known:
        for id in sorted(keymap.keys() - (every := all_bindings()).keys()):
            near = get_close_matches(id, every, 1)
            problems.append(
                f"There is no key id “{id}”. " + (f"Did you mean {near[0]}?" if near else "Help lists them.")
            )
    for pane in PANES:
        holders: dict[str, str | None] = {}
        for binding in (each for node in (pane, Pane, RowList, Dashboard) for each in declared_by(node)):
            for key in keys_of(binding, keymap):
                if holders.setdefault(key, binding.id) != binding.id:
                    problems.append(f"“{key}” is both {holders[key]} and {binding.id}. Move one of them.")
    return list(dict.fromkeys(problems))
