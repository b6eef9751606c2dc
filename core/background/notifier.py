"""Notifying the user of each due reminder once. It is apart from saying one, which the dashboard or an agent may do."""

from contextlib import ExitStack
from datetime import datetime, timedelta

import msgspec

from ..companion import Companion
from ..errors import StoreError
from ..notifications.channels import NotifyChannel, SendResult, list_channels, try_send
from ..plans.occurrences import Occurrences
from ..plans.records import Reminder
from ..plans.reminders import is_open, is_unsaid
from ..store.files import disk_errors, replace_file
from ..store.lock import locked

_FIRST_WAIT, _LONGEST_WAIT = timedelta(seconds=30), timedelta(minutes=30)
# A dead target must not cost a time-out for every reminder, nor one refused message hold back the rest.
_FAILURES_A_ROUND = 3


class SentRecord(msgspec.Struct, frozen=True):
    """Which channels have had one turn of a reminder. It holds neither words nor addresses."""

    turn: datetime
    channels: tuple[str, ...] = ()


class Notifier:
    """Leases the due reminders, sends them outside the store's lock, and confirms each send.

    The lease is a lock of its own, so it cannot run out under a slow sender and it ends with a crashed one.
    """

    def __init__(self, muse: Companion) -> None:
        self._muse = muse
        self._reminders = muse.store.table(Reminder)
        self._path = muse.home / "notified.json"
        self._resting: dict[str, tuple[datetime, timedelta]] = {}

    def send_due(self) -> list[SendResult]:
        """Notify each channel of what it has not had. A channel that fails rests a while, longer each time."""
        now = self._muse.clock.utc()
        ready = [each for each in list_channels(self._muse.settings.notify) if not self._rests(each, now)]
        due = self._due() if ready else []
        notices = self._read() if due else {}
        if not any(self._owed(reminder, channel, notices) for reminder in due for channel in ready):
            return []
        with ExitStack() as lease:
            try:
                with disk_errors(self._path):
                    try:
                        lease.enter_context(locked(self._muse.home / "notify.lock", 0.2))
                    except StoreError:
                        return []  # another watcher is sending
                notices = {key: notice for key, notice in self._read().items() if self._reminders.get(key)}
                # What could not be confirmed would be sent again and again, so find that out first.
                self._write(notices)
                return [outcome for channel in ready for outcome in self._round(channel, due, notices)]
            except StoreError:
                for channel in ready:
                    self._rest(channel)
                raise

    def _round(self, channel: NotifyChannel, due: list[Reminder], notices: dict[str, SentRecord]) -> list[SendResult]:
        outcomes: list[SendResult] = []
        failures = 0
        for listed in due:
            # The sends before it took time, in which it may have been resolved or snoozed.
            reminder = self._reminders.get(listed.id)
            notice = reminder and self._owed(reminder, channel, notices)
            if not (reminder and notice) or failures == _FAILURES_A_ROUND:
                continue
            outcomes.append(outcome := try_send(channel, reminder.text, about=reminder.id))
            if outcome.problem:
                failures += 1
            else:
                notices[reminder.id] = notice
                self._write(notices)
        if failures:
            self._rest(channel)
        else:
            self._resting.pop(channel.key, None)
        return outcomes

    def _due(self) -> list[Reminder]:
        now = self._muse.clock.utc()
        due = (each for each in self._reminders.all() if is_open(each) and (each.due <= now or is_unsaid(each, now)))
        return sorted(due, key=lambda each: each.due)

    def _owed(self, reminder: Reminder, channel: NotifyChannel, notices: dict[str, SentRecord]) -> SentRecord | None:
        """The notice to keep once `channel` has had the reminder's current turn; None if it has, or none is due."""
        turn = Occurrences(reminder, self._muse.clock.now()).current() if is_open(reminder) else None
        if turn is None:
            return None
        notice = notices.get(reminder.id)
        had = notice.channels if notice and notice.turn.timestamp() == turn.timestamp() else ()
        return None if channel.key in had else SentRecord(turn, (*had, channel.key))

    def _rests(self, channel: NotifyChannel, now: datetime) -> bool:
        since, wait = self._resting.get(channel.key, (now, timedelta()))
        return since <= now < since + wait

    def _rest(self, channel: NotifyChannel) -> None:
        _, wait = self._resting.get(channel.key, (None, _FIRST_WAIT / 2))
        self._resting[channel.key] = self._muse.clock.utc(), min(wait * 2, _LONGEST_WAIT)

    def _read(self) -> dict[str, SentRecord]:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=dict[str, SentRecord])
        except (OSError, msgspec.DecodeError):
            return {}  # at worst, what is due is notified once more

    def _write(self, notices: dict[str, SentRecord]) -> None:
        replace_file(self._path, msgspec.json.encode(notices))
