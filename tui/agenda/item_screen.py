"""The base of the agenda, the catch-up and the weekly review: rows that can be done, moved, dropped or opened."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from ...core.companion import Companion
from ...core.errors import MuseError
from ...core.overview.agenda import AgendaItem, reference_of
from ...core.plans.schedule import current_time
from ...core.text.wording import format_instant
from ...core.views.page import Page, Paragraph
from ...styles import sheet
from ..bindings import bind, first_key
from ..intents import OpenForm, Run, RunTogether
from ..screens.overlay import Overlay
from ..text import ERROR, KEY, MUTED, line, safe
from ..widgets.page_layout import lay_out
from ..widgets.page_view import PageView
from ..widgets.row_list import RowList
from .rows import GroupedList, ItemRow, Subject

_WITH_DETAIL = 110


class ItemScreen(Overlay):
    """A list of items and, in a wide window, the page of the one under the cursor."""

    CSS_PATH = [sheet("screens"), sheet("agenda")]  # noqa: RUF012
    AUTO_FOCUS = "GroupedList"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("agenda.done", "d", "close_item('done')", "done", help="done; with a person, we talked"),
        bind("agenda.move", "s", "move_item", "move", help="move it to another day or time"),
        bind("agenda.drop", "c", "close_item('drop')", "drop", help="cancel it, or skip one turn of a repeat"),
        bind("people.draft", "w", "draft", "draft", help="write them a draft"),
    ]

    def __init__(self, muse: Companion, top: Widget, *side: Widget) -> None:
        super().__init__(muse)
        self.rows = GroupedList(muse.clock)
        self._detail = PageView(max_width=100, ahead=20, classes="frame")
        self._detail.can_focus = False
        self._top_line, self._side = top, Vertical(*side, self._detail, classes="side")

    def load_groups(self) -> Iterable[Sequence[ItemRow]]:
        """Read the store, and give the rows."""
        raise NotImplementedError

    def list_keys(self, own: Mapping[str, str]) -> Mapping[str, str]:
        """The footer's keys, given those of the row under the cursor."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        """The top line, the list beside the detail, and the keys."""
        yield from (self._top_line, Horizontal(self.rows, self._side), self.keys)

    def on_mount(self) -> None:
        """Fill the list."""
        self.reload()

    def on_resize(self) -> None:
        """Show the detail only where there is room."""
        self.set_class(self.app.size.width < _WITH_DETAIL, "narrow")

    def reload(self, *, keep_cursor: bool = True) -> None:
        """Read the store again."""
        try:
            with self.muse.store.reading():
                groups = list(self.load_groups())
        except MuseError as error:
            groups, self.rows.empty = [], safe(str(error), ERROR)
        self.rows.show_groups(groups, keep_cursor=keep_cursor)
        self.follow_cursor()

    def follow_cursor(self) -> None:
        """Bring the detail and the footer into line with the cursor."""
        subject, own = self.rows.subject, dict[str, str]()
        if subject and _person_of(subject):
            own = {"people.draft": "draft", "agenda.done": "talked"}
        elif item := self.open_item:
            own = {"agenda.done": "done", "agenda.move": "move", "agenda.drop": "skip" if item.repeats else "drop"}
        self.keys.set_leading(self.list_keys(own))
        self._detail.show(partial(lay_out, self._describe(subject), titled=True))

    @property
    def open_item(self) -> AgendaItem | None:
        """The goal, to-do or reminder under the cursor, unless it is finished."""
        row = self.rows.current
        item = row.subject if row and not row.done else None
        return item if isinstance(item, AgendaItem) and not item.person_id else None

    def format_hints(self, hints: Mapping[str, str]) -> Content:
        """Keys with their words, for a heading."""
        keys = self.muse.settings.keys
        return Content("  ").join(
            Content.assemble(safe(first_key(id, keys), KEY), " ", line(words, MUTED)) for id, words in hints.items()
        )

    def close_items(self, verb: str, items: Sequence[AgendaItem]) -> None:
        """Finish or drop `items` as one change."""
        if items:
            self.app.post_message(RunTogether(verb, [_closing_run(verb, item) for item in items]))

    def ask_to_move(self, items: Sequence[AgendaItem]) -> None:
        """Open the form that asks for their new day."""
        self._open_form("move_records", [item.id for item in items])

    def on_row_list_moved(self, event: RowList.Moved) -> None:
        """Follow the cursor."""
        event.stop()
        self.follow_cursor()

    def on_row_list_chosen(self, event: RowList.Chosen) -> None:
        """Enter shows the record, or a goal's checklist."""
        event.stop()
        if subject := self.rows.subject:
            command = "muse steps" if self.open_item and self.open_item.kind == "goal" else "muse show"
            self.app.post_message(Run(command, {"id": _reference_of(subject)}))

    def action_close_item(self, verb: str) -> None:
        """Finish or drop the item under the cursor. For a person, `done` records contact."""
        subject = self.rows.subject
        if subject and (person_id := _person_of(subject)):
            if verb == "done":
                self.app.post_message(Run("wechat touch", {"name": person_id}))
        elif (item := self.open_item) and (first := self._skip_earlier_turn(item)) is not None:
            self.app.post_message(RunTogether(verb, [*first, _closing_run(verb, item)]))

    def action_move_item(self) -> None:
        """Ask where to move the item under the cursor."""
        if (item := self.open_item) and (first := self._skip_earlier_turn(item)) is not None:
            self._open_form("move_next_turn" if first else "move_records", [item.id])

    def action_draft(self) -> None:
        """Write a draft to the person under the cursor."""
        if (subject := self.rows.subject) and (person_id := _person_of(subject)):
            self._open_form("new_draft", [person_id])

    def _open_form(self, name: str, ids: Sequence[str | int]) -> None:
        try:
            with self.muse.store.reading():
                self.app.post_message(OpenForm(name, [self.muse.get(id) for id in ids]))
        except MuseError as error:
            self.notify(str(error), severity="error")

    def _skip_earlier_turn(self, item: AgendaItem) -> list[Run] | None:
        """Commands act on a repeat's current turn. These make `item` that one; None, with a warning, if none can."""
        if not (item.repeats and item.at):
            return []
        try:
            reminder, now = self.muse.reminders.get(item.id), self.muse.clock.now()
        except MuseError as error:
            self.notify(str(error), severity="error")
            return None
        current = current_time(reminder, now)
        if current == item.at:
            return []
        if self.muse.clock.day(current) < now.date() and reminder.following == item.at:
            return [_closing_run("drop", item)]
        self.notify(f"Its turn of {format_instant(current, now)} comes first.", severity="warning")
        return None

    def _describe(self, subject: Subject | None) -> Page:
        try:
            return self.muse.describe(self.muse.get(_reference_of(subject))) if subject else Page("", [])
        except MuseError as error:
            return Page("Cannot be shown", [Paragraph(str(error), "bad")])


def _person_of(subject: Subject) -> str | None:
    return subject.person_id if isinstance(subject, AgendaItem) else subject.id


def _reference_of(subject: Subject) -> str:
    return reference_of(subject) if isinstance(subject, AgendaItem) else subject.id


def _closing_run(verb: str, item: AgendaItem) -> Run:
    if item.kind == "reminder":
        return Run("muse resolve", {"id": item.id, "how": "done" if verb == "done" else "dismissed"})
    return Run("muse done" if verb == "done" else "muse cancel", {"id": item.id})
