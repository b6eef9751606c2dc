"""The main screen. It keeps which pane is active and which layout is used; the panes do the rest."""

from collections.abc import Collection, Iterator
from functools import partial
from itertools import islice
from typing import Any, ClassVar

from rich.cells import cell_len
from textual import events
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.screen import Screen

from ...core.companion import Companion
from ...core.errors import MuseError
from ...core.feed.records import Article
from ...core.overview.mind_pulse import has_mind_records
from ...core.overview.today import Today, gather_today
from ...core.people.records import Note, Person
from ...core.store import Record
from ..bindings import bind, first_key
from ..intents import OpenPalette, OpenScreen, Pasted, Run
from ..panes.drafts import DraftsPane
from ..panes.feed import FeedPane
from ..panes.goals import GoalsPane
from ..panes.pane import WIDE_ROW, AnyPane, Pane
from ..panes.people import PeoplePane
from ..panes.reminders import RemindersPane
from ..text import ERROR, KEY, MUTED, safe
from ..widgets.key_bar import KeyBar
from ..widgets.page_layout import page_lines
from ..widgets.wrapping import wrap
from .board import Board
from .detail import Detail
from .footer import choose_leading_keys, choose_pinned_keys
from .layout import DETAIL, TODAY, LayoutMode, LayoutState
from .today import TodayLine, draw_today
from .welcome import nodecode_folder, welcome_lines

PANES: tuple[type[AnyPane], ...] = (GoalsPane, FeedPane, RemindersPane, PeoplePane, DraftsPane)

_ARTICLE_LINES = 16
_TALL_WELCOME = 24


