"""Search over everything, as you type."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content, Span
from textual.widgets import Static

from ...core.companion import Companion
from ...core.errors import MuseError, StoreError
from ...core.search.builder import SHORT_BACKLOG
from ...core.search.hits import Hit
from ...core.store import Record
from ...core.views.page import Page
from ..bindings import bind
from ..intents import GoTo
from ..text import ACCENT, ERROR, FAINT, MUTED, WARNING, line, safe, spread
from ..widgets.line_input import LineEntry
from ..widgets.row_list import RowList
from ..widgets.wrapping import wrap
from .list_detail import ListDetailScreen
from .search_thread import run_on_search_thread, start_on_search_thread

_MOST_HITS = 50
_WAIT_SECONDS = 1.5
_MATCH = f"bold underline {ACCENT}"
_EMPTY_TEXT = "Goals, to-dos, articles, reminders, people, notes and drafts.\nA word's start or one 汉字 is enough."


def _highlight(text: str, ranges: Sequence[tuple[int, int]], style: str) -> Content:
    return safe(text, style).add_spans([Span(start, end, _MATCH) for start, end in ranges])


def _draw_hit(hit: Hit, width: int) -> Sequence[Content]:
    name = line(f"{hit.kind} #{hit.id}" if isinstance(hit.id, int) else hit.id, FAINT)
    title, snippet = _highlight(hit.title, hit.title_matches, ""), _highlight(hit.snippet, hit.snippet_matches, MUTED)
    if hit.kind not in ("note", "draft") and hit.snippet.startswith(hit.title.rstrip("…")[:100]):
        # The snippet opens with the title, so it goes on from where the first line ends.
        title = next(wrap(title, width - name.cell_length - 1))
        snippet = snippet[len(snippet) - len(hit.snippet[len(title) :].lstrip(" ·")) :]
    # The first match must be in sight, however narrow the row.
    first = min((span for span in snippet.spans if span.style == _MATCH), default=None)
    if first and snippet[: first.end].cell_length > width - 4:
        snippet = safe("…", MUTED) + snippet[max(0, first.start - width // 6) :]
    return [spread(title, name, width), snippet.pad_left(2)]


class _SearchInput(LineEntry):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("search.go", "enter", "screen.go", "go to it"),
        bind("search.down", "down,ctrl+n", "screen.move(1)", "choose", show=True, help="the next result"),
        bind("search.up", "up", "screen.move(-1)", "up", help="the result above"),
        bind("search.page_down", "pagedown", "screen.page(1)", "page down"),
        bind("search.page_up", "pageup", "screen.page(-1)", "page up"),
    ]


class SearchScreen(ListDetailScreen):
    """A field, what it finds, and the record under the cursor."""

    heading = "Search"
    AUTO_FOCUS = "Input"
    shrinks_list = False  # the detail would jump with each letter typed
    BINDINGS: ClassVar[list[BindingType]] = [bind("search.go", "enter", "go", "go to it")]

    def __init__(self, muse: Companion) -> None:
        rows = RowList[Hit](_draw_hit, row_height=2, classes="highlighted")
        rows.can_focus = False
        super().__init__(muse, rows)
        self._field = _SearchInput(compact=True, select_on_focus=False)
        self._search_task: asyncio.Task[None] | None = None
        self._last_query = ""
        self._is_early, self._is_building = False, True

    @property
    def stale(self) -> bool:
        """Whether a search is still under way."""
        return self._search_task is not None and not self._search_task.done()

    def compose(self) -> ComposeResult:
        """The field above the list and the detail."""
        yield Horizontal(Static("Search"), self._field, classes="input-line")
        yield self.body
        yield self.keys

    def on_mount(self) -> None:
        """Have the index ready by the time a word is typed."""
        start_on_search_thread(partial(self._build_index, self.muse.mind_name))
        self.keys.set_leading({"search.go": "go to it", "screen.other_half": "detail"})
        self._show_hits("", [], [])

    def on_unmount(self) -> None:
        """Cancel the running search."""
        if self._search_task:
            self._search_task.cancel()

    def reload(self) -> None:
        """Search again. One that has not started yet is dropped, so that only the last words cost anything."""
        if self._search_task:
            self._search_task.cancel()
        self._search_task = asyncio.create_task(self._find(self._field.value))

    def page_of(self, item: Hit) -> Page:
        """The record that was found."""
        return self.muse.describe(self._get_record(item))

    def noun_of(self, item: Hit) -> str:
        """Its kind."""
        return item.kind

    def focus_list(self) -> None:
        """Focus the field, whose keys move the list's cursor."""
        self.set_focus(self._field)

    def on_input_changed(self) -> None:
        """Search at each key."""
        self.reload()

    async def action_go(self) -> None:
        """Go to the record, once the results are those of the words as they stand."""
        if await self._wait_for_results() and self.rows.current:
            self._go_to(self.rows.current)

    def on_row_list_chosen(self, event: RowList.Chosen) -> None:
        """A result was double-clicked."""
        event.stop()
        self._go_to(event.item)

    async def action_move(self, by: int) -> None:
        """Move among the results."""
        await self._wait_for_results()
        self.rows.action_move(by)

    def action_page(self, by: int) -> None:
        """Move among the results by pages."""
        self.rows.action_page(by)

    def _build_index(self, mind: str) -> None:
        """On the search thread: one step, and then the next behind any search that waits."""
        if self.muse.search.builder.advance(mind):
            start_on_search_thread(partial(self._build_index, mind))
        else:
            self.muse.search.warm(mind)
            self._is_building = False
            self.call_later(lambda: self._is_early and self.reload())

    async def _wait_for_results(self) -> bool:
        if self._search_task:
            await asyncio.wait([self._search_task], timeout=_WAIT_SECONDS)
        return not self.stale

    async def _find(self, words: str) -> None:
        problems: list[StoreError] = []
        muse, mind = self.muse, self.muse.mind_name

        def find() -> list[Hit]:
            with muse.acting_as(muse.store.actor, mind=mind):
                early = muse.search.find_early(words, _MOST_HITS, backlog=SHORT_BACKLOG)
                if early is not None and not self._is_building:
                    self._is_building = True
                    start_on_search_thread(partial(self._build_index, mind))
                self._is_early = early is not None
                return muse.search.find(words, _MOST_HITS, skipped=problems) if early is None else early

        future = run_on_search_thread(find)
        try:
            if not (await asyncio.wait([future], timeout=0.25))[0]:
                self.rows.border_title = line("Reading the store…", MUTED)
            self._show_hits(words, await future, problems)
        except MuseError as error:
            self._show_hits(words, [], [error])
        finally:
            future.cancel()

    def _show_hits(self, words: str, hits: Sequence[Hit], problems: Sequence[MuseError]) -> None:
        found = f"The best {_MOST_HITS}" if len(hits) == _MOST_HITS else f"{len(hits)} found"
        warning = line(f"  Not searched: {problems[0]}", WARNING).pad_left(2) if problems and hits else ""
        self.rows.border_title = line(found) + warning if words.strip() else None
        nothing = line(f"Nothing holds “{words.strip()}”.") + "\nTry fewer or shorter words."
        if self._is_early:
            self.rows.border_title = line(f"{len(hits)} so far") + line("building the index…", MUTED).pad_left(2)
            nothing = line("Nothing yet.") + "\nThe results will show when the index is built."
        self.rows.empty = safe(str(problems[0]), ERROR) if problems else nothing if words.strip() else safe(_EMPTY_TEXT)
        self.rows.show(hits, keep_cursor=words == self._last_query)
        self._last_query = words
        self.show_detail()

    def _get_record(self, hit: Hit) -> Record:
        return self.muse.get(f"#{hit.id}" if isinstance(hit.id, int) else hit.id)

    def _go_to(self, hit: Hit) -> None:
        try:
            record = self._get_record(hit)
        except MuseError as error:
            self.notify(str(error), severity="error")
        else:
            self.app.post_message(GoTo(record))
