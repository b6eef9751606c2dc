"""Checks `[keys]` in the settings for unknown ids and for keys that are bound twice."""

import pkgutil
from collections.abc import Mapping
from difflib import get_close_matches
from importlib import import_module

from textual.binding import Binding

from .bindings import declared_bindings, declared_by, keys_of
from .dashboard.screen import PANES, Dashboard
from .panes.pane import Pane
from .widgets.row_list import RowList


def all_bindings() -> dict[str, Binding]:
    """Every binding by its id. This imports every screen."""
    package = import_module(__package__ or "")
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        import_module(module.name)
    return {binding.id: binding for binding in declared_bindings() if binding.id}


def find_keymap_problems(keymap: Mapping[str, str]) -> list[str]:
    """Unknown ids, and keys that now hide another binding of the dashboard."""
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
