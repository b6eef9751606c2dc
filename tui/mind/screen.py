"""The mind screen: all that a mind holds, to read, correct and forget."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.style import Style
from textual.widgets import Static

from ...core.companion import Companion
from ...core.errors import MuseError
from ...core.mind.work.records import Task
from ...core.store import Record
from ...core.text.strings import one_line
from ...core.text.wording import dot_join
from ...core.views.page import Page
from ..bindings import bind
from ..forms.mind_record import explain_not_editable, is_editable
from ..intents import AskToConfirm, Copy, Edit, OpenPalette, Run, RunTogether, forget_records
from ..screens.list_detail import Halves
from ..text import ACCENT, ERROR, FAINT, MUTED, cell, line, safe, spread
from ..widgets.line_input import LineEntry
from ..widgets.row_list import RowList
from ..widgets.tab_bar import CHOSEN, Tabs
from .filter import TextFilter
from .rows import ConsentRow, build_row
from .tabs import TABS, MindTab

_WIDE_ROW = 72


class _Filter(LineEntry):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("filter.keep", "enter,down", "submit", "to the list", show=True),
    ]


class MindScreen(Halves):
    """One shelf of one mind at a time. While it shows another mind, lines typed over it work in that mind too."""

    heading = "The mind"
    AUTO_FOCUS = "RowList"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(bind(f"mind.{s.id}", str(n + 1), f"shelf({n})", s.name) for n, s in enumerate(TABS)),
        bind("mind.next_shelf", "l,right", "step(1)", "next shelf"),
        bind("mind.previous_shelf", "h,left", "step(-1)", "previous shelf"),
        bind("pane.next_view", "]", "turn(1)", "views", help="next view: lasting, links, all…"),
        bind("pane.previous_view", "[", "turn(-1)", "previous view"),
        bind("app.filter", "f", "filter", "filter"),
        bind("pane.add", "a", "add", "add"),
        bind("pane.edit", "e", "edit", "correct"),
        bind("pane.forget", "x", "forget", "forget", help="forget; undo brings it back"),
        bind("mind.purge", "X", "purge", "purge", help="purge, from history and backups too"),
        bind("pane.select", "space", "select", "select", help="select several, then press a key for all of them"),
        bind("mind.done", "d", "verb('mind.done')", "done", help="resolve, complete, accept or grant"),
        bind("mind.cancel", "c", "verb('mind.cancel')", "cancel", help="let go, cancel, retire or revoke"),
        bind("mind.return", "p", "verb('mind.return')", "revisit", help="return to a memory, which undoes its fading"),
        bind("mind.copy", "y", "copy", "copy", help="copy its words"),
        bind("mind.dream", "D", "run('mind dream')", "dream"),
        bind("mind.other", "M", "other_mind", "other mind", help="the next mind, where there are several"),
    ]

    def __init__(self, muse: Companion) -> None:
        super().__init__(muse, RowList[Any](self._row))
        self._mind = muse.mind()
        self._sifter = TextFilter()
        self._in_mind = ExitStack()
        self._shelf = TABS[0]
        self._views: dict[str, str] = {}
        self._places: dict[tuple[str, str], object] = {}
        self._tabs = Tabs("Mind", numbered=True)
        self._filter = _Filter(compact=True, select_on_focus=False)
        self._asking = Horizontal(Static("Filter"), self._filter, classes="asking")
        self._asking.display = False

    @property
    def _view(self) -> str:
        return self._views.get(self._shelf.id) or next(iter(self._shelf.views))

    def compose(self) -> ComposeResult:
        """The shelves above the two halves."""
        yield self._tabs
        yield self.halves
        yield self._asking
        yield self.keys

    def on_mount(self) -> None:
        """List the memories."""
        self._list_anew()

    def on_unmount(self) -> None:
        """Go back to the mind that the dashboard was opened on."""
        self._in_mind.close()

    def reveal(self, record: Record) -> None:
        """Put the cursor on a record; show one that is on no shelf by itself."""
        for shelf in (shelf for shelf in TABS if isinstance(record, shelf.kinds)):
            for view, load in shelf.views.items():
                if any(each.id == record.id for each in load(self._mind)):
                    self._shelf, self._views[shelf.id] = shelf, view
                    self._places[shelf.id, view] = record.id
                    if self.is_mounted:
                        self._clear_filter()
                        self._list_anew()
                    return
        self.app.post_message(Run("muse show", {"id": record.reference}))

    def reload(self) -> None:
        """Read the mind again. The cursor stays on its record."""
        self.rows.show(self._load())
        self.show_detail()

    def page_of(self, item: Any) -> Page:
        """The record whole."""
        return self.muse.describe(item) if isinstance(item, Record) else item.page

    def noun_of(self, item: Any) -> str:
        """Its kind."""
        return "consent" if isinstance(item, ConsentRow) else super().noun_of(item)

    def show_detail(self) -> None:
        """The title and the keys follow the cursor too."""
        super().show_detail()
        shelf, current, marked = self._shelf, self.rows.current, len(self.rows.marked)
        views = Content("  ").join(map(self._view_tab, shelf.views)) if len(shelf.views) > 1 else Content()
        after = line(f"{marked:,} selected", ACCENT) if marked else views
        title = dot_join(len(self.muse.mind_names) > 1 and self._mind.name, shelf.name)
        self.rows.border_title = Content.assemble(line(title), "  " if after else "", after)
        keys = {id: word for id, (word, run) in shelf.verbs.items() if current and run(current)}
        if isinstance(current, Record):
            keys |= {"pane.edit": "correct"} if is_editable(current) else {}
            keys |= {"pane.forget": "forget", "list.open": keys.get("list.open", "open")}
        elif current:
            keys |= {"pane.edit": "change"}
        keys |= {"pane.add": "add"} if shelf.adds else {}
        keys |= {"app.filter": "filter"} | ({"pane.next_view": "views"} if len(shelf.views) > 1 else {})
        keys |= {"mind.other": "other mind"} if len(self.muse.mind_names) > 1 else {}
        self.keys.lead_with(keys | {"mind.next_shelf": "next shelf", "app.undo": "undo"})

    def on_row_list_chosen(self, event: RowList.Chosen) -> None:
        """Enter opens the detail, unless the shelf has more to do for that record."""
        event.stop()
        opens = self._shelf.verbs.get("list.open")
        if run := opens and opens[1](event.item):
            self.app.post_message(run)
        else:
            self.action_other_half()

    def on_tabs_chosen(self, event: Tabs.Chosen) -> None:
        """A shelf was clicked."""
        self.action_shelf(event.index)

    def on_input_changed(self) -> None:
        """Narrow the list at each key."""
        self.reload()

    def on_input_submitted(self) -> None:
        """Keep the filter, and go back to the list."""
        self._asking.display = bool(self._filter.value.strip())
        self.focus_list()

    def action_back(self) -> None:
        """Clear the filter before leaving."""
        if self._asking.display and self.focused is not self.detail and not self.rows.marked:
            self._clear_filter()
            self.reload()
        else:
            super().action_back()

    def action_filter(self) -> None:
        """Open the filter."""
        self._asking.display = True
        self.set_class(False, "opened")
        self.set_focus(self._filter)

    def action_shelf(self, index: int) -> None:
        """Show a shelf, with the cursor where it was left."""
        self._leave()
        self._shelf = TABS[index]
        self._list_anew()

    def action_step(self, by: int) -> None:
        """Show a neighbouring shelf."""
        self.action_shelf((TABS.index(self._shelf) + by) % len(TABS))

    def action_view(self, view: str) -> None:
        """Show one of the shelf's views."""
        self._leave()
        self._views[self._shelf.id] = view
        self._list_anew()

    def action_turn(self, by: int) -> None:
        """Show a neighbouring view."""
        views = list(self._shelf.views)
        self.action_view(views[(views.index(self._view) + by) % len(views)])

    def action_other_mind(self) -> None:
        """Show the next mind."""
        names = list(self.muse.mind_names)
        if len(names) == 1:
            self.notify("There is one mind. More are listed under [mind] tenants in the settings.")
            return
        name = names[(names.index(self._mind.name) + 1) % len(names)] if self._mind.name in names else names[0]
        self._enter(name)

    def action_add(self) -> None:
        """Start the line that adds one."""
        if self._shelf.adds:
            self.app.post_message(OpenPalette(self._shelf.adds))

    def action_select(self) -> None:
        """Add the record to the selection, or take it out."""
        self.rows.toggle_mark()
        self.show_detail()

    def action_edit(self) -> None:
        """Open the record's form."""
        current = self._owned()
        if isinstance(current, ConsentRow):
            self.app.post_message(OpenPalette(current.changes))
        elif current and is_editable(current):
            self.app.post_message(Edit(current))
        elif current:
            self.notify(explain_not_editable(current), severity="warning")

    def action_forget(self) -> None:
        """Forget the selection, or the record under the cursor."""
        targets = self.rows.targets if self.rows.marked else [self._owned()]
        if records := [each for each in targets if isinstance(each, Record)]:
            self.app.post_message(forget_records(*records))

    def action_purge(self) -> None:
        """Purge the record under the cursor, after a question."""
        if isinstance(record := self._owned(), Record):
            what = f"{record.id} “{one_line(record.label, 60)}”" if record.label else str(record.id)
            question = f"Purge {what} from the store, its history and its backups? It cannot be undone."
            purge = Run("muse forget", {"id": record.reference, "purge": True})
            self.app.post_message(AskToConfirm(question, partial(self.app.post_message, purge)))

    def action_verb(self, id: str) -> None:
        """Do what a key means on this shelf, to the selection or the record under the cursor."""
        if id in self._shelf.verbs:
            word, run = self._shelf.verbs[id]
            if runs := [each for each in map(run, self.rows.targets) if each]:
                self.rows.marked.clear()
                self.app.post_message(RunTogether(word, runs))

    def action_copy(self) -> None:
        """Copy the record's words."""
        if isinstance(record := self.rows.current, Record):
            self.app.post_message(Copy(getattr(record, "content", "") or record.label))

    def _enter(self, name: str) -> None:
        self._leave()
        self._places.clear()
        self._in_mind.close()
        self._in_mind.enter_context(self.muse.acting_as(self.muse.store.actor, mind=name))
        self._mind = self.muse.mind(name)
        self._list_anew()

    def _owned(self) -> Any:
        """The row under the cursor. A delegated task is changed in its owner's mind, so the screen goes there."""
        current = self.rows.current
        if isinstance(current, Task) and current.owner != self._mind.name:
            self._enter(current.owner)
            self.rows.go_to(current.id)
        return current

    def _leave(self) -> None:
        self._places[self._shelf.id, self._view] = self.rows.current and self.rows.current.id
        self.rows.marked.clear()
        self._clear_filter()

    def _clear_filter(self) -> None:
        with self.prevent(LineEntry.Changed):
            self._filter.value = ""
        self._asking.display = False
        self.set_class(False, "opened")
        self.focus_list()

    def _list_anew(self) -> None:
        self.rows.show(self._load(), keep_cursor=False)
        if wanted := self._places.get((self._shelf.id, self._view)):
            self.rows.go_to(wanted)
        self.show_detail()

    def _load(self) -> Sequence[Any]:
        mind, shelf = self._mind, self._shelf
        try:
            with self.muse.store.reading():
                counts = [len(each.waiting(mind)) for each in TABS]
                records = self._sifter.matching(mind, shelf.views[self._view](mind), self._filter.value)
            self.rows.empty = self._empty(shelf)
        except MuseError as error:
            counts, records, self.rows.empty = [0] * len(TABS), (), safe(str(error), ERROR)
        self._tabs.show([(each.name, n) for each, n in zip(TABS, counts, strict=True)], TABS.index(shelf))
        return records

    def _empty(self, shelf: MindTab) -> Content:
        if words := self._filter.value.strip():
            return Content.assemble(line(f"Nothing fits “{words}”."), "\n", self.key_hint("app.back", "clears it"))
        if self._view != next(iter(shelf.views)):
            return Content.assemble(f"Nothing under “{self._view}”.\n", self.key_hint("pane.next_view", "next view"))
        add = ["\n", self.key_hint("pane.add", "adds one")] if shelf.adds else []
        return Content.assemble(shelf.invitation, *add)

    def _view_tab(self, view: str) -> Content:
        click = Style.from_meta({"@click": f"screen.view('{view}')"})
        return line(view, CHOSEN if view == self._view else f"not bold {MUTED}").stylize(click)

    def _row(self, record: Any, width: int) -> Content:
        try:
            with self.muse.store.reading():
                entry = build_row(self._mind, record)
        except MuseError as error:
            return line(str(error), ERROR)
        state = cell(entry.state, self._shelf.state_cells, entry.tone).pad_right(2)
        aside = line(dot_join(width >= _WIDE_ROW and one_line(entry.about, 14), entry.aside), FAINT).truncate(
            width // 3, ellipsis=True
        )
        return spread(state + line(entry.words, MUTED if entry.faded else ""), aside.pad_left(1), width)
