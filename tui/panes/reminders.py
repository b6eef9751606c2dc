"""The Reminders pane, where loose to-dos live too."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from ...core.plans.records import Reminder, Todo
from ...core.plans.steps import step_status
from ...core.text.wording import dot_join, short_day
from ...core.views.page import Span
from ...core.views.reminders import format_quota, format_turns
from ...core.views.todos import todo_deadline_span
from ..bindings import bind
from ..intents import OpenForm, Run
from ..text import ACCENT, FAINT, GOOD, MUTED, TONES, WARNING, line, spread, with_aside
from .pane import ALL, WIDE_ROW, Pane

Item = Reminder | Todo

_NEVER_DUE = "A to-do is never due. Edit its deadline, or refile it as a reminder."


class RemindersPane(Pane[Item]):
    """Reminders by due time, today's first, then the loose to-dos. A said one stays until it is resolved."""

    pane_id = "reminders"
    heading = "Reminders"
    areas = ("plans",)
    views = ("open", "done", ALL)
    kinds = (Reminder, Todo)
    add_form = "new_reminder"
    empty_text = ("Things to be told, once.", "sets a reminder")
    _alarms: Mapping[str, Reminder] = {}

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("reminders.done", "d", "done", "done", help="done; or reopen a to-do"),
        bind("reminders.todo", "t", "open_form('new_todo')", "to-do", help="keep a to-do, which has no time"),
        bind("reminders.snooze", "s", "snooze", "snooze", help="snooze for a day"),
        bind("reminders.snooze_until", "S", "snooze_until", "snooze until", help="snooze until a time"),
        bind("reminders.dismiss", "c", "resolve('dismissed')", "dismiss", help="dismiss; cancel a to-do"),
        bind("reminders.stop", "C", "resolve('stop')", "stop", help="end a repeat"),
        bind("pane.refile", "R", "refile", "refile", help="make it another kind"),
    ]

    def load(self, view: str) -> Sequence[Item]:
        """The open ones first; the others last closed first. Only `all` has the to-dos of goals."""
        muse, today = self.muse, self.muse.clock.today()
        reminders = muse.reminders.list(all=view != "open")
        timed = sorted(filter(_is_open, reminders), key=lambda each: muse.clock.day(each.due) != today)
        if view == "open":
            return self._pair_alarms(timed, muse.todos.list_loose())
        todos = [todo for todo in muse.todos.list(all=True) if view == ALL or not todo.goal_id]
        closed = [each for each in (*reminders, *todos) if not _is_open(each)]
        closed.sort(key=lambda each: each.updated, reverse=True)
        return closed if view == "done" else [*timed, *filter(_is_open, todos), *closed]

    def _pair_alarms(self, reminders: Sequence[Reminder], todos: Sequence[Todo]) -> list[Item]:
        """A to-do and its own reminder are one row: the to-do in the reminder's place, until the reminder is due."""
        now, loose = self.muse.clock.utc(), {todo.id: todo for todo in todos}
        self._alarms = {each.todo_id: each for each in reversed(reminders) if each.todo_id in loose and each.todo_id}
        rows: list[Item] = []
        for reminder in reminders:
            todo = loose.pop(reminder.todo_id or "", None)
            rows.append(todo if todo and reminder.due > now else reminder)
        return [*rows, *loose.values()]

    def _reminder_of(self, item: Item) -> Reminder | None:
        return item if isinstance(item, Reminder) else self._alarms.get(item.id) if self.view == "open" else None

    def summary(self) -> Content:
        """How many are due, or else how many lie ahead; and how many to-dos there are."""
        now = self.muse.clock.utc()
        timed = [each for each in self.unfiltered if isinstance(each, Reminder)]
        due, todos = sum(each.due <= now for each in timed), len(self.unfiltered) - len(timed)
        counts = [line(f"{due:,} due", WARNING) if due else line(f"{len(timed):,} ahead", MUTED)] if timed else []
        return Content.styled(" · ", MUTED).join([*counts, *([line(f"{todos:,} to do", MUTED)] if todos else [])])

    @property
    def hints(self) -> Mapping[str, str]:
        """An empty pane offers both kinds."""
        return super().hints if self.current else {"pane.add": "add", "reminders.todo": "to-do", **super().hints}

    def draw_row(self, record: Item, width: int) -> Content:
        """The words, then when."""
        if not _is_open(record):
            mark = ("✓ ", GOOD) if step_status(record) == "done" else ("✗ ", FAINT)
            state = record.status if isinstance(record, Todo) else record.resolution or ""
            return spread(Content.assemble(mark, line(record.text, MUTED)), line(state, FAINT), width)
        return self._draw_todo(record, width) if isinstance(record, Todo) else self._draw_reminder(record, width)

    def _draw_todo(self, todo: Todo, width: int) -> Content:
        by = todo_deadline_span(todo, self.muse.clock.today())
        if alarm := self._reminder_of(todo):
            by = Span(self._format_due(alarm), by.tone)
        tags = dot_join(*(f"#{tag}" for tag in todo.tags)) if width >= WIDE_ROW else ""
        left = Content.assemble(
            ("☐ ", MUTED),
            ("▲ " if todo.priority == "high" else "", ACCENT),
            line(todo.text, MUTED if todo.priority == "low" else ""),
        )
        left = with_aside(left, line(tags, FAINT), width - len(by.text) - 2, whole=True)
        return spread(left, line(by.text, TONES[by.tone]), width)

    def _draw_reminder(self, reminder: Reminder, width: int) -> Content:
        now, wide = self.muse.clock.now(), width >= WIDE_ROW
        due = reminder.due <= now
        mark = ("! ", f"bold {WARNING}") if due else ("↻ " if reminder.every else "· ", MUTED)
        rule = line(reminder.every if reminder.every and wide else "", FAINT)
        turns = format_quota(reminder, now) or format_turns(reminder, now, 7 if wide else 4)
        right = line(turns, MUTED).pad_right(2 * bool(turns)) + line(
            self._format_due(reminder), WARNING if due else MUTED
        )
        left = with_aside(Content.assemble(mark, line(reminder.text)), rule, width - right.cell_length - 2)
        return spread(left, right, width)

    def _format_due(self, reminder: Reminder) -> str:
        clock = self.muse.clock
        local, today = reminder.due.astimezone(clock.zone), clock.today()
        ahead = (local.date() - today).days
        if -7 < ahead < 0:
            return f"due {-ahead}d ago"
        if ahead == 0:
            return f"said · {local:%H:%M}" if reminder.status == "delivered" else f"{local:%H:%M}"
        return f"{local:%a %H:%M}" if 0 < ahead < 7 else "due " * (ahead < 0) + short_day(local.date(), today)

    def keys_for(self, record: Item) -> Mapping[str, str]:
        """Resolving and snoozing; for a to-do, ticking."""
        if isinstance(record, Todo):
            keys = {"reminders.done": "done" if _is_open(record) else "reopen", "reminders.todo": "to-do"}
            return keys | {"pane.add": "remind", "pane.refile": "refile", "reminders.dismiss": "cancel"}
        if not _is_open(record):
            return {"reminders.snooze_until": "bring back"}
        keys = {"reminders.done": "done", "reminders.snooze": "snooze", "pane.add": "add", "reminders.todo": "to-do"}
        keys |= {"reminders.snooze_until": "until"} | ({"reminders.stop": "stop"} if record.every else {})
        return keys | {"pane.refile": "refile"}

    def action_done(self) -> None:
        """Close the open ones; if the targets are all closed to-dos, reopen them."""
        if all(isinstance(each, Todo) and not _is_open(each) for each in self.targets):
            self.run_on_targets("reopen", lambda each: Run("muse reopen", {"id": each.id}))
        else:
            self.action_resolve("done")

    def action_resolve(self, how: str) -> None:
        """Resolve the open reminders, and tick or cancel the open to-dos."""

        def close(each: Item) -> Run | None:
            if not _is_open(each):
                return None
            if isinstance(each, Todo):
                return Run("muse done" if how == "done" else "muse cancel", {"id": each.id})
            return Run("muse resolve", {"id": each.id, "how": how})

        closed = "closed already" if isinstance(self.current, Todo) else "resolved already. Snoozing brings it back"
        self.run_on_targets(how, close, f"That one is {closed}.")

    def action_snooze(self) -> None:
        """Put them off by a day."""
        self.run_on_targets(
            "snooze",
            lambda each: Run("muse snooze", {"id": alarm.id}) if (alarm := self._reminder_of(each)) else None,
            _NEVER_DUE,
        )

    def action_snooze_until(self) -> None:
        """Ask until when."""
        if reminders := list(filter(None, map(self._reminder_of, self.targets))):
            self.post_message(OpenForm("snooze_reminders", reminders))
            self.clear_marks()
        elif self.targets:
            self.notify(_NEVER_DUE, severity="warning")


def _is_open(item: Item) -> bool:
    return step_status(item) == "open"
