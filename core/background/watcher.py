"""The loop behind `muse watch`: notifications on one thread, and the background jobs on another."""

import threading
from collections.abc import Callable
from typing import Literal, NamedTuple

from ..companion import Companion
from ..errors import MuseError
from ..log import log_error
from ..notifications.channels import SendResult
from .jobs import REFRESH, SWEEP, UPKEEP, WAKES, JobRunner
from .notifier import Notifier

POLL_SECONDS = 2
JOB_SECONDS = 30


class WatchEvent(NamedTuple):
    """A line for the watcher's log. It names records by id, and quotes no reminder and no address."""

    kind: Literal["sent", "unsent", "problem"]
    text: str


def result_to_event(outcome: SendResult) -> WatchEvent:
    """How an attempt to notify went."""
    about = f" of {outcome.about}" if outcome.about else ""
    if outcome.problem:
        return WatchEvent("unsent", f"Could not notify {outcome.channel}{about}. {outcome.problem}")
    return WatchEvent("sent", f"Notified {outcome.channel}{about}")


class Watcher:
    """Tells `report` of everything that it does."""

    def __init__(
        self, muse: Companion, report: Callable[[WatchEvent], None], background: JobRunner | None = None
    ) -> None:
        self._muse = muse
        self._report = report
        self._notifier = Notifier(muse)
        self._background = background or JobRunner(muse, (REFRESH, UPKEEP, SWEEP, WAKES))
        self._standing: dict[str, str] = {}

    def once(self) -> None:
        """Notify what is due, then run each background job."""
        self._try(self._notify, "unsent")
        self._try(self._work)

    def run(self, stop: threading.Event) -> None:
        """Go on until `stop` is set. A slow feed or a long run of a mind delays no notification."""
        threading.Thread(target=self._keep_working, args=(stop,), name="background", daemon=True).start()
        while not stop.is_set():
            self._try(self._muse.reload_settings)
            self._try(self._notify, "unsent")
            stop.wait(POLL_SECONDS)

    def _keep_working(self, stop: threading.Event) -> None:
        while not stop.is_set():
            self._try(self._work)
            stop.wait(JOB_SECONDS)

    def _notify(self) -> None:
        for outcome in self._notifier.send_due():
            self._report(result_to_event(outcome))

    def _work(self) -> None:
        for problem in self._background.tick():
            self._report(WatchEvent("problem", problem))

    def _try(self, step: Callable[[], None], kind: Literal["unsent", "problem"] = "problem") -> None:
        """A fault does not end the loop, and one that persists is reported once."""
        try:
            step()
            self._standing.pop(step.__name__, None)
        except Exception as error:
            said = str(error) if isinstance(error, MuseError) else type(error).__name__
            if self._standing.get(step.__name__) != said:
                self._standing[step.__name__] = said
                if not isinstance(error, MuseError):
                    said = f"Muse hit a fault of its own ({said}). See {log_error(self._muse.home, error)}."
                self._report(WatchEvent(kind, said))
