"""The base class of the panes: views, the filter, the title, and the keys that work in any of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from textual.binding import BindingType
from textual.content import Content
from textual.message import Message
from textual.style import Style

from ...core.companion import Companion
from ...core.errors import MuseError
from ...core.store import Record
from ...core.text.strings import fold
from ..bindings import bind, first_key
from ..intents import Edit, OpenForm, Run, RunTogether
from ..text import ACCENT, ERROR, FAINT, KEY, MUTED, PRIMARY, line, safe
from ..widgets.frame import FramedWidget
from ..widgets.row_list import RowList

R = TypeVar("R", bound=Record)
ALL = "all"
WIDE_ROW = 56
"""From this width on, one line of a row holds its secondary words too."""

_ONE_LINE_FROM = 72
_TABS_MARGIN = 4


class Pane(RowList[R], FramedWidget):
    """A list of records in a frame. It reads the store, and asks for every change by a message."""

    pane_id: ClassVar[str]
    """Names it in the layout, and in the id of the key that goes to it."""
    heading: ClassVar[str]
    areas: ClassVar[tuple[str, ...]]
    """The store's areas that it shows."""
    views: ClassVar[tuple[str, ...]]
    """The first is the one it opens on, and one is `all`."""
    kinds: ClassVar[tuple[type[Record], ...]]
    add_form: ClassVar[str]
    """The name of the form that the add key opens."""
    empty_text: ClassVar[tuple[str, str]]
    """What belongs in it, and what the add key does."""
    lines_per_row: ClassVar[int] = 1
    most_lines_per_row: ClassVar[int] = 1
    """A narrow pane with height to spare gives its rows up to this many."""

    open_label: ClassVar[str] = "open"

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("pane.add", "a", "add", "add"),
        bind("pane.edit", "e", "edit", "edit"),
        bind("pane.forget", "x", "forget", "forget", help="forget; undo brings it back"),
        bind("pane.select", "space", "select", "select", help="select several"),
        bind("pane.next_view", "]", "cycle_view(1)", "views", help="next view: done, all…"),
        bind("pane.previous_view", "[", "cycle_view(-1)", "previous view"),
    ]

    class RowsChanged(Message):
        """Its rows or its selection changed."""

    @dataclass(eq=False, repr=False)
    class Scrolled(Message):
        """A cursor key was pressed while its record is open, so it means the detail."""

        lines: int

    def __init__(self, muse: Companion, number: int, on_move: Callable[[], None]) -> None:
        super().__init__(self.draw_row, row_height=self.lines_per_row, id=self.pane_id)
        self.muse = muse
        self.number = number
        self.view = self.views[0]
        self.filter_text = ""
        """What it is filtered by."""
        self.problem = ""
        self.active = False
        self.opened = False
        self.unfiltered: Sequence[R] = ()
        self._on_move = on_move
        self._no_records = False
        self._chosen_view = ""
        self._searchable: dict[object, str] = {}
        self._summary = Content()

    def load(self, view: str) -> Sequence[R]:
        """The records of one view, in order."""
        raise NotImplementedError

    def draw_row(self, record: R, width: int) -> Content | Sequence[Content]:
        """The line or lines of one record."""
        raise NotImplementedError

    def summary(self) -> Content:
        """The words after the heading, in the first view."""
        return Content.styled(f"{len(self.unfiltered):,}", MUTED)

    def keys_for(self, record: R) -> Mapping[str, str]:
        """The ids of the keys most useful on `record`, each with its word in the footer."""
        raise NotImplementedError

    def load_default_view(self) -> tuple[str, Sequence[R]]:
        """The view to show until the user chooses one, and its records."""
        return self.views[0], self.load(self.views[0])

    def filter_records(self, records: Sequence[R]) -> Sequence[R]:
        """Those of `records` that hold every word of the filter."""
        texts = self._searchable
        texts.update((each.id, fold(f"{each.label} {each.words()}")) for each in records if each.id not in texts)
        for word in fold(self.filter_text).split():
            records = [record for record in records if word in texts[record.id] or word == record.id]
        return records

    @property
    def shows_cursor(self) -> bool:
        """The active pane keeps its cursor highlighted while the filter has the focus."""
        return self.active

    @property
    def targets(self) -> list[R]:
        """While a record is open, keys mean that one, whatever is selected behind it."""
        return [self.current] if self.opened and self.current else super().targets

    @property
    def hints(self) -> Mapping[str, str]:
        """The keys that come first in the footer, by id, each with its label."""
        if self.current is None:
            return {"pane.add": "add"} | ({} if self._no_records else {"pane.next_view": "views"})
        own = self.keys_for(self.current)
        shared = {"pane.add": "add", "pane.edit": "edit", "pane.forget": "forget", "list.open": self.open_label}
        return {**own, **shared, **own}

    @property
    def has_no_records(self) -> bool:
        """Whether the store holds nothing for it, in any view."""
        return self._no_records and not self.problem

    def notify_moved(self) -> None:
        """A call, not a message: the detail then repaints in the same frame as the cursor, not 16 ms later."""
        if self.active:
            self._on_move()

    def format_keys(self, id: str) -> Content:
        """The keys to press for one of its bindings, from wherever the user is."""
        ids = [id] if self.active else [f"app.{self.id}", id]
        return Content(" then ").join(safe(first_key(each, self.muse.settings.keys), KEY) for each in ids)

    def reload(self) -> None:
        """Read the store again."""
        self._searchable.clear()
        self._load_rows()

    def filter_by(self, words: str) -> None:
        """Show only the records with these words."""
        if words != self.filter_text:
            self.filter_text = words
            self._load_rows()

    def choose_view(self, view: str) -> None:
        """Show one of its views."""
        self._chosen_view = view
        self._load_rows()

    def reveal(self, record_id: object) -> bool:
        """Put the cursor on a record, dropping the filter and widening the view if need be."""
        if not self.go_to(record_id):
            self.filter_by("")
        if not self.go_to(record_id):
            self.choose_view(ALL)
        return self.go_to(record_id)

    def set_state(self, *, active: bool, opened: bool) -> None:
        """Say whether it is the pane that keys act on, and whether its record is open in the detail."""
        if (active, opened) != (self.active, self.opened):
            self.active, self.opened = active, opened
            if not (self.items or self.problem):
                self.empty = self._draw_empty_state()
            self.refresh()
            self._update_frame()

    def run_on_targets(
        self, verb: str, run: Callable[[R], Run | None], warning: str = "", *, keep_marks: bool = False
    ) -> None:
        """Run a command on the selection or the cursor's record. `warning` is shown if it fits none of them."""
        targets = self.targets
        if runs := [each for each in map(run, targets) if each]:
            self.post_message(RunTogether(verb, runs))
            if not keep_marks:
                self.clear_marks()
        elif targets and warning:
            self.notify(warning, severity="warning")

    def clear_marks(self) -> None:
        """Select nothing."""
        if self.marked:
            self.marked.clear()
            self._post_rows_changed()

    def on_resize(self) -> None:
        """Fit the rows' height and the views' names to the new size."""
        self._fit_rows()
        self._update_frame()

    def action_add(self) -> None:
        """Open the form for a new record."""
        self.post_message(OpenForm(self.add_form))

    def action_open_form(self, form: str) -> None:
        """Open a form that is about no record."""
        self.post_message(OpenForm(form))

    def action_edit(self) -> None:
        """Open the cursor's record in its form."""
        if self.current:
            self.post_message(Edit(self.current))

    def action_forget(self) -> None:
        """Remove the selection or the cursor's record."""
        self.run_on_targets("forget", lambda record: Run("muse forget", {"id": record.reference}))

    def action_refile(self) -> None:
        """Ask which kind the selection or the cursor's record should be. The panes whose records can move bind it."""
        if targets := self.targets:
            self.post_message(OpenForm("refile", targets))
            self.clear_marks()

    def action_select(self) -> None:
        """Add the cursor's record to the selection, or take it out."""
        if self.opened:
            self.action_page(1)
        else:
            self.toggle_mark()
            self._post_rows_changed()

    def action_cycle_view(self, by: int) -> None:
        """Show the next or the previous view."""
        self.choose_view(self.views[(self.views.index(self.view) + by) % len(self.views)])

    def action_view(self, view: str) -> None:
        """A view's name was clicked."""
        self.choose_view(view)

    def action_move(self, rows: int) -> None:
        """Move the cursor, or scroll the open record."""
        if self.opened:
            self.post_message(self.Scrolled(rows))
        else:
            super().action_move(rows)

    def action_page(self, pages: int) -> None:
        """Move or scroll by pages."""
        if self.opened:
            self.post_message(self.Scrolled(pages * max(1, self.screen.size.height - 9)))
        else:
            super().action_page(pages)

    def action_first(self) -> None:
        """Go to the top."""
        self.action_move(-(10**9))

    def action_last(self) -> None:
        """Go to the end."""
        self.action_move(10**9)

    def _load_rows(self) -> None:
        try:
            with self.muse.store.reading():
                chosen = self._chosen_view
                self.view, self.unfiltered = (chosen, self.load(chosen)) if chosen else self.load_default_view()
                records = self.filter_records(self.unfiltered) if self.filter_text.strip() else self.unfiltered
                # Someone who types a name wants that record, wherever it is.
                if (
                    not records
                    and self.filter_text.strip()
                    and self.view != ALL
                    and (wider := self.filter_records(self.load(ALL)))
                ):
                    self.view, records = ALL, wider
                self.problem, self._summary = "", self.summary()
                self._no_records = not (records or any(len(self.muse.store.table(kind)) for kind in self.kinds))
                self.empty = Content() if records else self._draw_empty_state()
        except MuseError as error:
            self.problem, self.unfiltered, records = str(error), (), ()
            self.empty, self._summary = safe(self.problem, ERROR), Content.styled("cannot be read", ERROR)
        self._fit_rows()
        self.show(records)
        self._post_rows_changed()

    def _fit_rows(self) -> None:
        width, height = self.size
        spare = height // len(self.unfiltered) if self.unfiltered and width < _ONE_LINE_FROM else 1
        self.row_height = max(self.lines_per_row, min(spare, self.most_lines_per_row))

    def _draw_empty_state(self) -> Content:
        if self.filter_text.strip():
            return Content.assemble(
                line(f"Nothing fits “{self.filter_text}”."), "\n", self._format_hint("app.back", "clears it")
            )
        if self.view == self.views[0] or self._no_records:
            return Content.assemble(self.empty_text[0], "\n", self._format_hint("pane.add", self.empty_text[1]))
        return Content.assemble(
            f"Nothing under “{self.view}”.\n", self._format_hint("pane.next_view", "shows the next view")
        )

    def _format_hint(self, id: str, description: str) -> Content:
        return Content.assemble(self.format_keys(id), " ", description)

    def _post_rows_changed(self) -> None:
        self._update_frame()
        self.post_message(self.RowsChanged())

    def _update_frame(self) -> None:
        count = f"{len(self.items):,}"
        if self.marked:
            after = Content.styled(f"{len(self.marked):,} selected", ACCENT)
        elif self.filter_text.strip():
            after = Content.assemble((f"{count} with ", MUTED), line(f"“{self.filter_text}”", ACCENT))
        elif self.view != self.views[0] and self._chosen_view and not self.problem:
            after = Content.styled(f"{self.view} {count}", MUTED)
        else:
            after = self._summary if self.items or self.problem else Content()
        heading = Content.styled(self.heading, f"bold {PRIMARY if self.active else '$foreground'}")
        number = Content.styled(f"{self.number} ", PRIMARY if self.active else FAINT)
        highlighted = self.active and not self.opened
        tabs = Content("  ").join(map(self._draw_view_tab, self._list_fitting_views() if highlighted else ()))
        self.set_frame(Content.assemble(number, heading, "  " if after else "", after), tabs, highlighted=highlighted)

    def _list_fitting_views(self) -> Sequence[str]:
        """As many whole names as the border holds, the present one among them."""
        views = list(self.views)
        while self.size and len(views) > 1 and len("  ".join(views)) > self.size.width - _TABS_MARGIN:
            views.pop(0 if self.view in views[-2:] else -1)
        return views

    def _draw_view_tab(self, view: str) -> Content:
        style = f"bold underline {PRIMARY}" if view == self.view else MUTED
        return Content.styled(view, style).stylize(Style.from_meta({"@click": f"view('{view}')"}))


AnyPane = Pane[Any]
