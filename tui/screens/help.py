"""Help: the keys as they are bound now, and the commands."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from ...core.commands.manual import index_page
from ...core.companion import Companion
from ...core.views.page import Paragraph
from ..bindings import bind, declared_by
from ..key_help import KeySection, describe_bindings
from ..palette.input import PaletteInput
from ..palette.screen import Palette
from ..text import FAINT, KEY, PRIMARY, cell, line, safe
from ..widgets.page_layout import block_lines
from ..widgets.page_line import BLANK, RULE, PageLine
from ..widgets.page_view import PageView
from ..widgets.tab_bar import TabBar
from ..widgets.wrapping import wrap
from .overlay import Overlay

_COLUMN = 35
_WIDE_COLUMN = 54
_GUTTER = 3
_KEYS = 9
_WIDE_KEYS = 13
_REBINDING = 'To move a key, give its id in config.toml:  [keys]  "app.help" = "f1"'


class HelpScreen(Overlay):
    """`sections` in as many columns as fit, and the list of commands behind Tab."""

    AUTO_FOCUS = "PageView"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("help.turn", "tab,shift+tab,],[", "cycle_view", "commands", help="between the keys and the commands"),
        bind("help.ids", "i", "ids", "ids", show=True, help="show the ids that [keys] in the settings takes"),
    ]

    def __init__(self, muse: Companion, sections: Sequence[KeySection]) -> None:
        super().__init__(muse)
        keys = describe_bindings([*declared_by(PaletteInput), *declared_by(Palette)], muse.settings)
        self._sections = [*sections, ("The palette", keys)]
        self._tabs, self._view = TabBar("Help"), PageView(max_width=170, classes="frame")
        self._shows_commands = self._shows_ids = False

    def compose(self) -> ComposeResult:
        """The page above its keys."""
        yield self._tabs
        yield self._view
        yield self.keys

    def on_mount(self) -> None:
        """Start on the keys."""
        self._show()

    def action_help(self) -> None:
        """The key that opened it closes it."""
        self.action_back()

    def on_tab_bar_chosen(self, event: TabBar.Chosen) -> None:
        """A page's name was clicked."""
        self._shows_commands = bool(event.index)
        self._show()

    def action_cycle_view(self) -> None:
        """Show the other page."""
        self._shows_commands = not self._shows_commands
        self._show()

    def action_ids(self) -> None:
        """Show or hide the bindings' ids."""
        self._shows_commands, self._shows_ids = False, not self._shows_ids
        self._show()

    def _show(self) -> None:
        self._tabs.show([("keys", None), ("commands", None)], int(self._shows_commands))
        self.keys.set_leading({"help.turn": "keys" if self._shows_commands else "commands", "list.down": "down"})
        self._view.show(partial(block_lines, index_page(self.muse).blocks) if self._shows_commands else self._key_lines)

    def _key_lines(self, width: int) -> Iterator[PageLine]:
        least = _WIDE_COLUMN if self._shows_ids or width > 2 * _WIDE_COLUMN else _COLUMN
        count = max(1, (width + _GUTTER) // (least + _GUTTER))
        cells = (width + _GUTTER) // count - _GUTTER
        columns: list[list[Content]] = [[] for _ in range(count)]
        for section in self._sections:
            column = min(columns, key=len)
            column += [*[Content()] * bool(column), *self._draw_section(section, cells)]
        for parts in zip_longest(*columns, fillvalue=Content()):
            yield PageLine(Content(" " * _GUTTER).join(part.truncate(cells, pad=True) for part in parts))
        if self._shows_ids:
            yield BLANK
            yield from block_lines([Paragraph(_REBINDING, "dim")], width)

    def _draw_section(self, section: KeySection, width: int) -> Iterator[Content]:
        title, bindings = section
        cells = _KEYS if width < _WIDE_COLUMN - _KEYS else _WIDE_KEYS
        yield (line(title, f"bold {PRIMARY}") + " " + safe("─" * width, RULE)).truncate(width)
        for keys, description, id in bindings:
            text = Content.assemble(safe(description), safe(f"  {id}" * self._shows_ids, FAINT))
            beside = zip_longest(wrap(safe(keys), cells), wrap(text, width - cells - 2), fillvalue=Content())
            yield from (cell(left.plain, cells, KEY, right=True).pad_right(2) + right for left, right in beside)
