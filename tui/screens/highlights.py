"""A chat's lines with the likely ones ticked: the user ticks, edits and keeps them in one change."""

from collections.abc import Sequence
from typing import ClassVar

import msgspec
from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Input, Static

from ...core.companion import Companion
from ...core.exchange.highlights.importer import is_kept
from ...core.exchange.highlights.lines import Highlight
from ...core.text.wording import dot_join, short_day
from ...core.views.highlights import highlight_page
from ...core.views.page import Page
from ..bindings import bind
from ..intents import AskToConfirm, Run
from ..text import ACCENT, FAINT, MUTED, SECONDARY, cell, line, name_column, safe, spread
from ..widgets.line_input import LineEntry, flatten
from ..widgets.row_list import RowList
from ..widgets.tab_bar import TabBar
from .list_detail import ListDetailScreen

_VIEWS = ("all", "ticked")
_TITLE = "Tick what is worth keeping"


class WordingEntry(LineEntry):
    """The line in which a message is reworded."""

    BINDINGS: ClassVar[list[BindingType]] = [bind("highlights.reworded", "enter", "submit", "done")]


class _BorderStatus:
    """Shows on the list's border that the model is reading it."""

    def __init__(self, rows: RowList[int]) -> None:
        self._rows = rows

    def working(self, status: str) -> None:
        self._rows.border_title = line(status)

    def succeeded(self) -> None:
        self._rows.border_title = line(_TITLE)

    def refused(self, reason: str) -> None:
        self.succeeded()
        self._rows.notify(reason, severity="warning")


