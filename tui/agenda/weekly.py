"""The weekly review's screen, a step at a time."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import ClassVar

from textual.binding import BindingType

from ...core.companion import Companion
from ...core.overview.agenda import WEEK
from ...core.overview.weekly import gather_weekly
from ...core.text.wording import dot_join, long_day
from ..bindings import bind
from ..intents import Run
from ..text import STRONG, line
from ..widgets.tab_bar import TabBar
from .item_screen import ItemScreen
from .rows import ItemRow, day_groups, group_rows

_STEPS = ("Finished", "Not moved", "Next week")
_FINISHED, _STALLED, _NEXT_WEEK = range(len(_STEPS))


class WeeklyScreen(ItemScreen):
    """What was finished, what has not moved, and next week."""

    heading = "Weekly review"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("weekly.next", "tab,n,l,right", "step(1)", "next", help="the next step; after the last, finish"),
        bind("weekly.previous", "shift+tab,p,h,left", "step(-1)", "previous", help="the previous step"),
        bind("weekly.keep", "y", "keep", "keep", help="keep it as it is, for another week"),
    ]

    def __init__(self, muse: Companion) -> None:
        self._tabs = TabBar("Weekly review")
        super().__init__(muse, self._tabs)
        self._step = _FINISHED

    def load_groups(self) -> Iterable[Sequence[ItemRow]]:
        """The rows of the current step."""
        review, today = gather_weekly(self.muse), self.muse.clock.today()
        counts = len(review.finished.items), len(review.stalled), len(review.next_week)
        self._tabs.show(list(zip(_STEPS, counts, strict=True)), self._step)
        if self._step == _FINISHED:
            self.rows.empty = line("Nothing was ticked off this week. Some weeks are like that.")
            heading = line(dot_join(f"Since {long_day(review.since, today)}", *review.finished.counts), STRONG)
            return [[row._replace(done=True) for row in group_rows(heading, review.finished.items, dated=True)]]
        if self._step == _STALLED:
            self.rows.empty = line("Nothing has stood still for a week.")
            return [
                group_rows(line("These have stood still. Do you still want them?", STRONG), review.stalled, dated=True)
            ]
        return day_groups(review.next_week, today + timedelta(1), WEEK, today)

    def list_keys(self, own: Mapping[str, str]) -> Mapping[str, str]:
        """The step's question first, then the way on."""
        if self._step == _STALLED and own:
            own = {"weekly.keep": "keep", "agenda.move": "move", "agenda.drop": "drop", **own}
        onward = {"weekly.next": "finish" if self._step == _NEXT_WEEK else "next step"}
        previous = {"weekly.previous": "previous"} if self._step else {}
        return {**own, **onward, "app.undo": "undo", **previous} | ({"list.open": "open"} if self.rows.subject else {})

    def on_tab_bar_chosen(self, event: TabBar.Chosen) -> None:
        """A step was clicked."""
        self.action_step(event.index - self._step)

    def action_step(self, by: int) -> None:
        """Show another step, or close after the last."""
        if self._step + by > _NEXT_WEEK:
            self.close()
        else:
            self._step = max(_FINISHED, self._step + by)
            self.reload(keep_cursor=False)

    def action_keep(self) -> None:
        """Keep the item under the cursor as it is."""
        if self._step == _STALLED and (item := self.open_item):
            self.app.post_message(Run("muse weekly", {"keep": item.id}))
