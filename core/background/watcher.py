"""The loop behind `muse watch`: notifications on one thread, and the background jobs on another."""

import threading
from collections.abc import Callable
from typing import Literal, NamedTuple

from ..companion import Companion
from ..errors import MuseError
from ..log import log_error
from ..notifications.channels import SendResult
from .jobs import MERGES, REFRESH, SWEEP, UPKEEP, WAKES, JobRunner
from .notifier import Notifier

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


class Watcher:
    """Sends notifications and runs the jobs. It calls `report` for each notification and each problem."""

    def __init__(
        self, muse: Companion, report: Callable[[WatchEvent], None], background: JobRunner | None = None
    ) -> None:
        self._muse = muse
        self._report = report
        self._notifier = Notifier(muse)
        self._jobs = background or JobRunner(muse, (REFRESH, UPKEEP, MERGES, SWEEP, WAKES))
        self._last_errors: dict[str, str] = {}

    def once(self) -> None:
        """Notify what is due, then run each background job."""
        self._run_step(self._notify, "unsent")
        self._run_step(self._run_jobs)

    def run(self, stop: threading.Event) -> None:
        """Loop until `stop` is set. A slow feed or a long run of a mind delays no notification."""
        threading.Thread(target=self._run_jobs_until, args=(stop,), name="background", daemon=True).start()
        while not stop.is_set():
            self._run_step(self._muse.reload_settings)
            self._run_step(self._check_sync)
            self._run_step(self._notify, "unsent")
            stop.wait(POLL_SECONDS)

    def _run_jobs_until(self, stop: threading.Event) -> None:
        while not stop.is_set():
            self._run_step(self._run_jobs)
            stop.wait(JOB_SECONDS)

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
                if not isinstance(error, MuseError):
                    message = f"Muse hit a fault of its own ({message}). See {log_error(self._muse.home, error)}."
                self._report(WatchEvent(kind, message))
