"""The review queue: one key accepts, rewords or rejects."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from ...core.companion import Companion
from ...core.errors import MuseError
from ...core.review.records import Proposal
from ...core.store import Record
from ...core.text.wording import format_count
from ...core.views.page import Page
from ..bindings import bind
from ..intents import AskToConfirm, OpenForm, Run
from ..text import ACCENT, ERROR, FAINT, MUTED, cell, line, safe, spread
from ..widgets.row_list import RowList
from ..widgets.tab_bar import TabBar
from .list_detail import ListDetailScreen

_ALL = "all"
_KIND_CELLS = 11


class ReviewScreen(ListDetailScreen):
    """The pending proposals, oldest first, by kind."""

    heading = "Review"
    AUTO_FOCUS = "RowList"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("review.accept", "a,y", "decide('accept')", "accept", help="accept it, or the selected ones"),
        bind("review.reword", "e", "reword", "edit", help="accept it in your own words"),
        bind("review.reject", "x,n,d", "decide('reject')", "reject", help="reject; it never returns"),
        bind("pane.select", "space", "select", "select", help="select several, then press a key for all of them"),
        bind("review.accept_all", "A", "decide_all('accept')", "accept all", help="accept all that are listed"),
        bind("review.reject_all", "X", "decide_all('reject')", "reject all", help="reject all that are listed"),
        bind("pane.next_view", "]", "cycle_view(1)", "kinds", help="the next kind"),
        bind("pane.previous_view", "[", "cycle_view(-1)", "previous kind", help="the previous kind"),
    ]

    def __init__(self, muse: Companion) -> None:
        super().__init__(muse, RowList[Proposal](self._draw_row, row_height=2))
        self._tabs = TabBar("Review")
        self._kinds, self._kind = [_ALL], _ALL
        self._kind_cells = 0
        self._reveal_id: object = None

    def compose(self) -> ComposeResult:
        """The kinds above the list and the detail."""
        yield self._tabs
        yield self.body
        yield self.keys

    def on_mount(self) -> None:
        """Read the queue."""
        self.reload()

    def reveal(self, record: Record) -> None:
        """Put the cursor on a proposal."""
        self._kind, self._reveal_id = _ALL, record.id
        if self.is_mounted:
            self.reload()

    def reload(self) -> None:
        """Read the queue again."""
        waiting: Sequence[Proposal] = ()
        try:
            waiting = self.muse.review.list()
            self.rows.empty = safe("Nothing waits for review.\nAfter an import, what Muse proposes shows here.")
        except MuseError as error:
            self.rows.empty = safe(str(error), ERROR)
        counts = Counter(proposal.kind for proposal in waiting)
        self._kinds = [_ALL, *sorted(counts.keys() - {_ALL})]
        self._kind = self._kind if self._kind in self._kinds else _ALL
        self._kind_cells = min(_KIND_CELLS, max(map(len, counts), default=0))
        counts[_ALL] = len(waiting)
        self._tabs.show([(kind, counts[kind]) for kind in self._kinds], self._kinds.index(self._kind))
        self.rows.show([proposal for proposal in waiting if self._kind in (_ALL, proposal.kind)])
        self.rows.go_to(self._reveal_id)
        self._reveal_id = None
        self.show_detail()

    def page_of(self, item: Proposal) -> Page:
        """The proposal, without the id that only the shell needs."""
        return replace(self.muse.describe(item), subtitle=item.kind)

    def show_detail(self) -> None:
        """The title and the keys follow the cursor too."""
        super().show_detail()
        marked, current = len(self.rows.marked), self.rows.current
        self.rows.border_title = line(f"{marked:,} selected", ACCENT) if marked else line("Proposals")
        keys = {"review.accept": "accept", "review.reword": "edit", "review.reject": "reject", "pane.select": "select"}
        keys |= {"app.undo": "undo", "review.accept_all": "accept all", "review.reject_all": "reject all"}
        if current and not current.editable:
            del keys["review.reword"]
        self.keys.set_leading(keys | {"pane.next_view": "kinds"} if current else {"app.undo": "undo"})

    def on_row_list_chosen(self, event: RowList.Chosen) -> None:
        """Enter opens the detail; it decides nothing."""
        event.stop()
        self.action_switch_focus()

    def on_tab_bar_chosen(self, event: TabBar.Chosen) -> None:
        """A kind was clicked."""
        self.action_cycle_view(event.index - self._kinds.index(self._kind))

    def action_cycle_view(self, by: int) -> None:
        """List another kind."""
        self._kind = self._kinds[(self._kinds.index(self._kind) + by) % len(self._kinds)]
        self.rows.move_to(0)
        self.reload()

    def action_select(self) -> None:
        """Add the proposal to the selection, or take it out."""
        self.rows.toggle_mark()
        self.show_detail()

    def action_decide(self, verb: str) -> None:
        """Accept or reject the selection, or the proposal under the cursor."""
        self._decide(verb, self.rows.targets)

    def action_decide_all(self, verb: str) -> None:
        """Accept or reject what is listed now, after a question. What arrives meanwhile is left alone."""
        if listed := list(self.rows.items):
            question = f"{verb.capitalize()} {format_count(len(listed), 'proposal')}?"
            self.app.post_message(AskToConfirm(question, partial(self._decide, verb, listed)))

    def action_reword(self) -> None:
        """Open the proposal's text in a form that accepts it."""
        proposal: Proposal | None = self.rows.current
        if proposal and proposal.editable:
            self.app.post_message(OpenForm("reword_proposal", [proposal]))
        elif proposal:
            self.notify("This one has no text to change. Accept or reject it as it is.", severity="warning")

    def _decide(self, verb: str, proposals: Sequence[Proposal]) -> None:
        if proposals:
            self.app.post_message(Run(f"muse {verb}", {"ids": [proposal.id for proposal in proposals]}))

    def _draw_row(self, proposal: Proposal, width: int) -> Sequence[Content]:
        kind = cell(proposal.kind, self._kind_cells, ACCENT).pad_right(2)
        why = line(proposal.why, MUTED).pad_left(kind.cell_length)
        return [kind + line(proposal.title), spread(why, line(proposal.mind, FAINT), width)]
