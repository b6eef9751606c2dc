"""An opened goal: its steps as a checklist, where one key adds, ticks or reorders."""

from typing import ClassVar

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.widgets import Input, Static

from ...core.companion import Companion
from ...core.errors import MuseError, NotFoundError
from ...core.plans.goals import is_active
from ...core.plans.records import Goal
from ...core.plans.steps import Step, step_status
from ...core.text.strings import strip_bullet
from ...core.text.wording import dot_join
from ...core.views.goals import goal_page
from ...core.views.page import Page, section
from ...core.views.todos import box_span, step_time_span
from ..bindings import bind
from ..intents import AskToConfirm, Edit, OpenForm, Run, RunTogether, forget_records
from ..text import ACCENT, ERROR, FAINT, MUTED, TONES, line, safe, spread
from ..widgets.line_input import LineEntry
from ..widgets.row_list import RowList
from .list_detail import ListDetailScreen

_HINT = "book the van by friday; or paste a list"


class StepEntry(LineEntry):
    """The line in which steps are typed. A pasted list is several steps."""

    BINDINGS: ClassVar[list[BindingType]] = [bind("checklist.keep", "enter", "submit", "add")]

    class ListPasted(Message):
        """Several lines were pasted."""

        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    def on_paste(self, event: events.Paste) -> None:
        """Hand a list on, where a line would join it into one step."""
        if len(event.text.strip().splitlines()) > 1:
            event.prevent_default()
            event.stop()
            self.post_message(self.ListPasted(event.text))


