"""Steps through one occasion's greetings: edit, copy, sent, next."""

from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from ...core.companion import Companion
from ...core.errors import MuseError
from ...core.people.records import Draft
from ...core.text.wording import dot_join
from ...core.views.drafts import greeting_page
from ...core.views.page import Page
from ..bindings import bind
from ..intents import Copy, Edit, Run
from ..text import FAINT, MUTED, TONES, line, safe, spread
from ..widgets.row_list import RowList
from .list_detail import ListDetailScreen


class GreetingsScreen(ListDetailScreen):
    """The greetings beside the brief of whoever is next. A closed one stays listed, and can be opened again."""

    heading = "Greetings"
    AUTO_FOCUS = "RowList"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("drafts.copy", "y", "copy", "copy", help="copy the greeting"),
        bind("drafts.sent", "d", "mark('sent')", "sent", help="mark as sent and go on; on a closed one, reopen it"),
        bind("pane.edit", "e", "edit", "edit"),
        bind("greetings.next", "n", "next", "next", help="go to the next one that is not sent"),
        bind("drafts.dismiss", "c", "mark('dismissed')", "dismiss", help="send them none, and go on"),
    ]

    def __init__(self, muse: Companion, drafts: Sequence[Draft]) -> None:
        super().__init__(muse, RowList[Draft](self._draw_row, row_height=2))
        self._ids, self._occasion = [draft.id for draft in drafts], drafts[0].occasion

    def compose(self) -> ComposeResult:
        """The greetings and the detail."""
        yield from (self.body, self.keys)

    def on_mount(self) -> None:
        """Read the greetings."""
        self.rows.empty = safe("These greetings are gone.")
        self.reload()

    def reload(self) -> None:
        """Read them again."""
        with suppress(MuseError):
            drafts = {draft.id: draft for draft in self.muse.drafts.list(all=True)}
            self.rows.show([drafts[number] for number in self._ids if number in drafts])
        sent = sum(draft.status == "sent" for draft in self.rows.items)
        title = self._occasion[0].upper() + self._occasion[1:]
        self.rows.border_title = line(dot_join(title, f"{sent:,} of {len(self.rows.items):,} sent"))
        self.show_detail()

    def page_of(self, item: Draft) -> Page:
        """The greeting in full, above their brief."""
        return greeting_page(self.muse, item)

    def show_detail(self) -> None:
        """The keys follow the cursor."""
        super().show_detail()
        is_open = self.rows.current is None or self.rows.current.status == "open"
        keys = {"drafts.copy": "copy", "drafts.sent": "sent" if is_open else "reopen", "pane.edit": "edit"}
        self.keys.set_leading(keys | {"greetings.next": "next", "drafts.dismiss": "dismiss", "app.undo": "undo"})

    def on_row_list_chosen(self, event: RowList.Chosen) -> None:
        """Enter copies."""
        event.stop()
        self.action_copy()

    def action_copy(self) -> None:
        """Copy the greeting."""
        if draft := self.rows.current:
            self.app.post_message(Copy(draft.text))

    def action_edit(self) -> None:
        """Open the greeting's form."""
        if draft := self.rows.current:
            self.app.post_message(Edit(draft))

    def action_mark(self, status: str) -> None:
        """Close an open greeting and go on, or open a closed one again."""
        if draft := self.rows.current:
            is_open = draft.status == "open"
            self.app.post_message(Run("wechat mark", {"id": draft.reference, "status": status if is_open else "open"}))
            if is_open:
                self.action_next()

    def action_next(self) -> None:
        """Go round to the next greeting that is open."""
        drafts, after = self.rows.items, self.rows.index + 1
        if found := next((each for each in (*drafts[after:], *drafts[:after]) if each.status == "open"), None):
            self.rows.go_to(found.id)

    def _draw_row(self, draft: Draft, width: int) -> Sequence[Content]:
        closed = draft.status != "open"
        status = line(draft.status * closed, TONES["good"] if draft.status == "sent" else FAINT)
        return [
            spread(line(draft.contact, MUTED * closed), status, width),
            line(draft.text, FAINT if closed else MUTED).pad_left(2),
        ]
