"""The key bindings as the help screen lists them."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.binding import Binding

from ..core.settings import Settings
from .bindings import declared_by, group_by_id, key_name, keys_of
from .dashboard.screen import PANES, Dashboard
from .forms.fields import TextEntry
from .forms.form import Form
from .panes.pane import AnyPane, Pane
from .screens.overlay import Overlay
from .widgets.row_list import RowList

_SECTIONS_BY_ID_PREFIX = {"list": "Moving", "page": "Moving", "screen": "Moving", "app": "Anywhere"}
_WELCOME_KEYS = ("app.demo", "app.nodecode")


class KeyHelp(NamedTuple):
    """One binding's line in help."""

    keys: str
    description: str
    id: str


KeySection = tuple[str, list[KeyHelp]]
"""A title and the bindings under it."""


def describe_bindings(bindings: Iterable[Binding], settings: Settings) -> list[KeyHelp]:
    """A line for each binding, with its keys as `[keys]` sets them. The model's are left out until there is one."""
    shown = (each for each in bindings if settings.model.url or not str(each.id).startswith("model."))
    return [_describe(binding, keys_of(binding, settings.keys)) for binding in shown]


def list_dashboard_keys(settings: Settings, active: AnyPane, *, welcome: bool = False) -> list[KeySection]:
    """The keys of the dashboard and the forms, starting with those of the active pane."""
    first, *others = sorted(PANES, key=lambda pane: pane is not type(active))
    groups = {
        first.heading: declared_by(first),
        "Anywhere": [each for each in declared_by(Dashboard) if welcome or each.id not in _WELCOME_KEYS],
        "Any pane": declared_by(Pane) + declared_by(RowList),
        **{pane.heading: declared_by(pane) for pane in others},
        "Forms": declared_by(Form) + declared_by(TextEntry),
    }
    return [(title, describe_bindings(group, settings)) for title, group in groups.items()]


def list_overlay_keys(screen: Overlay) -> list[KeySection]:
    """The keys that work now on a screen over the dashboard, starting with its own."""
    sections: dict[str, list[KeyHelp]] = {screen.heading: [], "Moving": [], "Anywhere": []}
    for id, entries in group_by_id(screen.active_bindings.values()).items():
        title = _SECTIONS_BY_ID_PREFIX.get(id.partition(".")[0], screen.heading)
        sections[title].append(_describe(entries[0].binding, (key_name(entry.binding.key) for entry in entries)))
    return [(title, lines) for title, lines in sections.items() if lines]


def _describe(binding: Binding, keys: Iterable[str]) -> KeyHelp:
    return KeyHelp(" ".join(keys), binding.tooltip or binding.description, binding.id or "")
