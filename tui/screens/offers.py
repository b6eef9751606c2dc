"""The records that the model found in some words: the user ticks them, and keeps them in one change."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from ...core.capture.offer import Offer
from ...core.commands import parse_line
from ...core.companion import Companion
from ...core.views.page import Page, Paragraph, section
from ..bindings import bind
from ..intents import Run, RunTogether
from ..text import ACCENT, FAINT, MUTED, WARNING, line, spread
from ..widgets.row_list import RowList
from .list_detail import ListDetailScreen


class OffersScreen(ListDetailScreen):
    """Its rows are the offers' numbers. The model's start ticked, unless they are in doubt."""

    heading = "Capture"
    AUTO_FOCUS = "RowList"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("highlights.tick", "space", "tick", "tick", help="tick the record, or untick it"),
        bind("highlights.keep", "a,ctrl+s", "keep", "keep", help="keep the ticked records"),
    ]

    def __init__(self, muse: Companion, words: str, offers: Sequence[Offer]) -> None:
        self._numbers = RowList[int](self._draw_row, key=int)
        super().__init__(muse, self._numbers)
        self._words, self._offers = words, offers
        proposed = [at for at, each in enumerate(offers) if each.model] or range(len(offers))
        self._ticked = {at for at in proposed if not offers[at].doubt}

    def compose(self) -> ComposeResult:
        """The records beside the words that they came from."""
        yield from (self.body, self.keys)

    def on_mount(self) -> None:
        """List the records."""
        self.rows.border_title = line("Tick what to keep")
        self.rows.show(range(len(self._offers)))
        self.show_detail()

    def page_of(self, item: int) -> Page:
        """One record, whose reading it is, and the whole text."""
        offer = self._offers[item]
        blocks = [Paragraph(offer.detail), *section("In doubt", offer.doubt or "", "warn")]
        whose = f"as the model {offer.model} reads it" if offer.model else "as Muse's rules read it"
        return Page(offer.label, [*blocks, *section("Your words", self._words, "dim")], whose)

    def noun_of(self, item: int) -> str:
        """Each row is a reading."""
        return "reading"

    def show_detail(self) -> None:
        """The keys follow too."""
        self.show_page(at := self._numbers.current or 0, at)
        tick = "untick" if at in self._ticked else "tick"
        self.keys.set_leading({"highlights.tick": tick, "highlights.keep": f"keep {len(self._ticked)}"})

    def on_row_list_chosen(self, event: RowList.Chosen) -> None:
        """Enter or a double click ticks."""
        event.stop()
        self.action_tick()

    def action_tick(self) -> None:
        """Tick or untick, and step on."""
        self._ticked ^= {self._numbers.current or 0}
        self.rows.action_move(1)
        self.rows.redraw()
        self.show_detail()

    def action_keep(self) -> None:
        """Keep the ticked records."""
        requests = [parse_line(self._offers[at].line) for at in sorted(self._ticked)]
        if runs := [Run(each.command.name, each.arguments) for each in requests]:
            self.app.post_message(RunTogether("capture", runs, self))
        else:
            self.notify("Nothing is ticked.", severity="warning")

    def working(self, status: str) -> None:
        """Another Muse is writing. The records wait their turn."""

    def succeeded(self) -> None:
        """The records are kept."""
        self.close()

    def refused(self, reason: str) -> None:
        """Say why. The ticks stay."""
        self.notify(reason, severity="error")

    def _draw_row(self, number: int, width: int) -> Content:
        offer, ticked = self._offers[number], number in self._ticked
        box = line("☑", ACCENT) if ticked else line("☐", FAINT)
        mark = line("in doubt", WARNING) if offer.doubt else line("model" if offer.model else "rules", FAINT)
        return spread(Content.assemble(box, " ", line(offer.preview, "" if ticked else MUTED)), mark, width)
