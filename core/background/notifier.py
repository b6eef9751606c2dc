"""Notifying the user of each due reminder once, whether or not the dashboard or an agent has said it."""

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
from ..store.lock import hold_lock

_FIRST_WAIT, _LONGEST_WAIT = timedelta(seconds=30), timedelta(minutes=30)
# A dead target must not cost a time-out for every reminder, nor one refused message hold back the rest.
_MAX_FAILURES_PER_ROUND = 3


class SentRecord(msgspec.Struct, frozen=True):
    """The channels that one occurrence of a reminder was sent to. It holds no text and no address."""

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
        self._backoffs: dict[str, tuple[datetime, timedelta]] = {}

    def send_due(self) -> list[SendResult]:
        """Send each channel the due reminders that it has not had. One that fails is retried with backoff."""
        now = self._muse.clock.utc()
        ready = [each for each in list_channels(self._muse.settings.notify) if not self._is_backing_off(each, now)]
        due = self._list_due() if ready else []
        records = self._read_records() if due else {}
        unsent = {
            f"notify {reminder.id} {record.turn.timestamp():.0f}": reminder
            for reminder in due
            for channel in ready
            if (record := self._next_record(reminder, channel, records))
        }
        ours = self._muse.store.peers.claim(unsent)
        if not (due := [reminder for name, reminder in unsent.items() if name in ours]):
            return []
        with ExitStack() as lease:
            try:
                with disk_errors(self._path):
                    try:
                        lease.enter_context(hold_lock(self._muse.home / "notify.lock", 0.2))
                    except StoreError:
                        return []  # another watcher is sending
                records = {key: record for key, record in self._read_records().items() if self._reminders.get(key)}
                # Check that the file is writable: a send that cannot be recorded would be repeated for ever.
                self._write_records(records)
                return [result for channel in ready for result in self._send_to_channel(channel, due, records)]
            except StoreError:
                for channel in ready:
                    self._back_off(channel)
                raise

    def _send_to_channel(
        self, channel: NotifyChannel, due: list[Reminder], records: dict[str, SentRecord]
    ) -> list[SendResult]:
        results: list[SendResult] = []
        failures = 0
        for listed in due:
            # The sends before it took time, in which it may have been resolved or snoozed.
            reminder = self._reminders.get(listed.id)
            record = reminder and self._next_record(reminder, channel, records)
            if not (reminder and record) or failures == _MAX_FAILURES_PER_ROUND:
                continue
            results.append(result := try_send(channel, reminder.text, about=reminder.id))
            if result.problem:
                failures += 1
            else:
                records[reminder.id] = record
                self._write_records(records)
        if failures:
            self._back_off(channel)
        else:
            self._backoffs.pop(channel.key, None)
        return results

    def _list_due(self) -> list[Reminder]:
        now = self._muse.clock.utc()
        due = (each for each in self._reminders.all() if is_open(each) and (each.due <= now or is_unsaid(each, now)))
        return sorted(due, key=lambda each: each.due)

    def _next_record(
        self, reminder: Reminder, channel: NotifyChannel, records: dict[str, SentRecord]
    ) -> SentRecord | None:
        """The record to store after sending the current occurrence to `channel`; None if it was sent or is not due."""
        turn = Occurrences(reminder, self._muse.clock.now()).current() if is_open(reminder) else None
        if turn is None:
            return None
        record = records.get(reminder.id)
        sent_to = record.channels if record and record.turn.timestamp() == turn.timestamp() else ()
        return None if channel.key in sent_to else SentRecord(turn, (*sent_to, channel.key))

    def _is_backing_off(self, channel: NotifyChannel, now: datetime) -> bool:
        since, wait = self._backoffs.get(channel.key, (now, timedelta()))
        return since <= now < since + wait

    def _back_off(self, channel: NotifyChannel) -> None:
        _, wait = self._backoffs.get(channel.key, (None, _FIRST_WAIT / 2))
        self._backoffs[channel.key] = self._muse.clock.utc(), min(wait * 2, _LONGEST_WAIT)

    def _read_records(self) -> dict[str, SentRecord]:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=dict[str, SentRecord])
        except (OSError, msgspec.DecodeError):
            return {}  # at worst, what is due is notified once more

    def _write_records(self, records: dict[str, SentRecord]) -> None:
        replace_file(self._path, msgspec.json.encode(records))