class HighlightsScreen(ListDetailScreen):
    """Its rows are the lines' numbers. The lines live only here, and go when it closes."""

    heading = "Highlights"
    AUTO_FOCUS = "RowList"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("highlights.tick", "space", "tick", "tick", help="tick the line, or untick it"),
        bind("highlights.next", "n", "jump(1)", "next ticked", help="go to the next ticked line"),
        bind("highlights.previous", "N", "jump(-1)", "previous ticked", help="go to the previous ticked line"),
        bind("pane.edit", "e", "reword", "edit", help="put the line in your own words"),
        bind("highlights.fact", "f", "switch_fact", "fact", help="keep it as a lasting fact, or as news"),
        bind("highlights.keep", "a,ctrl+s", "keep", "keep", help="keep the ticked lines, and nothing else"),
        bind("model.highlights", "ctrl+g", "ask_model", "ask the model", help="have your model pick and word them"),
        bind("pane.next_view", "]", "cycle_view", "only ticked", help="only the ticked lines, or all"),
        bind("pane.previous_view", "[", "cycle_view", "all", help="all lines, or only the ticked"),
    ]

    def __init__(self, muse: Companion, lines: Sequence[Highlight]) -> None:
        numbers = RowList[int](self._draw_row, key=int)
        super().__init__(muse, numbers)
        self._numbers = numbers
        self._read, self._lines = lines, list(lines)
        self._kept, self._offered = self._sort_likely(lines)
        self._first_offered, self._ticked, self._view = self._offered, set(self._offered), 0
        self._speakers = {each.speaker for each in lines}
        self._tabs = TabBar("Highlights")
        self._entry = WordingEntry("", "", compact=True, select_on_focus=False)
        self._entry_line = Horizontal(Static("Keep as"), self._entry, classes="input-line")
        self._entry_line.display = False
        self._rewording: int | None = None
        self._asking = _BorderStatus(numbers)

    @property
    def typed(self) -> str:
        """The lines that were reworded and are not kept yet."""
        reworded = (self._lines[n].text for n in sorted(self._ticked) if self._lines[n].text != self._read[n].text)
        return "\n".join([*reworded, *[self._entry.value] * (self._rewording is not None)])

    def _sort_likely(self, lines: Sequence[Highlight]) -> tuple[set[int], set[int]]:
        """The numbers of the likely lines: those that are kept already, and the others."""
        likely = {number for number, each in enumerate(lines) if each.likely}
        with self.muse.store.reading():
            kept = {number for number in likely if is_kept(self.muse, lines[number])}
        return kept, likely - kept

    def compose(self) -> ComposeResult:
        """The views above the lines and the detail."""
        yield from (self._tabs, self._entry_line, self.body, self.keys)

    def on_mount(self) -> None:
        """Start on the first ticked line."""
        self.rows.empty = safe("No line is ticked.")
        self.rows.border_title = line(_TITLE)
        self._list_rows()
        self.rows.go_to(min(self._ticked, default=0))

    def page_of(self, item: int) -> Page:
        """The whole message, and what keeping it makes."""
        return highlight_page(self.muse, self._lines[item])

    def noun_of(self, item: int) -> str:
        """Each row is a message."""
        return "message"

    def show_detail(self) -> None:
        """The counts and the keys follow too."""
        number = self._numbers.current
        self.detail.display = number is not None
        if number is not None:
            self.show_page(number, number)
        self._tabs.show(list(zip(_VIEWS, (len(self._lines), len(self._ticked)), strict=True)), self._view)
        keys = {
            "highlights.tick": "untick" if number in self._ticked else "tick",
            "highlights.keep": f"keep {len(self._ticked):,}",
            **({"model.highlights": "ask the model"} if self.check_action("ask_model", ()) else {}),
            "highlights.next": "next ticked",
            "pane.edit": "edit",
            "pane.next_view": "all" if self._view else "only ticked",
            "highlights.fact": "fact",
        }
        self.keys.set_leading(keys if self._rewording is None else {"highlights.reworded": "done"})

    def on_row_list_chosen(self, event: RowList.Chosen) -> None:
        """Enter or a double click ticks."""
        event.stop()
        self.action_tick()

    def on_tab_bar_chosen(self, event: TabBar.Chosen) -> None:
        """A view was clicked."""
        self._view = event.index
        self._list_rows()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        """Take the new words, and tick the line."""
        event.stop()
        if (number := self._rewording) is not None and (text := self._entry.value.strip()):
            self._ticked.add(number)
            if text != flatten(self._lines[number].note or self._lines[number].text):
                self._lines[number] = replace(self._lines[number], text=text, due=None, note="", model="")
        self._end_rewording()

    def action_tick(self) -> None:
        """Tick or untick, and step on. An unticked line stays listed, so that a slip can be taken back."""
        if (number := self._numbers.current) is not None:
            self._ticked ^= {number}
            self.rows.action_move(1)
            self._redraw()

    def action_jump(self, by: int) -> None:
        """Go round to the nearest ticked line in one direction."""
        here = self._numbers.current or 0
        if others := self._ticked - {here}:
            self.rows.go_to(min(others, key=lambda number: (number - here) * by % len(self._lines)))

    def action_cycle_view(self) -> None:
        """List only the ticked lines, or all."""
        self._view = 1 - self._view
        self._list_rows()

    def action_reword(self) -> None:
        """Open the line's words for editing."""
        if (number := self._numbers.current) is not None:
            self._rewording, self._entry_line.display = number, True
            self._entry.refill(self._lines[number].note or self._lines[number].text)
            self.set_focus(self._entry)
            self.show_detail()

    def action_switch_fact(self) -> None:
        """Make a note a fact, or a fact a note."""
        if (number := self._numbers.current) is not None and (each := self._lines[number]).keep_as != "reminder":
            self._lines[number] = replace(each, keep_as="note" if each.keep_as == "fact" else "fact")
            self._ticked.add(number)
            self._redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """The model's key works once there is one."""
        return action != "ask_model" or bool(self.muse.settings.model.url)

    def action_ask_model(self) -> None:
        """Have the model read the lines, while they can still be ticked."""
        self.app.post_message(
            Run("wechat highlights", {"paths": [], "read": self._read, "model": True}, form=self._asking)
        )

    def take_picks(self, asked: Sequence[Highlight], picked: Sequence[Highlight]) -> None:
        """Tick what the model `picked`, if these are the lines that it was `asked` about. The user's changes stand."""
        if asked is not self._read:
            return
        changed = {number for number, each in enumerate(self._lines) if each != asked[number]}
        changed |= self._ticked ^ self._offered
        self._lines = [(self._lines if number in changed else picked)[number] for number in range(len(picked))]
        self._read, (self._kept, self._offered) = picked, self._sort_likely(picked)
        self._ticked = (self._offered - changed) | (self._ticked & changed)
        self._list_rows()
        self._redraw()

    def action_keep(self) -> None:
        """Keep the ticked lines. The offered ones that are not kept as they stand go along, to end their proposals."""
        if self._rewording is not None:
            return
        offered = self._offered | self._first_offered
        passed = [self._read[n] for n in offered if n not in self._ticked or self._lines[n] != self._read[n]]
        lines = [replace(each, likely=False) for each in passed]
        lines += [replace(self._lines[number], likely=True) for number in sorted(self._ticked)]
        self.app.post_message(Run("wechat keep", {"path": "-"}, msgspec.json.encode(lines).decode(), form=self))

    def action_back(self) -> None:
        """Leave the rewording, and then the screen. Ticks and words are dropped only on a yes."""
        if self._rewording is not None:
            self._end_rewording()
        elif not self.detail.has_focus and (self._ticked != self._offered or self.typed):
            self.app.post_message(AskToConfirm("Close, and keep none of these lines?", self.close))
        else:
            super().action_back()

    def working(self, status: str) -> None:
        """Another Muse is writing. The lines wait their turn."""

    def succeeded(self) -> None:
        """The lines are kept."""
        self.close()

    def refused(self, reason: str) -> None:
        """Say why. The ticks stay."""
        self.app.notify(reason, severity="error")

    def _end_rewording(self) -> None:
        self._rewording, self._entry_line.display = None, False
        self.focus_list()
        self._redraw()

    def _list_rows(self) -> None:
        self.rows.show(sorted(self._ticked) if self._view else range(len(self._lines)))
        self.show_detail()

    def _redraw(self) -> None:
        self.rows.redraw()
        self.show_detail()

    def _draw_row(self, number: int, width: int) -> Content:
        each, ticked, clock = self._lines[number], number in self._ticked, self.muse.clock
        box = line("☑", ACCENT) if ticked else line("☐", FAINT)
        speaker = cell(each.speaker, name_column(self._speakers, width), "" if ticked else FAINT)
        left = Content.assemble(box, " ", speaker, "  ", line(each.text, "" if ticked else MUTED))
        if number in self._kept and not ticked:
            return spread(left, line("kept", FAINT), width)
        if ticked and (marks := dot_join(each.model and "model", each.keep_as * (each.keep_as != "note"))):
            return spread(left, line(marks, SECONDARY), width)
        earlier = self._lines[number - 1].at if number and not self._view else None
        starts_a_day = each.at and (not earlier or earlier.date() != each.at.date())
        return spread(
            left, line(short_day(each.at.date(), clock.today()) if each.at and starts_a_day else "", FAINT), width
        )