class Dashboard(Screen[None]):
    """The Today line, five panes, the detail and the keys."""

    app: App[Any]  # pyright: ignore[reportIncompatibleVariableOverride, reportIncompatibleMethodOverride]
    AUTO_FOCUS = "#goals"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("app.capture", "ctrl+p", "app.palette('')", "capture", show=True, help="keep plain words"),
        bind("app.palette", "/", "app.palette('/')", "command", show=True, help="type a command"),
        bind("app.search", "ctrl+f", "app.open('search')", "search", help="search everything"),
        bind("model.ask", "!", "ask_model", "ask", show=True, help="ask your model about your records"),
        bind("app.undo", "u", "run('muse undo')", "undo"),
        bind("app.redo", "ctrl+r", "run('muse redo')", "redo"),
        bind("app.today", ".", "run('muse today')", "today", show=True, help="all that needs you today"),
        bind("app.agenda", "W", "run('muse agenda')", "agenda", show=True, help="the week ahead"),
        bind("app.review", "r", "app.open('review')", "review", help="review the proposals"),
        bind("app.mind", "m", "app.open('mind')", "mind", help="see the mind"),
        bind("app.report", "P", "run('wechat report')", "report", help="report on the last weeks"),
        bind("app.import", "i", "app.form('import_form')", "import", help="import a file or a chat"),
        *(bind(f"app.{p.pane_id}", str(n + 1), f"pane({n})", p.heading) for n, p in enumerate(PANES)),
        bind("app.next_pane", "tab,l,right", "step(1)", "next pane"),
        bind("app.previous_pane", "shift+tab,h,left", "step(-1)", "previous pane"),
        bind("app.back", "escape", "back", "back", help="back out, a step at a time"),
        bind("app.filter", "f", "filter", "filter", help="filter the pane"),
        bind("app.zoom", "z", "zoom", "zoom", help="zoom the pane"),
        bind("app.detail_down", "J", "scroll_detail(3)", "detail down", help="scroll the detail down"),
        bind("app.detail_up", "K", "scroll_detail(-3)", "detail up", help="scroll the detail up"),
        bind("app.theme", "T", "app.choose_theme", "theme", help="choose a theme"),
        bind("app.demo", "D", "app.demo", "demo", help="try the demo"),
        bind("app.nodecode", "N", "nodecode", "Nodecode", help="import Nodecode's files"),
        bind("app.country", "Y", "app.form('set_country')", "country", help="set your country"),
        bind("app.help", "?", "app.open('help')", "help", show=True),
        bind("app.quit", "q", "app.quit", "quit"),
    ]

    def __init__(self, muse: Companion) -> None:
        super().__init__()
        self._muse = muse
        self.panes = [pane(muse, number, self._cursor_moved) for number, pane in enumerate(PANES, 1)]
        self.active = self.panes[0]
        self.today = TodayLine(muse, self._show_today)
        self.shows_welcome = False
        self._detail, self._today_panel = Detail(DETAIL), Detail(TODAY)
        self._keys = KeyBar()
        self._offers_mind = self._offers_undo = False
        self._board = Board(self._layout_state, *self.panes, self._detail, self._today_panel)
        self._zoomed = self._opened = False

    def compose(self) -> ComposeResult:
        """Everything is filled before it is first drawn."""
        self.reload()
        yield from (self.today, self._board, self._keys)

    def reload(self, areas: Collection[str] | None = None) -> None:
        """Read again what shows these areas of the store, or everything."""
        with self._muse.store.reading():
            for pane in self.panes:
                if areas is None or any(area in areas for area in pane.areas):
                    pane.reload()
            self.today.reload()
            self._offers_mind = has_mind_records(self._muse)
            self.shows_welcome = all(pane.has_no_records for pane in self.panes)
        self._sync_to_active()

    def go_to(self, record: Record, *, activate: bool) -> bool:
        """Put its pane's cursor on a record, or on a note's person, and say whether it is there.

        With `activate`, that pane becomes the active one and changes its view if it has to.
        """
        kind, record_id = (Person, record.person_id) if isinstance(record, Note) else (type(record), record.id)
        pane = next((pane for pane in self.panes if kind in pane.kinds), None)
        if pane is None or not (pane.reveal if activate else pane.go_to)(record_id):
            return False
        if activate:
            self.activate(pane)
        return True

    def activate(self, pane: AnyPane) -> None:
        """Make `pane` the one that keys act on."""
        self.active, self._opened = pane, False
        self._sync_to_active()
        self.set_focus(pane, scroll_visible=False)

    def offer_undo(self) -> None:
        """Name the undo key from now on: the user has changed something."""
        self._offers_undo = True
        self._update_footer()

    def on_resize(self) -> None:
        """A wider footer names more keys."""
        self._update_footer()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        """A click focused another pane."""
        for pane in self.panes:
            if pane is self.focused and pane is not self.active:
                self.activate(pane)

    def on_pane_rows_changed(self) -> None:
        """Update the layout and the keys for another view or selection."""
        self._sync_to_active()

    def on_row_list_chosen(self) -> None:
        """Enter opens the record, and closes it."""
        self._opened = not self._opened
        self._sync_to_active()

    def on_pane_scrolled(self, event: Pane.Scrolled) -> None:
        """Cursor keys scroll the open record."""
        self._detail.scroll_lines(event.lines)

    def on_today_line_picked(self, event: TodayLine.Picked) -> None:
        """A click on the Today line goes to what it names."""
        if pane := next((pane for pane in self.panes if pane.id == event.area), None):
            self.activate(pane)
        elif event.area in ("review", "mind"):
            self.post_message(OpenScreen(event.area))
        elif event.area in ("agenda", "catch-up"):
            self.action_run(f"muse {event.area}")
        else:
            self.action_run("muse doctor" if event.area == "store" else "muse today")

    def on_paste(self, event: events.Paste) -> None:
        """Text that is pasted onto the panes is a line, a file or a chat."""
        self.post_message(Pasted(event.text))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Nodecode's key works only where the welcome offers it, and the model's once there is one."""
        if action == "ask_model":
            return bool(self._muse.settings.model.url)
        return action != "nodecode" or (self.shows_welcome and nodecode_folder() is not None)

    def action_pane(self, index: int) -> None:
        """Go to a pane."""
        self.activate(self.panes[index])

    def action_step(self, by: int) -> None:
        """Go to a neighbouring pane."""
        self.action_pane((self.panes.index(self.active) + by) % len(self.panes))

    def action_back(self) -> None:
        """Undo the innermost of: an open record, a selection, a filter, the zoom. With none, clear the toasts."""
        if self._opened:
            self._opened = False
        elif self.active.marked:
            self.active.clear_marks()
        elif self.active.filter_text:
            self.active.filter_by("")
        elif self._zoomed:
            self._zoomed = False
        else:
            self.app.clear_notifications()
        self._sync_to_active()

    def action_zoom(self) -> None:
        """Give the active pane all the room, or take it back."""
        self._zoomed, self._opened = not self._zoomed, False
        self._sync_to_active()

    async def action_filter(self) -> None:
        """Type words to narrow the active pane."""
        from .filter import FilterLine

        self.activate(self.active)
        await self.mount(line := FilterLine(self.active))
        self.set_focus(line.entry, scroll_visible=False)

    def action_scroll_detail(self, lines: int) -> None:
        """Scroll the detail without leaving the pane."""
        self._detail.scroll_lines(lines)

    def action_run(self, command: str) -> None:
        """Run a command that takes no arguments."""
        self.post_message(Run(command))

    def action_ask_model(self) -> None:
        """Start a question in the palette."""
        self.post_message(OpenPalette("/muse ask "))

    def action_nodecode(self) -> None:
        """Import Nodecode's files."""
        self.post_message(Run("muse import", {"paths": [str(nodecode_folder())]}))

    def _cursor_moved(self) -> None:
        """An open record closes if it has left the pane, so that no key lands on another unseen."""
        was_open, record = self._opened, self.active.current
        self._opened = was_open and record is not None and record.id == self._detail.subject
        self._sync_to_active(rearrange=was_open)

    def _layout_state(self) -> LayoutState:
        mode = LayoutMode.OPENED if self._opened else LayoutMode.ZOOMED if self._zoomed else LayoutMode.ALL
        lines = {
            pane.pane_id: len(pane.unfiltered) * max(pane.lines_per_row, pane.most_lines_per_row) for pane in self.panes
        }
        active, unused = self.active, {pane.pane_id for pane in self.panes if pane.has_no_records}
        people_first = unused >= {"goals", "feed"} and "people" not in unused
        return LayoutState(
            lines, active.pane_id, mode, self.shows_welcome, active.lines_per_row, bool(active.items), people_first
        )

    def _sync_to_active(self, *, rearrange: bool = True) -> None:
        """Bring the detail, the footer and the layout into line with the active pane."""
        active, record = self.active, self.active.current
        if rearrange:
            for pane in self.panes:
                pane.set_state(active=pane is active, opened=self._opened and pane is active)
            self._detail.set_highlighted(self._opened)
            if self._board.is_mounted:
                self._board.rearrange()
        if self.shows_welcome:
            self._detail.show(None, self._draw_welcome)
        elif active.problem:
            self._detail.show(None, lambda width: ("", wrap(safe(active.problem, ERROR), width)))
        elif record is None:
            self._detail.show(None, self._draw_today)
        else:
            self._detail.show(record.id, partial(self._draw_record, record))
        self._update_footer()

    def _update_footer(self) -> None:
        active = self.active
        back = {"app.back": "back"} if self._opened or self._zoomed or active.marked or active.filter_text else {}
        offered = {"undo": self._offers_undo, "review": self.today.mentions("review"), "mind": self._offers_mind}
        timely = {f"app.{word}": word for word, is_offered in offered.items() if is_offered}
        hints = {id: word for id, word in active.hints.items() if not (self._opened and id == "list.open")}
        self._keys.set_leading(back | choose_leading_keys(hints, timely, self.app.size.width))
        self._keys.set_pinned(choose_pinned_keys(opened=self._opened))

    def _show_today(self, today: Today) -> None:
        self._today_panel.show(None, partial(draw_today, self._muse, today))

    def _draw_welcome(self, width: int) -> tuple[str, Iterator[Content]]:
        tall = self._detail.size.height >= _TALL_WELCOME
        return "Welcome to Muse", welcome_lines(
            self._muse.settings.keys, self.panes[0].format_keys("pane.add"), width, tall, bool(self._muse.clock.country)
        )

    def _draw_today(self, width: int) -> tuple[str, Iterator[Content]]:
        return draw_today(self._muse, gather_today(self._muse), width)

    def _draw_record(self, record: Record, width: int) -> tuple[str, Iterator[Content]]:
        try:
            page = self._muse.describe(record)
        except MuseError as error:
            return record.label, wrap(safe(str(error), ERROR), width)
        # A title too long for the border opens the page instead.
        title_fits = cell_len(page.title[:width]) <= width - 4 and "\n" not in page.title
        lines = page_lines(page, width)
        if isinstance(record, Article):
            lines = _truncate_article(
                lines,
                _ARTICLE_LINES * (2 if width >= WIDE_ROW else 1),
                first_key("list.open", self._muse.settings.keys),
            )
        return page.title if title_fits else record.stored_as.noun.capitalize(), lines


def _truncate_article(lines: Iterator[Content], count: int, key: str) -> Iterator[Content]:
    """Enough of an article to decide by. The reader is the place for the rest."""
    yield from islice(lines, count)
    if next(lines, None) is not None:
        yield from (Content(), Content.assemble(("… ", MUTED), safe(key, KEY), (" reads on", MUTED)))
