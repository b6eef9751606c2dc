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
from ..screens.list_detail import ListDetailScreen
from ..text import ACCENT, ERROR, FAINT, MUTED, cell, line, safe, spread
from ..widgets.line_input import LineEntry
from ..widgets.row_list import RowList
from ..widgets.tab_bar import CHOSEN, TabBar
from .filter import TextFilter
from .rows import ConsentRow, build_row
from .tabs import TABS, MindTab

_WIDE_ROW = 72


class _Filter(LineEntry):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("filter.keep", "enter,down", "submit", "to the list", show=True),
    ]


class MindScreen(ListDetailScreen):
    """One tab of one mind at a time. While it shows another mind, lines typed over it work in that mind too."""

    heading = "The mind"
    AUTO_FOCUS = "RowList"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(bind(f"mind.{s.id}", str(n + 1), f"show_tab({n})", s.name) for n, s in enumerate(TABS)),
        bind("mind.next_shelf", "l,right", "step(1)", "next tab"),
        bind("mind.previous_shelf", "h,left", "step(-1)", "previous tab"),
        bind("pane.next_view", "]", "cycle_view(1)", "views", help="next view: lasting, links, all…"),
        bind("pane.previous_view", "[", "cycle_view(-1)", "previous view"),
        bind("app.filter", "f", "filter", "filter"),
        bind("pane.add", "a", "add", "add"),
        bind("pane.edit", "e", "edit", "correct"),
        bind("pane.forget", "x", "forget", "forget", help="forget; undo brings it back"),
        bind("mind.purge", "X", "purge", "purge", help="purge, from history and backups too"),
        bind("pane.select", "space", "select", "select", help="select several, then press a key for all of them"),
        bind("mind.done", "d", "apply('mind.done')", "done", help="resolve, complete, accept or grant"),
        bind("mind.cancel", "c", "apply('mind.cancel')", "cancel", help="let go, cancel, retire or revoke"),
        bind("mind.return", "p", "apply('mind.return')", "revisit", help="return to a memory, which undoes its fading"),
        bind("mind.copy", "y", "copy", "copy", help="copy its words"),
        bind("mind.dream", "D", "run('mind dream')", "dream"),
        bind("mind.other", "M", "other_mind", "other mind", help="the next mind, where there are several"),
    ]

    def __init__(self, muse: Companion) -> None:
        super().__init__(muse, RowList[Any](self._draw_row))
        self._mind = muse.mind()
        self._text_filter = TextFilter()
        self._mind_context = ExitStack()
        self._tab = TABS[0]
        self._hidden_tabs: list[int] = []
        self._views: dict[str, str] = {}
        self._cursors: dict[tuple[str, str], object] = {}
        self._tab_bar = TabBar("Mind", numbered=True)
        self._filter = _Filter(compact=True, select_on_focus=False)
        self._filter_line = Horizontal(Static("Filter"), self._filter, classes="input-line")
        self._filter_line.display = False

    @property
    def _view(self) -> str:
        return self._views.get(self._tab.id) or next(iter(self._tab.views))

    def compose(self) -> ComposeResult:
        """The tabs above the list and the detail."""
        yield self._tab_bar
        yield self.body
        yield self._filter_line
        yield self.keys

    def on_mount(self) -> None:
        """List the memories."""
        self._show_view()

    def on_unmount(self) -> None:
        """Go back to the mind that the dashboard was opened on."""
        self._mind_context.close()

    def reveal(self, record: Record) -> None:
        """Put the cursor on a record; show one that is in no tab by itself."""
        for tab in (tab for tab in TABS if isinstance(record, tab.kinds)):
            for view, load in tab.views.items():
                if any(each.id == record.id for each in load(self._mind)):
                    self._tab, self._views[tab.id] = tab, view
                    self._cursors[tab.id, view] = record.id
                    if self.is_mounted:
                        self._clear_filter()
                        self._show_view()
                    return
        self.app.post_message(Run("muse show", {"id": record.reference}))

    def reload(self) -> None:
        """Read the mind again. The cursor stays on its record."""
        self.rows.show(self._load())
        self.show_detail()

    def page_of(self, item: Any) -> Page:
        """The record's page."""
        return self.muse.describe(item) if isinstance(item, Record) else item.page

    def noun_of(self, item: Any) -> str:
        """Its kind."""
        return "consent" if isinstance(item, ConsentRow) else super().noun_of(item)

    def show_detail(self) -> None:
        """The title and the keys follow the cursor too."""
        super().show_detail()
        tab, current, marked = self._tab, self.rows.current, len(self.rows.marked)
        views = Content("  ").join(map(self._draw_view_tab, tab.views)) if len(tab.views) > 1 else Content()
        after = line(f"{marked:,} selected", ACCENT) if marked else views
        title = dot_join(len(self.muse.mind_names) > 1 and self._mind.name, tab.name)
        self.rows.border_title = Content.assemble(line(title), "  " if after else "", after)
        keys = {id: word for id, (word, run) in tab.actions.items() if current and run(current)}
        if isinstance(current, Record):
            keys |= {"pane.edit": "correct"} if is_editable(current) else {}
            keys |= {"pane.forget": "forget", "list.open": keys.get("list.open", "open")}
        elif current:
            keys |= {"pane.edit": "change"}
        keys |= {"pane.add": "add"} if tab.add_line else {}
        keys |= {"app.filter": "filter"} | ({"pane.next_view": "views"} if len(tab.views) > 1 else {})
        keys |= {"mind.other": "other mind"} if len(self.muse.mind_names) > 1 else {}
        self.keys.set_leading(keys | {"mind.next_shelf": "next tab", "app.undo": "undo"})

    def on_row_list_chosen(self, event: RowList.Chosen) -> None:
        """Enter opens the detail, unless the tab has more to do for that record."""
        event.stop()
        opens = self._tab.actions.get("list.open")
        if run := opens and opens[1](event.item):
            self.app.post_message(run)
        else:
            self.action_switch_focus()

    def on_tab_bar_chosen(self, event: TabBar.Chosen) -> None:
        """A tab was clicked."""
        self.action_show_tab(event.index)

    def on_input_changed(self) -> None:
        """Narrow the list at each key."""
        self.reload()

    def on_input_submitted(self) -> None:
        """Keep the filter, and go back to the list."""
        self._filter_line.display = bool(self._filter.value.strip())
        self.focus_list()

    def action_back(self) -> None:
        """Clear the filter before leaving."""
        if self._filter_line.display and self.focused is not self.detail and not self.rows.marked:
            self._clear_filter()
            self.reload()
        else:
            super().action_back()

    def action_filter(self) -> None:
        """Open the filter."""
        self._filter_line.display = True
        self.set_class(False, "opened")
        self.set_focus(self._filter)

    def action_show_tab(self, index: int) -> None:
        """Show a tab, with the cursor where it was left."""
        self._leave_view()
        self._tab = TABS[index]
        self._show_view()

    def action_step(self, by: int) -> None:
        """Show a neighbouring tab, of those that are not hidden."""
        shown = [index for index in range(len(TABS)) if index not in self._hidden_tabs]
        self.action_show_tab(shown[(shown.index(TABS.index(self._tab)) + by) % len(shown)])

    def action_view(self, view: str) -> None:
        """Show one of the tab's views."""
        self._leave_view()
        self._views[self._tab.id] = view
        self._show_view()

    def action_cycle_view(self, by: int) -> None:
        """Show a neighbouring view."""
        views = list(self._tab.views)
        self.action_view(views[(views.index(self._view) + by) % len(views)])

    def action_other_mind(self) -> None:
        """Show the next mind."""
        names = list(self.muse.mind_names)
        if len(names) == 1:
            self.notify("There is one mind. More are listed under [mind] tenants in the settings.")
            return
        name = names[(names.index(self._mind.name) + 1) % len(names)] if self._mind.name in names else names[0]
        self._switch_mind(name)

    def action_add(self) -> None:
        """Open the palette with the command that adds a record to this tab."""
        if self._tab.add_line:
            self.app.post_message(OpenPalette(self._tab.add_line))

    def action_select(self) -> None:
        """Add the record to the selection, or take it out."""
        self.rows.toggle_mark()
        self.show_detail()

    def action_edit(self) -> None:
        """Open the record's form."""
        current = self._get_row_in_owner_mind()
        if isinstance(current, ConsentRow):
            self.app.post_message(OpenPalette(current.edit_line))
        elif current and is_editable(current):
            self.app.post_message(Edit(current))
        elif current:
            self.notify(explain_not_editable(current), severity="warning")

    def action_forget(self) -> None:
        """Forget the selection, or the record under the cursor."""
        targets = self.rows.targets if self.rows.marked else [self._get_row_in_owner_mind()]
        if records := [each for each in targets if isinstance(each, Record)]:
            self.app.post_message(forget_records(*records))

    def action_purge(self) -> None:
        """Purge the record under the cursor, after a question."""
        if isinstance(record := self._get_row_in_owner_mind(), Record):
            what = f"{record.id} “{one_line(record.label, 60)}”" if record.label else str(record.id)
            question = f"Purge {what} from the store, its history and its backups? It cannot be undone."
            purge = Run("muse forget", {"id": record.reference, "purge": True})
            self.app.post_message(AskToConfirm(question, partial(self.app.post_message, purge)))

    def action_apply(self, id: str) -> None:
        """Do what a key means in this tab, to the selection or the record under the cursor."""
        if id in self._tab.actions:
            word, run = self._tab.actions[id]
            if runs := [each for each in map(run, self.rows.targets) if each]:
                self.rows.marked.clear()
                self.app.post_message(RunTogether(word, runs))

    def action_copy(self) -> None:
        """Copy the record's words."""
        if isinstance(record := self.rows.current, Record):
            self.app.post_message(Copy(getattr(record, "content", "") or record.label))

    def _switch_mind(self, name: str) -> None:
        self._leave_view()
        self._cursors.clear()
        self._mind_context.close()
        self._mind_context.enter_context(self.muse.acting_as(self.muse.store.actor, mind=name))
        self._mind = self.muse.mind(name)
        self._show_view()

    def _get_row_in_owner_mind(self) -> Any:
        """The row under the cursor. A delegated task is changed in its owner's mind, so the screen goes there."""
        current = self.rows.current
        if isinstance(current, Task) and current.owner != self._mind.name:
            self._switch_mind(current.owner)
            self.rows.go_to(current.id)
        return current

    def _leave_view(self) -> None:
        self._cursors[self._tab.id, self._view] = self.rows.current and self.rows.current.id
        self.rows.marked.clear()
        self._clear_filter()

    def _clear_filter(self) -> None:
        with self.prevent(LineEntry.Changed):
            self._filter.value = ""
        self._filter_line.display = False
        self.set_class(False, "opened")
        self.focus_list()

    def _show_view(self) -> None:
        self.rows.show(self._load(), keep_cursor=False)
        if wanted := self._cursors.get((self._tab.id, self._view)):
            self.rows.go_to(wanted)
        self.show_detail()

    def _load(self) -> Sequence[Any]:
        mind, tab = self._mind, self._tab
        self._hidden_tabs = []
        try:
            with self.muse.store.reading():
                counts = [len(each.load_pending(mind)) for each in TABS]
                self._hidden_tabs = [n for n, each in enumerate(TABS) if each is not tab and each.is_hidden(mind)]
                records = self._text_filter.apply(mind, tab.views[self._view](mind), self._filter.value)
            self.rows.empty = self._draw_empty_state(tab)
        except MuseError as error:
            counts, records, self.rows.empty = [0] * len(TABS), (), safe(str(error), ERROR)
        names = [(each.name, n) for each, n in zip(TABS, counts, strict=True)]
        self._tab_bar.show(names, TABS.index(tab), self._hidden_tabs)
        return records

    def _draw_empty_state(self, tab: MindTab) -> Content:
        if words := self._filter.value.strip():
            return Content.assemble(line(f"Nothing fits “{words}”."), "\n", self.key_hint("app.back", "clears it"))
        if self._view != next(iter(tab.views)):
            return Content.assemble(f"Nothing under “{self._view}”.\n", self.key_hint("pane.next_view", "next view"))
        add = ["\n", self.key_hint("pane.add", "adds one")] if tab.add_line else []
        return Content.assemble(tab.empty_text, *add)

    def _draw_view_tab(self, view: str) -> Content:
        click = Style.from_meta({"@click": f"screen.view('{view}')"})
        return line(view, CHOSEN if view == self._view else f"not bold {MUTED}").stylize(click)

    def _draw_row(self, record: Any, width: int) -> Content:
        try:
            with self.muse.store.reading():
                row = build_row(self._mind, record)
        except MuseError as error:
            return line(str(error), ERROR)
        state = cell(row.state, self._tab.state_cells, row.tone).pad_right(2)
        aside = line(dot_join(width >= _WIDE_ROW and one_line(row.about, 14), row.aside), FAINT).truncate(
            width // 3, ellipsis=True
        )
        return spread(state + line(row.words, MUTED if row.faded else ""), aside.pad_left(1), width)
