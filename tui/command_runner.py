"""Runs the commands that keys, forms and the palette ask for, and sees each through to its answer."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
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
from .write_queue import WriteQueue

T = TypeVar("T")

_PROGRESS_LABELS = {
    "muse import": "Importing",
    "muse export": "Exporting",
    "muse refresh": "Refreshing",
    "muse subscribe": "Subscribing",
}
_WAITING = "Waiting for another Muse…"
_STILL_BUSY = "Another Muse is still writing. Nothing was changed. Let it finish, or end it, and try again."


@dataclass(frozen=True)
class PendingCommand:
    """A request, and where to report on it."""

    request: CommandRequest
    form: CommandListener | None = None
    line: str = ""
    """The palette line that it came from, which an error gives back."""
    stdin: str | None = None


@dataclass
class Succeeded(Message):
    """A command gave its answer."""

    request: CommandRequest
    answer: Answer
    from_form: bool


@dataclass
class Refused(Message):
    """A command that no form waits for was refused."""

    reason: str
    line: str = ""


@dataclass
class Working(Message):
    """What the commands in hand are doing; empty when all have ended."""

    status: str


class CommandRunner:
    """Quick commands take their turns on this thread. Slow ones get a thread each, so that keys stay quick."""

    def __init__(self, app: App[Any], muse: Companion) -> None:
        self._app, self._muse = app, muse
        self._turns = WriteQueue(app, muse.store)
        self._in_hand: list[tuple[PendingCommand, str]] = []

    @property
    def status(self) -> str:
        """What is being done or waited for, if anything."""
        return self._in_hand[0][1] if self._in_hand else ""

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
        errand = PendingCommand(runs[0].request, form)
        if len(runs) == 1:
            self._start(errand)
        else:
            self._start(errand, partial(run_batch, self._muse, verb, [run.request for run in runs]))

    def write_aside(self, write: Callable[[], object], then: Callable[[], None]) -> None:
        """Make a change that nobody waits for, and whose refusal is not worth a word."""
        self._turns.take(partial(self._attempt, write), lambda _: then())

    def _start(self, errand: PendingCommand, work: Callable[..., Answer] | None = None) -> None:
        if not work and any(errand.request == other.request for other, _ in self._in_hand):  # an impatient second press
            if errand.form:
                errand.form.refused("That is under way already.")
            return
        stdin = {} if errand.stdin is None else {"stdin": BytesIO(errand.stdin.encode(errors="replace"))}
        work = work or partial(run_request, self._muse, errand.request, **stdin)
        if errand.request.command.slow:
            doing = _PROGRESS_LABELS.get(errand.request.command.name, "Working")
            self._hold(errand, f"{doing}…")
            # A daemon, so that quitting never waits for a dead server. The store commits all or nothing.
            threading.Thread(target=self._in_background, args=(errand, work, doing), daemon=True).start()
        elif not self._turns.take(partial(self._attempt, work), partial(self._finish, errand)):
            self._hold(errand, _WAITING)

    def _in_background(self, errand: PendingCommand, work: Callable[..., Answer], doing: str) -> None:
        shown = -1

        def progress(done: float, total: float) -> None:
            nonlocal shown
            if (percent := int(100 * done / total) if total else 0) != shown:
                shown = percent
                self._app.call_later(self._report, errand, f"{doing} {meter(percent, 10)} {percent}%")

        self._app.call_later(self._finish, errand, self._attempt(partial(work, progress=progress)))

    def _hold(self, errand: PendingCommand, status: str) -> None:
        self._in_hand.append((errand, status))
        self._report(errand, status)

    def _report(self, errand: PendingCommand, status: str) -> None:
        self._in_hand = [(each, status if each is errand else old) for each, old in self._in_hand]
        self._app.post_message(Working(self.status))
        if errand.form:
            errand.form.working(status)

    def _attempt(self, work: Callable[[], T]) -> T | MuseError:
        try:
            return work()
        except MuseError as error:
            return error
        except Exception as error:  # a fault in one command must not take the open form's text with it
            return MuseError(f"That failed on a fault in Muse. See {log_error(self._muse.home, error)}.")

    def _finish(self, errand: PendingCommand, outcome: Answer | MuseError) -> None:
        if self._in_hand:
            self._in_hand = [(each, status) for each, status in self._in_hand if each is not errand]
            self._app.post_message(Working(self.status))
        if isinstance(outcome, Answer):
            if errand.form:
                errand.form.succeeded()
            self._app.post_message(Succeeded(errand.request, outcome, from_form=bool(errand.form and not errand.line)))
        elif isinstance(outcome, QuestionError):
            then = partial(self._replied, errand, outcome)
            self._app.post_message(AskToChoose(outcome.question, outcome.choices, then, free_text=True))
        else:
            self._refuse(errand, MuseError(_STILL_BUSY) if isinstance(outcome, BusyError) else outcome)

    def _replied(self, errand: PendingCommand, question: QuestionError, reply: str | None) -> None:
        if reply is None:
            self._refuse(errand, question)
        else:
            self._start(replace(errand, request=errand.request.answered(question.flag, reply)))

    def _refuse(self, errand: PendingCommand, error: MuseError) -> None:
        if errand.form:
            errand.form.refused(str(error))
        else:
            self._app.post_message(Refused(str(error), errand.line))
