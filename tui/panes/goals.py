"""The Goals pane, where interests and ideas live too."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from ...core.plans.goals import is_active, is_late
from ...core.plans.records import Goal, Idea, Topic
from ...core.text.wording import dot_join
from ...core.views.goals import deadline_span, follows_steps, has_progress
from ...core.views.interests import expiry_span
from ...core.views.page import meter
from ..bindings import bind
from ..intents import OpenForm, Run
from ..text import ACCENT, ERROR, FAINT, GOOD, MUTED, PRIMARY, SECONDARY, TONES, line, spread, with_aside
from .pane import ALL, WIDE_ROW, Pane

Plan = Goal | Topic | Idea

_STEP = 10
_MEASURED = 30
_WITH_TAGS = 64
_PRIORITY_MARKS = {"high": ("▲ ", ACCENT), "normal": ("○ ", MUTED), "low": ("▽ ", FAINT)}


class GoalsPane(Pane[Plan]):
    """Goals, the most pressing first; then interests and ideas."""

    pane_id = "goals"
    heading = "Goals"
    areas = ("plans",)
    views = ("active", "done", ALL)
    kinds = (Goal, Topic, Idea)
    add_form = "new_goal"
    empty_text = ("What you mean to finish.", "keeps a goal")

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("goals.done", "d", "done", "done", help="done; or reopen it"),
        bind("goals.cancel", "c", "cancel", "cancel", help="give the goal up"),
        bind("goals.more", "+,=", "progress(1)", "progress", help="more progress"),
        bind("goals.less", "-", "progress(-1)", "less", help="less progress"),
        bind("goals.log", "L", "log", "log", help="add a dated line"),
        bind("pane.refile", "R", "refile", "refile", help="make it another kind"),
        bind("goals.promote", "p", "promote", "promote", help="make it a goal"),
        bind("goals.interest", "~", "open_form('new_topic')", "interest", help="note an interest"),
        bind("goals.idea", "*", "open_form('new_idea')", "idea", help="keep an idea"),
    ]

    @property
    def most_lines_per_row(self) -> int:  # pyright: ignore[reportIncompatibleVariableOverride]
        """A narrow pane with height to spare gives next steps a line of their own, if most rows have one."""
        rows = self.unfiltered[:_MEASURED]
        return 2 if 2 * sum(isinstance(each, Goal) and bool(each.next_step) for each in rows) >= len(rows) > 0 else 1

    def load(self, view: str) -> Sequence[Plan]:
        """Goals, interests and ideas; or the closed goals."""
        muse, everything = self.muse, view == ALL
        if view == "done":
            return [goal for goal in muse.goals.list(all=True) if not is_active(goal)]
        return [*muse.goals.list(all=everything), *muse.interests.list(all=everything), *muse.ideas.list()]

    def summary(self) -> Content:
        """How many goals are active, and how many of them late."""
        goals, today = [each for each in self.unfiltered if isinstance(each, Goal)], self.muse.clock.today()
        late = sum(is_late(goal, today) for goal in goals)
        return Content.assemble((f"{len(goals):,} active", MUTED), (f" · {late:,} late" if late else "", ERROR))

    def draw_row(self, record: Plan, width: int) -> Content | Sequence[Content]:
        """The title and the next step, then the deadline and the progress."""
        if isinstance(record, Goal):
            return self._draw_goal(record, width)
        mark, state = ("~ ", expiry_span(self.muse, record).text) if isinstance(record, Topic) else ("* ", "idea")
        left = Content.assemble((mark, SECONDARY), line(record.title))
        if width >= _WITH_TAGS:
            left = with_aside(left, line(record.rationale, FAINT), width - len(state) - 2)
        return spread(left, line(state, MUTED), width)

    def _draw_goal(self, goal: Goal, width: int) -> Content | Sequence[Content]:
        if not is_active(goal):
            mark = ("✓ ", GOOD) if goal.status == "done" else ("✗ ", FAINT)
            return spread(Content.assemble(mark, line(goal.title, MUTED)), line(goal.status, FAINT), width)
        due, bar = deadline_span(goal, self.muse.clock.today()), meter(goal.progress) if has_progress(goal) else ""
        left = Content.assemble(_PRIORITY_MARKS[goal.priority], line(goal.title))
        right = Content.assemble(
            line(due.text, TONES[due.tone]).truncate(10, ellipsis=True),
            " " if due.text and bar else "",
            (bar.rstrip("▱"), PRIMARY),
            (bar.lstrip("▰"), FAINT),
        )
        if width >= WIDE_ROW:
            count = f"{goal.steps_done}/{goal.steps_total}" if follows_steps(goal) else f"{goal.progress}%"
            right += Content.styled(f" {count:>4}" if bar else "", MUTED)
        # An imported goal's reminder repeats its title, which says nothing new.
        step = line(f"→ {goal.next_step}", MUTED) if goal.next_step not in (None, goal.title) else Content()
        room = width - right.cell_length - 2
        if self.row_height == 1:
            left = with_aside(left, step, room)
        if width >= _WITH_TAGS:
            left = with_aside(left, line(dot_join(*(f"#{tag}" for tag in goal.tags)), FAINT), room, whole=True)
        if width >= 2 * WIDE_ROW:
            left = with_aside(left, line(goal.criteria, FAINT), room)
        return [spread(left, right, width), step.pad_left(2) if step else step]

    def keys_for(self, record: Plan) -> Mapping[str, str]:
        """Closing for a goal, promoting for the others."""
        if not isinstance(record, Goal):
            return {"goals.promote": "promote", "pane.refile": "refile"}
        if not is_active(record):
            return {"goals.done": "reopen"}
        return {
            "list.open": "steps",
            "goals.done": "done",
            "pane.add": "add",
            "pane.edit": "edit",
            **({} if record.steps_total else {"goals.more": "progress"}),
            "pane.refile": "refile",
            "goals.log": "log",
            "goals.cancel": "cancel",
        }

    @property
    def open_label(self) -> str:  # pyright: ignore[reportIncompatibleVariableOverride]
        """A goal opens as its checklist."""
        return "steps" if isinstance(self.current, Goal) else "open"

    def action_choose(self) -> None:
        """Open a goal's checklist, and anything else in the detail."""
        if isinstance(self.current, Goal):
            self.post_message(Run("muse steps", {"id": self.current.id}))
        else:
            super().action_choose()

    def action_log(self) -> None:
        """Ask for a dated line."""
        if isinstance(self.current, Goal):
            self.post_message(OpenForm("log_line", [self.current]))
        elif self.current:
            self.notify("Only a goal has a log. Promote this one first.", severity="warning")

    def action_done(self) -> None:
        """Close the active goals; if there are none among the targets, reopen the closed ones."""
        goals = [each for each in self.targets if isinstance(each, Goal)]
        verb = "done" if any(map(is_active, goals)) else "reopen"
        self.run_on_targets(
            verb,
            lambda each: Run(f"muse {verb}", {"id": each.id}) if _is_goal(each, active=verb == "done") else None,
            "Only a goal can be done. Promote this one first, or forget it.",
        )

    def action_cancel(self) -> None:
        """Give goals up."""
        self.run_on_targets(
            "cancel",
            lambda each: Run("muse cancel", {"id": each.id}) if _is_goal(each) else None,
            "Only an active goal can be cancelled.",
        )

    def action_progress(self, steps: int) -> None:
        """Move progress by a tenth."""

        def stepped(each: Plan) -> Run | None:
            if not isinstance(each, Goal):
                return None
            return Run("muse progress", {"id": each.id, "percent": max(0, min(100, each.progress + steps * _STEP))})

        self.run_on_targets("progress", stepped, "Only a goal has progress. Promote this one first.", keep_marks=True)

    def action_promote(self) -> None:
        """Turn interests and ideas into goals."""
        self.run_on_targets(
            "promote",
            lambda each: None if isinstance(each, Goal) else Run("muse promote", {"id": each.id}),
            "That is a goal already.",
        )


def _is_goal(record: Plan, *, active: bool = True) -> bool:
    return isinstance(record, Goal) and is_active(record) == active
