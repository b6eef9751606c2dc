"""Runs the commands that keys, forms and the palette ask for, and reports each outcome."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from io import BytesIO
from typing import Any, TypeVar

from textual.app import App
from textual.message import Message

from ..core.commands import Answer, CommandRequest, parse_line, run_request
from ..core.commands.batch import run_batch
from ..core.companion import Companion
from ..core.errors import MuseError, QuestionError
from ..core.log import log_error
from ..core.store.lock import BusyError
from ..core.views.page import meter
from .intents import AskToChoose, CommandListener, Run
from .people_worker import PeopleWorker
from .recovery import Recovery
from .write_queue import WriteQueue

T = TypeVar("T")

_PROGRESS_LABELS = {
    "muse import": "Importing",
    "muse export": "Exporting",
    "muse refresh": "Refreshing",
    "muse save": "Fetching",
    "muse subscribe": "Subscribing",
}
_ASKING = "Esc stops · Asking the model"
_WAITING = "Waiting for another Muse…"
_SAVING = "Saving…"
_STILL_BUSY = "Another Muse is still writing. Nothing was changed. Let it finish, or end it, and try again."


@dataclass(frozen=True)
class PendingCommand:
    """A request, and where to report on it."""

    request: CommandRequest
    form: CommandListener | None = None
    line: str = ""
    """The palette line that it came from, which an error gives back."""
    stdin: str | None = None
    stop: threading.Event = field(default_factory=threading.Event)
    """Set to end a request to the model."""


@dataclass(eq=False, repr=False)
class Succeeded(Message):
    """A command gave its answer."""

    request: CommandRequest
    answer: Answer
    from_form: bool
    from_palette: bool
    moved_on: bool = False
    """Whether the user went on to something else while it was being saved."""


@dataclass(eq=False, repr=False)
class Refused(Message):
    """A command that no form waits for was refused."""

    reason: str
    line: str = ""


@dataclass(eq=False, repr=False)
class Working(Message):
    """What the running commands are doing; empty when all have ended."""

    status: str


class CommandRunner:
    """Quick commands are queued on this thread. Slow ones get a thread each, so that keys stay quick."""

    def __init__(self, app: App[Any], muse: Companion, recovery: Recovery) -> None:
        self._app, self._muse, self._recovery = app, muse, recovery
        self.people_worker = PeopleWorker(app, muse)
        self._writes = WriteQueue(app, muse.store, self.people_worker)
        self._closed_early: PendingCommand | None = None
        self._moved_on = False
        self._running: list[tuple[PendingCommand, str]] = []
        self._asked_from: object = None

    @property
    def status(self) -> str:
        """What is being done or waited for, if anything."""
        return self._running[0][1] if self._running else ""

    def run_line(self, line: str, form: CommandListener | None = None) -> None:
        """Run a palette line."""
        try:
            self._start(PendingCommand(parse_line(line), form, line))
        except MuseError as error:
            self._app.post_message(Refused(str(error), line))

    def run(self, run: Run) -> None:
        """Run one command by name."""
        self._start(PendingCommand(run.request, run.form, stdin=run.stdin))

    def run_together(self, verb: str, runs: Sequence[Run], form: CommandListener | None) -> None:
        """Run quick commands as one change: all of them or none."""
        pending = PendingCommand(runs[0].request, form)
        if len(runs) == 1:
            self._start(pending)
        else:
            self._start(pending, partial(run_batch, self._muse, verb, [run.request for run in runs]))

    def write_quietly(self, write: Callable[[], object], then: Callable[[], None]) -> None:
        """Queue a write whose result and errors are not shown."""
        self._writes.submit(partial(self._attempt, write), lambda _: then())

    def stop_model(self) -> bool:
        """Stop what the model is doing, on the dashboard or the screen that asked. Say whether there was anything."""
        asking = [each for each, _ in self._running if each.request.asks_model and not each.stop.is_set()]
        if not asking or self._app.screen not in (self._asked_from, self._app.screen_stack[0]):
            return False
        for pending in asking:
            pending.stop.set()
        return True

    def wait_before(self, key: str) -> bool:
        """Let a change that is being saved end first, if what `key` means depends on it. Say whether it did."""
        if waits := self.people_worker.must_wait(key):
            self.people_worker.wait_for_save()
        self._moved_on = self.people_worker.is_saving
        return waits

    def _start(self, pending: PendingCommand, work: Callable[..., Answer] | None = None) -> None:
        self.people_worker.wait_for_save()
        if not work and any(
            pending.request == other.request for other, _ in self._running
        ):  # the same key pressed twice
            if pending.form:
                pending.form.refused("That is under way already.")
            return
        work = work or partial(self._run_request, pending)
        if pending.request.is_slow:
            label = _PROGRESS_LABELS.get(pending.request.command.name, "Working")
            if pending.request.asks_model:
                label, self._asked_from = _ASKING, self._app.screen
                if not pending.form and len(self._app.screen_stack) > 1:  # the top line is covered
                    self._app.notify(f"{label}…")
            self._track(pending, f"{label}…")
            # A daemon, so that quitting never waits for a dead server. The store commits all or nothing.
            run = partial(self._run_in_background, pending, work, label)
            threading.Thread(target=run, name="command", daemon=True).start()
        elif not self._writes.submit(
            partial(self._attempt, work), partial(self._finish, pending), partial(self._show_saving, pending)
        ):
            self._track(pending, _WAITING)

    def _run_request(self, pending: PendingCommand, **offered: Any) -> Answer:
        if pending.stdin is not None:  # a stream of its own for each attempt
            offered["stdin"] = BytesIO(pending.stdin.encode(errors="replace"))
        return run_request(self._muse, pending.request, stop=pending.stop, **offered)

    def _show_saving(self, pending: PendingCommand) -> None:
        """A form or the palette closes now, since its change is valid. If the disk refuses that, it opens again."""
        if pending is self._closed_early:
            return
        self._moved_on = False
        self._track(pending, _SAVING)
        if pending.form and hasattr(type(pending.form), "unsaved"):
            self._recovery.hold(getattr(pending.form, "unsaved", None))
            self._closed_early = pending
            pending.form.succeeded()

    def _run_in_background(self, pending: PendingCommand, work: Callable[..., Answer], label: str) -> None:
        shown = -1

        def progress(done: float, total: float) -> None:
            nonlocal shown
            if (percent := int(100 * done / total) if total else 0) != shown:
                shown = percent
                self._app.call_later(self._report, pending, f"{label} {meter(percent, 10)} {percent}%")

        finish = partial(self._finish, pending, self._attempt(partial(work, progress=progress)))
        self._app.call_later(lambda: self.people_worker.refresh(finish) or finish())

    def _track(self, pending: PendingCommand, status: str) -> None:
        if all(each is not pending for each, _ in self._running):
            self._running.append((pending, status))
        self._report(pending, status)

    def _report(self, pending: PendingCommand, status: str) -> None:
        self._running = [(each, status if each is pending else old) for each, old in self._running]
        self._app.post_message(Working(self.status))
        if pending.form:
            pending.form.working(status)

    def _attempt(self, work: Callable[[], T]) -> T | MuseError:
        try:
            return work()
        except MuseError as error:
            return error
        except Exception as error:  # a fault in one command must not take the open form's text with it
            return MuseError(f"That failed on a fault in Muse. See {log_error(self._muse.home, error)}.")

    def _finish(self, pending: PendingCommand, outcome: Answer | MuseError) -> None:
        if self._running:
            self._running = [(each, status) for each, status in self._running if each is not pending]
            self._app.post_message(Working(self.status))
        if closed := pending is self._closed_early:
            self._closed_early = None
            self._recovery.release(saved=isinstance(outcome, Answer))
        if isinstance(outcome, Answer):
            if pending.form and not closed:
                pending.form.succeeded()
            from_form = bool(pending.form and not pending.line)
            # The palette does not stay to listen to a slow command.
            from_palette = bool(pending.line and (pending.form or pending.request.is_slow))
            self._app.post_message(Succeeded(pending.request, outcome, from_form, from_palette, self._moved_on))
            self._moved_on = False
        elif closed:
            self._app.notify(_STILL_BUSY if isinstance(outcome, BusyError) else str(outcome), severity="error")
        elif pending.stop.is_set() and not pending.form:
            self._app.notify(str(outcome))
        elif isinstance(outcome, QuestionError):
            then = partial(self._retry_with_reply, pending, outcome)
            self._app.post_message(AskToChoose(outcome.question, outcome.choices, then, free_text=outcome.free_text))
        else:
            self._refuse(pending, MuseError(_STILL_BUSY) if isinstance(outcome, BusyError) else outcome)

    def _retry_with_reply(self, pending: PendingCommand, question: QuestionError, reply: str | None) -> None:
        if reply is None:
            self._refuse(pending, question)
        else:
            self._start(replace(pending, request=pending.request.answered(question.flag, reply)))

    def _refuse(self, pending: PendingCommand, error: MuseError) -> None:
        if pending.form:
            pending.form.refused(str(error))
        else:
            self._app.post_message(Refused(str(error), pending.line))
