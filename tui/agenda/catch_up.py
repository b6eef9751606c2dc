"""The catch-up screen, on which the dashboard opens after days away."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Static

from ...core.companion import Companion
from ...core.overview.agenda import AgendaItem
from ...core.overview.catch_up import gather_catch_up
from ...core.text.wording import long_day
from ...core.views.agenda import format_absence
from ..bindings import bind
from ..intents import Run
from ..text import GOOD, MUTED, PRIMARY, STRONG, line
from .item_screen import ItemScreen
from .rows import ItemRow, group_rows


class CatchUpScreen(ItemScreen):
    """Today, what was missed, the routine and three people. No key for a whole group touches today."""

    heading = "Catch-up"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("catch_up.skip", "R", "skip_routine", "skip routine", help="skip every routine repeat that was missed"),
        bind("catch_up.move_all", "S", "move_missed", "move all", help="move all that was missed"),
        bind("catch_up.drop_all", "C", "close_missed('drop')", "drop all", help="drop all that was missed, but goals"),
        bind(
            "catch_up.all_done", "D", "close_missed('done')", "all done", help="all that was missed is done, but goals"
        ),
    ]

    def __init__(self, muse: Companion) -> None:
        self._title = Static(classes="top")
        super().__init__(muse, self._title)
        self._missed: list[AgendaItem] = []
        self._has_routine = False

    def load_groups(self) -> Iterable[Sequence[ItemRow]]:
        """The four groups, each with the keys that clear it."""
        found, today = gather_catch_up(self.muse), self.muse.clock.today()
        self._missed, self._has_routine = [item for item in found.missed if not item.person_id], bool(found.routine)
        title = line(format_absence(found.days_away), f"bold {PRIMARY}")
        self._title.update(Content.assemble(title, "   ", (long_day(today, today), MUTED)))
        skip = self.format_hints({"catch_up.skip": "skip them all"})
        up_to_date = [ItemRow(None, line("✓ Nothing older is waiting.", GOOD), self.format_hints({"app.back": "back"}))]
        missed = _count_heading("Missed" if self._missed else "Days that went by", found.missed)
        return [
            group_rows(line("Today", f"bold {PRIMARY}"), found.today)
            or [ItemRow(None, line("Nothing is due today.", MUTED))],
            [] if self._missed or found.routine else up_to_date,
            group_rows(missed, found.missed, self.format_hints(self._bulk_keys), dated=True),
            group_rows(_count_heading("Routine", found.routine), found.routine, skip, dated=True),
            group_rows(line("Worth a word", STRONG), found.people),
        ]

    def list_keys(self, own: Mapping[str, str]) -> Mapping[str, str]:
        """The row's keys, then those for whole groups."""
        skip = {"catch_up.skip": "skip routine"} if self._has_routine else {}
        return {**own, **skip, **self._bulk_keys, "app.undo": "undo"} | ({"list.open": "open"} if own else {})

    def action_skip_routine(self) -> None:
        """Move the routine repeats on to their next times."""
        self.app.post_message(Run("muse catch-up", {"skip": True}))

    def action_move_missed(self) -> None:
        """Ask where to move all that was missed."""
        if self._missed:
            self.ask_to_move(self._missed)

    def action_close_missed(self, verb: str) -> None:
        """Finish or drop all that was missed. A goal is too large to go with the rest."""
        self.close_items(verb, [item for item in self._missed if item.kind != "goal"])

    @property
    def _bulk_keys(self) -> Mapping[str, str]:
        keys = {"catch_up.move_all": "move all"} if self._missed else {}
        if any(item.kind != "goal" for item in self._missed):
            keys |= {"catch_up.drop_all": "drop all", "catch_up.all_done": "all done"}
        return keys


def _count_heading(name: str, items: Sequence[AgendaItem]) -> Content:
    return Content.assemble((name, STRONG), (f"  {len(items):,}", MUTED))
