"""The loop behind `muse watch`: notifications, the background jobs, the inbox and the bot, each on a thread."""

import threading
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from ..companion import Companion
from ..errors import MuseError
from ..log import log_error
from ..notifications.channels import NotifyChannel, SendResult
from .jobs import MERGES, REFRESH, SWEEP, UPKEEP, WAKES, JobRunner
from .notifier import Notifier

if TYPE_CHECKING:
    from ..inbox.calendar import CalendarFile
    from ..inbox.service import Inbox

POLL_SECONDS = 2
JOB_SECONDS = 30


class WatchEvent(NamedTuple):
    """A line for the watcher's log. It names records by id, and quotes no reminder and no address."""

    kind: Literal["sent", "unsent", "problem"]
    text: str


def result_to_event(result: SendResult) -> WatchEvent:
    """The log line for one attempt to notify."""
    about = f" of {result.about}" if result.about else ""
    if result.problem:
        return WatchEvent("unsent", f"Could not notify {result.channel}{about}. {result.problem}")
    return WatchEvent("sent", f"Notified {result.channel}{about}")


def describe_failure(muse: Companion, error: Exception) -> str:
    """The log line for an error. A fault of Muse's own is also written to the error log."""
    if isinstance(error, MuseError):
        return str(error)
    return f"Muse hit a fault of its own ({type(error).__name__}). See {log_error(muse.home, error)}."


class Messenger(Protocol):
    """A front end that takes the owner's messages and can notify them, such as the Telegram bot. It raises nothing."""

    def list_channels(self) -> Sequence[NotifyChannel]: ...

    def once(self) -> None: ...

    def run(self, stop: threading.Event) -> None: ...


class Watcher:
    """Sends notifications and runs the jobs. It calls `report` for each notification and each problem."""

    def __init__(
        self,
        muse: Companion,
        report: Callable[[WatchEvent], None],
        background: JobRunner | None = None,
        messenger: Messenger | None = None,
    ) -> None:
        self._muse = muse
        self._report = report
        self._notifier = Notifier(muse, messenger.list_channels if messenger else tuple)
        self._messenger = messenger
        self._jobs = background or JobRunner(muse, (REFRESH, UPKEEP, MERGES, SWEEP, WAKES))
        self._last_errors: dict[str, str] = {}

    def once(self) -> None:
        """Take what waits, notify what is due, and run each background job, which may leave more to tell."""
        if self._messenger:
            self._messenger.once()
        self._run_step(self._take_inbox_once)
        self._run_step(self._notify, "unsent")
        self._run_step(self._run_jobs)
        self._run_step(self._notify, "unsent")
        self._run_step(self._write_calendar)

    def run(self, stop: threading.Event) -> None:
        """Loop until `stop` is set. A slow feed or a long run of a mind delays no notification."""
        steps = {self._run_jobs: JOB_SECONDS, self._take_inbox: POLL_SECONDS, self._write_calendar: POLL_SECONDS}
        for step, seconds in steps.items():
            threading.Thread(target=self._repeat, args=(step, seconds, stop), name=step.__name__, daemon=True).start()
        if self._messenger:
            threading.Thread(target=self._messenger.run, args=(stop,), name="messenger", daemon=True).start()
        while not stop.is_set():
            self._run_step(self._muse.reload_settings)
            self._run_step(self._check_sync)
            self._run_step(self._notify, "unsent")
            stop.wait(POLL_SECONDS)

    def _repeat(self, step: Callable[[], None], seconds: float, stop: threading.Event) -> None:
        while not stop.is_set():
            self._run_step(step)
            stop.wait(seconds)

    def _take_inbox(self) -> None:
        if self._muse.settings.inbox.folder:
            self._inbox.take_new()

    def _take_inbox_once(self) -> None:
        if self._muse.settings.inbox.folder:
            self._inbox.take_new()
            self._inbox.report_unsettled()

    def _write_calendar(self) -> None:
        if self._muse.settings.inbox.calendar:
            self._calendar.update()

    @cached_property
    def _inbox(self) -> "Inbox":
        from ..inbox.service import Inbox

        return Inbox(self._muse, lambda text, failed: self._report(WatchEvent("problem" if failed else "sent", text)))

    @cached_property
    def _calendar(self) -> "CalendarFile":
        from ..inbox.calendar import CalendarFile

        return CalendarFile(self._muse)

    def _check_sync(self) -> None:
        if problem := self._muse.store.peers.read_problem():
            raise MuseError(problem.text)

    def _notify(self) -> None:
        for result in self._notifier.send_due():
            self._report(result_to_event(result))

    def _run_jobs(self) -> None:
        for problem in self._jobs.tick():
            self._report(WatchEvent("problem", problem))

    def _run_step(self, step: Callable[[], None], kind: Literal["unsent", "problem"] = "problem") -> None:
        """A fault does not end the loop, and one that persists is reported once."""
        try:
            step()
            self._last_errors.pop(step.__name__, None)
        except Exception as error:
            message = str(error) if isinstance(error, MuseError) else type(error).__name__
            if self._last_errors.get(step.__name__) != message:
                self._last_errors[step.__name__] = message
                self._report(WatchEvent(kind, describe_failure(self._muse, error)))