class ChecklistScreen(ListDetailScreen):
    """A goal's steps in their order, beside the rest of its page."""

    heading = "Steps"
    AUTO_FOCUS = "RowList"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("pane.add", "a", "add", "add", help="add steps, one after another"),
        bind("checklist.tick", "space,d", "tick", "tick", help="tick the step, or untick it"),
        bind("checklist.down", "J,shift+down", "reorder(1)", "move down", help="move the step down"),
        bind("checklist.up", "K,shift+up", "reorder(-1)", "move up", help="move the step up"),
        bind("pane.edit", "e", "on_step('edit')", "edit", help="edit the step"),
        bind("checklist.cancel", "c", "on_step('cancel')", "cancel", help="cross the step out: it no longer counts"),
        bind("pane.forget", "x", "on_step('forget')", "forget", help="forget the step; undo brings it back"),
        bind("pane.refile", "R", "on_step('refile')", "refile", help="make the step a reminder, or another kind"),
        bind("goals.log", "L", "on_goal('log')", "log", help="add a dated line to the goal"),
        bind("checklist.edit_goal", "E", "on_goal('edit')", "edit goal"),
        bind("checklist.close_goal", "D", "on_goal('done')", "goal done", help="close the goal, or reopen it"),
    ]

    def __init__(self, muse: Companion, goal: Goal, step_id: str = "") -> None:
        super().__init__(muse, RowList[Step](self._draw_row))
        self._goal, self._reveal_id = goal, step_id
        self._entry = StepEntry("", _HINT, compact=True, select_on_focus=False)
        self._entry_line = Horizontal(Static("New step"), self._entry, classes="input-line")
        self._entry_line.display = False
        self._sent: list[str] = []

    @property
    def typed(self) -> str:
        """The steps that are typed and not yet kept."""
        return "\n".join([*self._sent, self._entry.value]).strip()

    def compose(self) -> ComposeResult:
        """The line for a new step, and the steps beside the goal's page."""
        yield from (self._entry_line, self.body, self.keys)

    def on_mount(self) -> None:
        """Start on the step that was asked for, or else on the next one."""
        self.reload()
        upcoming = next((step.id for step in self.rows.items if step_status(step) == "open"), "")
        self.rows.go_to(self._reveal_id or upcoming)

    def reload(self) -> None:
        """Read the goal again, and close if it is gone. A new step takes the cursor."""
        before = {step.id for step in self.rows.items}
        try:
            with self.muse.store.reading():
                self._goal = goal = self.muse.goals.get(self._goal.id)
                steps = self.muse.goals.list_steps(goal.id)
        except NotFoundError:
            self.close()
            return
        except MuseError as error:
            self.rows.empty = safe(str(error), ERROR)
            self.rows.show(())
            return
        self.rows.empty = Content.assemble("No steps yet.\n", self.key_hint("pane.add", "adds the first"))
        self.rows.show(steps)
        if self._entry.has_focus and steps and steps[-1].id not in before:
            self.rows.action_last()
        count = goal.steps_total and f"{goal.steps_done} of {goal.steps_total}"
        self.rows.border_title = line(dot_join("Steps", count))
        self.show_detail()

    def page_of(self, item: Step | None) -> Page:
        """The goal without its steps, and the note of the step under the cursor."""
        page = goal_page(self.muse, self._goal, steps=False)
        return replace(
            page, blocks=[page.blocks[0], *section("This step", item.note if item else ""), *page.blocks[1:]]
        )

    def noun_of(self, item: Step | None) -> str:
        """The detail is the goal's."""
        return "goal"

    def show_detail(self) -> None:
        """The goal's page stays, with or without steps. The keys follow the cursor."""
        self.show_page(self.rows.current, self._goal.id)
        self.rows.border_subtitle = None
        self._show_keys()

    def on_descendant_focus(self) -> None:
        """The line for a new step shows while it has the keys or holds words."""
        self._entry_line.display = self._entry.has_focus or bool(self._entry.value)
        self._show_keys()

    def on_row_list_chosen(self, event: RowList.Chosen) -> None:
        """Enter shows the goal's page; it ticks nothing."""
        event.stop()
        self.action_switch_focus()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        """Keep the step and be ready for the next. An empty line ends the adding."""
        event.stop()
        text, self._entry.value = self._entry.value, ""
        if text.strip():
            self._add([text])
        else:
            self.focus_list()

    def on_step_entry_list_pasted(self, event: StepEntry.ListPasted | events.Paste) -> None:
        """Keep each line as a step, without its bullet."""
        event.stop()
        if lines := [step for each in event.text.splitlines() if (step := strip_bullet(each).strip())]:
            self._add(lines)

    on_paste = on_step_entry_list_pasted

    def working(self, status: str) -> None:
        """Another Muse is writing. Typing goes on meanwhile."""

    def succeeded(self) -> None:
        """The oldest step that was sent is kept."""
        del self._sent[:1]

    def refused(self, reason: str) -> None:
        """Say why, and give the words back."""
        self._entry.refill(" ".join([*self._sent[:1], self._entry.value]).strip())
        del self._sent[:1]
        self.action_add()
        self.app.notify(reason, severity="error")

    def action_add(self) -> None:
        """Give the keys to the line for a new step."""
        self._entry_line.display = True
        self.set_focus(self._entry)

    def action_tick(self) -> None:
        """Tick an open step and go on to the next, or open a closed one again."""
        if step := self.rows.current:
            is_open = step_status(step) == "open"
            self.app.post_message(Run("muse done" if is_open else "muse reopen", {"id": step.id}))
            self.rows.action_move(is_open)

    def action_reorder(self, by: int) -> None:
        """Swap the step with its neighbour."""
        place = self.rows.index + 1 + by
        if (step := self.rows.current) and 1 <= place <= len(self.rows.items):
            self.app.post_message(Run("muse edit", {"id": step.id, "changes": {"position": [str(place)]}}))

    def action_on_step(self, verb: str) -> None:
        """Edit, cancel, forget or refile the step under the cursor."""
        if step := self.rows.current:
            cancel = Run("muse cancel" if step_status(step) != "cancelled" else "muse reopen", {"id": step.id})
            intents = {"edit": Edit(step), "forget": forget_records(step), "refile": OpenForm("refile", [step])}
            self.app.post_message(intents.get(verb, cancel))

    def action_on_goal(self, verb: str) -> None:
        """Log on the goal, edit it, or close or reopen it."""
        goal = self._goal
        close = Run("muse done" if is_active(goal) else "muse reopen", {"id": goal.id})
        self.app.post_message({"log": OpenForm("log_line", [goal]), "edit": Edit(goal)}.get(verb, close))

    def action_back(self) -> None:
        """Leave the line for a new step, and then the screen. Words in that line are dropped only on a yes."""
        if self._entry.has_focus:
            self.focus_list()
        elif self._entry.value.strip() and not self.detail.has_focus:
            self.app.post_message(AskToConfirm("Discard the step that you typed?", self.close))
        else:
            super().action_back()

    def _add(self, texts: list[str]) -> None:
        self._sent.append("; ".join(texts))
        runs = [Run("muse todo", {"text": text, "goal": self._goal.id}) for text in texts]
        self.app.post_message(RunTogether("keep", runs, form=self))

    def _show_keys(self) -> None:
        goal, step = self._goal, self.rows.current
        keys = {"pane.add": "add"}
        if step:
            keys["checklist.tick"] = "tick" if step_status(step) == "open" else "untick"
            if is_active(goal) and goal.steps_total and not goal.next_step:
                keys["checklist.close_goal"] = "goal done"
            keys |= {"checklist.down": "move down", "checklist.up": "up", "pane.edit": "edit", "goals.log": "log"}
            keys |= {"pane.refile": "refile", "pane.forget": "forget", "app.undo": "undo"}
        keys |= {"goals.log": "log", "checklist.edit_goal": "edit goal"}
        self.keys.set_leading({"checklist.keep": "add"} if self._entry.has_focus else keys)

    def _draw_row(self, step: Step, width: int) -> Content:
        box, when = box_span(step), step_time_span(step, self.muse.clock.now())
        is_open = step_status(step) == "open"
        aside = dot_join(*(f"#{tag}" for tag in step.tags), step.note)
        left = Content.assemble(
            (f"{box.text} ", TONES[box.tone]),
            ("▲ " if is_open and step.priority == "high" else "", ACCENT),
            line(step.text, "" if is_open else MUTED),
            line(aside, FAINT).pad_left(2 * bool(aside)),
        )
        return spread(left, line(when.text, TONES[when.tone]), width)
