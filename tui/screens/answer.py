"""The screen that shows a command's page, or one record."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import ClassVar, cast

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical

from ...core.commands import Answer, CommandRequest, run_request
from ...core.companion import Companion
from ...core.errors import MuseError, NotFoundError
from ...core.kinds.operations import find_record
from ...core.kinds.refile import Refilable
from ...core.store import Record
from ...core.store.records import MIND
from ...core.views.page import Page, Paragraph
from ..bindings import bind
from ..forms.mind_record import is_editable
from ..intents import Copy, Edit, GoTo, OpenForm, forget_records
from ..text import line
from ..widgets.page_layout import lay_out
from ..widgets.page_view import MARGINS, PageView
from .overlay import Overlay

_WIDEST = 116
_NARROWEST = 64
_FRAME_LINES = 5


class AnswerScreen(Overlay):
    """A page in a box as large as it needs. Its rows run when chosen."""

    AUTO_FOCUS = "PageView"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("pane.edit", "e", "on_record('edit')", "edit", show=True),
        bind("pane.forget", "x", "on_record('forget')", "forget", show=True, help="forget; undo brings it back"),
        bind("pane.refile", "R", "on_record('refile')", "refile", show=True, help="make it another kind"),
        bind("answer.go_to", "o", "on_record('go')", "go to", show=True, help="go to it in its pane or screen"),
        bind("answer.copy", "y", "copy", "copy", show=True, help="copy the page as text"),
    ]

    def __init__(self, muse: Companion, page: Callable[[], Page], record: Record | None = None) -> None:
        super().__init__(muse, full_screen=False)
        self._build, self._record = page, record
        self._page = Page("", [])
        self._view, self._box = PageView(), Vertical(classes="dialog sheet")

    def compose(self) -> ComposeResult:
        """The page above its keys."""
        with self._box:
            yield self._view
            yield self.keys

    def on_mount(self) -> None:
        """Build the page."""
        self.reload()

    def on_resize(self) -> None:
        """Fit the window."""
        self._fit()

    def reload(self) -> None:
        """Build the page again, and close if what it showed is gone."""
        try:
            with self.muse.store.reading():
                self._page = self._build()
        except MuseError as error:
            if isinstance(error, NotFoundError) and self._page.title:
                self.close()
                return
            self._page = Page("Cannot be shown", [Paragraph(str(error), "bad")])
        self._box.border_title = line(self._page.title)
        self._view.show(partial(lay_out, self._page), keep_place=True)
        self._fit()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """A record's keys are offered only on a record."""
        if action != "on_record":
            return True
        if parameters == ("refile",):
            return isinstance(self._record, Refilable)
        return self._record is not None and (parameters != ("edit",) or is_editable(self._record))

    def action_on_record(self, verb: str) -> None:
        """Edit, forget, refile or go to the record."""
        try:
            if self._record:
                record = find_record(self.muse, self._record)
                intents = {"edit": Edit(record), "forget": forget_records(record), "go": GoTo(record)}
                self.app.post_message(intents.get(verb, OpenForm("refile", [record])))
        except MuseError as error:
            self.notify(str(error), severity="error")

    def action_copy(self) -> None:
        """Copy the page as plain text."""
        lines = (each.content.plain.rstrip() for each in lay_out(self._page, 2_000))
        self.app.post_message(Copy("\n".join([self._page.title, *lines])))

    def _fit(self) -> None:
        width, height = self.app.size
        frame = MARGINS + 2
        room = min(width - (4 if width > 80 else 0), _WIDEST)
        lines = [each.content.rstrip() for each in islice(lay_out(self._page, room - frame), height)]
        needed = max(each.cell_length for each in (*lines, line(self._page.title).pad_right(MARGINS))) + frame
        self._box.styles.width = room = room if len(lines) == height else min(room, max(needed, _NARROWEST))
        count = sum(1 for _ in islice(lay_out(self._page, room - frame), height))
        self._box.styles.height = min(height - (2 if height > 24 else 0), max(1, count) + _FRAME_LINES)


def build_answer_screen(muse: Companion, request: CommandRequest, answer: Answer) -> AnswerScreen:
    """The screen for an answer's page. A record, and the page of a live command, follow changes to the store."""
    if answer.view == "record" and _is_in_current_mind(muse, record := cast(Record, answer.value)):
        return AnswerScreen(muse, lambda: muse.describe(muse.get(record.reference)), record)
    first = cast(Callable[[], Page], answer.page)
    if answer.say or not request.command.live:
        return AnswerScreen(muse, first)
    unused = [first]
    return AnswerScreen(muse, lambda: (unused.pop() if unused else run_request(muse, request).page or first)())


def _is_in_current_mind(muse: Companion, record: Record) -> bool:
    """Whether the id of `record` means that record in the current mind, so that keys may act on it."""
    if record.stored_as.area != MIND:
        return True
    with suppress(MuseError):
        return muse.get(record.reference) == record
    return False
