"""The bot's part in `muse watch`. Until a token is set, it does nothing and loads nothing."""

import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING

from ...core import Companion
from ...core.background.watcher import WatchEvent, describe_failure
from ...core.errors import MuseError
from ...core.notifications.channels import NotifyChannel
from ...core.notifications.notices import TELEGRAM, Notice
from ...core.store.lock import BusyError
from .errors import TelegramError
from .status import hold_poll_lock, note_problem

if TYPE_CHECKING:
    from .client import TelegramClient
    from .poller import Poller

_POLL_SECONDS, _IDLE_SECONDS, _LONGEST_WAIT_SECONDS = 25, 1, 60


class TelegramBot:
    """Follows the settings, so that pairing needs no restart."""

    def __init__(self, muse: Companion, report: Callable[[WatchEvent], None]) -> None:
        self._muse = muse
        self._report = report
        self._client: TelegramClient | None = None
        self._poller: Poller | None = None
        self._lock = ExitStack()
        self._problem: str | None = None

    def list_channels(self) -> list[NotifyChannel]:
        """The owner's chat, once there is one."""
        channel = NotifyChannel(TELEGRAM, "Telegram", self._send, claim=f"notify {TELEGRAM}", counts_old=True)
        return [channel] if self._muse.settings.telegram.is_paired else []

    def once(self) -> None:
        """Take what is waiting."""
        try:
            while self._poll(0):
                pass
        except Exception as error:
            self._note(error)
        finally:
            self._release()

    def run(self, stop: threading.Event) -> None:
        """Poll until `stop` is set. After a failure it waits twice as long each time, up to a minute."""
        wait = _IDLE_SECONDS
        while not stop.is_set():
            try:
                # An empty answer may come at once from a server that does not hold a poll open.
                taken, wait = self._poll(_POLL_SECONDS), _IDLE_SECONDS
                stop.wait(0 if taken else _IDLE_SECONDS if taken is None else 0.1)
            except Exception as error:
                self._note(error)
                stop.wait(max(wait, error.retry_after if isinstance(error, TelegramError) else 0))
                wait = min(wait * 2, _LONGEST_WAIT_SECONDS)
        self._release()

    def _poll(self, seconds: int) -> int | None:
        """None if there is no bot, or another watcher or machine polls."""
        if not self._muse.settings.telegram.token:
            return self._release()
        if self._poller is None:
            from .poller import Poller

            try:
                self._lock.enter_context(hold_poll_lock(self._muse))
            except BusyError:
                return None
            self._poller = Poller(self._muse, self._report)
        taken = self._poller.poll(self._connect(), seconds)
        if taken is not None:
            self._note(None)
        return taken

    def _release(self) -> None:
        self._poller = None
        self._lock.close()

    def _connect(self) -> "TelegramClient":
        from .client import TelegramClient

        settings, client = self._muse.settings.telegram, self._client
        if client is None or client.settings != settings:
            client = self._client = TelegramClient(settings)
        return client

    def _send(self, notice: Notice) -> None:
        from .notices import send_notice
        from .voice import send_voice_note

        send_notice(self._connect(), notice)
        try:
            send_voice_note(self._muse, self._connect(), notice)
        except Exception as error:  # the text has arrived, and must not be sent again
            self._report(WatchEvent("problem", f"Sent without its voice note. {describe_failure(self._muse, error)}"))

    def _note(self, error: Exception | None) -> None:
        """Report a problem that persists only once, and keep it for `muse telegram`."""
        problem = describe_failure(self._muse, error) if error else ""
        if problem != self._problem:
            self._problem = problem
            with suppress(MuseError, OSError):
                note_problem(self._muse, problem)
            if problem:
                self._report(WatchEvent("unsent", problem))
