"""Notifying each channel once of each due reminder, of the digest, and of what the minds have queued."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from ..companion import Companion
from ..errors import StoreError
from ..notifications.channels import NotifyChannel, SendResult, list_channels, try_send
from ..notifications.notices import Notice, NoticeQueue, QueuedNotice, find_quiet_start
from ..plans.occurrences import Occurrences
from ..plans.records import Reminder
from ..plans.reminders import is_open, is_unsaid
from ..store.files import disk_errors, read_json, replace_file
from ..store.lock import hold_lock
from ..text.wording import format_instant
from .digest import build_digest, find_digest_turn

_FIRST_WAIT, _LONGEST_WAIT = timedelta(seconds=30), timedelta(minutes=30)
# A dead target must not cost a time-out for every reminder, nor one refused message hold back the rest.
_MAX_FAILURES_PER_ROUND = 3
_LATE = timedelta(hours=12)
_OLD, _MOST_OLD = timedelta(days=7), 5
_DIGEST = "digest"

Turns = dict[str, datetime]
"""The due occurrence of each of some reminders, by id, and of the digest."""


class SentRecord(msgspec.Struct, frozen=True):
    """The channels that one occurrence of a reminder was sent to. It holds no text and no address."""

    turn: datetime
    channels: tuple[str, ...] = ()


class _Delivery(NamedTuple):
    notice: Notice
    confirm: Callable[[], None]


class Notifier:
    """Leases what is due, sends it outside the store's lock, and confirms each send.

    The lease is a lock of its own, so it cannot run out under a slow sender and it ends with a crashed one. Whether the
    dashboard or an agent has said a reminder makes no difference.
    """

    def __init__(self, muse: Companion, more_channels: Callable[[], Sequence[NotifyChannel]] = tuple) -> None:
        self._muse = muse
        self._more_channels = more_channels
        self._reminders = muse.store.table(Reminder)
        self._queue = NoticeQueue(muse.store)
        self._path = muse.home / "notified.json"
        self._records: dict[str, SentRecord] = {}
        self._backoffs: dict[str, tuple[datetime, timedelta]] = {}

    def send_due(self) -> list[SendResult]:
        """Send each channel what is due and it has not had. One that fails is retried with backoff."""
        now = self._muse.clock.utc()
        channels = (*list_channels(self._muse.settings.notify), *self._more_channels())
        ready = [each for each in channels if not self._is_backing_off(each, now)]
        due = self._list_turns() if ready else {}
        self._records = self._read_records() if due else {}
        ours = [(channel, self._claim(channel, due)) for channel in ready]
        if not any(turns or any(self._list_queued(channel)) for channel, turns in ours):
            return []
        with ExitStack() as lease:
            try:
                with disk_errors(self._path):
                    try:
                        lease.enter_context(hold_lock(self._muse.home / "notify.lock", 0.2))
                    except StoreError:
                        return []  # another watcher is sending
                records = self._read_records().items()
                self._records = {key: record for key, record in records if key == _DIGEST or self._reminders.get(key)}
                # Check that the file is writable: a send that cannot be recorded would be repeated for ever.
                self._write_records()
                return [result for channel, turns in ours for result in self._send_to_channel(channel, turns)]
            except StoreError:
                for channel in ready:
                    self._back_off(channel)
                raise

    def _claim(self, channel: NotifyChannel, due: Turns) -> Turns:
        """Those of `due` that `channel` has not had, and that no other machine sends."""
        unsent = self._list_unsent(channel, due)
        names = {f"{channel.claim} {key} {turn.timestamp():.0f}": key for key, turn in unsent.items()}
        ours = self._muse.store.peers.claim(names)
        return {key: due[key] for name, key in names.items() if name in ours}

    def _send_to_channel(self, channel: NotifyChannel, turns: Turns) -> list[SendResult]:
        results: list[SendResult] = []
        failures = 0
        for notice, confirm in self._list_deliveries(channel, self._list_unsent(channel, turns)):
            results.append(result := try_send(channel, notice))
            if not result.problem:
                confirm()
            elif (failures := failures + 1) == _MAX_FAILURES_PER_ROUND:
                break
        if failures:
            self._back_off(channel)
        elif results:
            self._backoffs.pop(channel.key, None)
        return results

    def _word_reminder(self, text: str, turn: datetime) -> str:
        """One from an earlier day says so, or "lunch at noon" would read as today's."""
        now = self._muse.clock.now()
        is_late = self._muse.clock.day(turn) < now.date() and now - turn > _LATE
        return f"{text} (was due {format_instant(turn, now)})" if is_late else text

    def _list_deliveries(self, channel: NotifyChannel, turns: Turns) -> Iterator[_Delivery]:
        """What to send, each made just before it goes: meanwhile a reminder may have been resolved or snoozed."""
        old = {key: turn for key, turn in turns.items() if self._muse.clock.utc() - turn > _OLD}
        if channel.counts_old and len(old) > _MOST_OLD:
            count = Notice(f"{len(old):,} reminders from over a week ago are still open. /reminders lists them.")
            yield _Delivery(count, partial(self._confirm, channel, old))
            turns = {key: turn for key, turn in turns.items() if key not in old}
        for key, turn in turns.items():
            confirm = partial(self._confirm, channel, {key: turn})
            if key == _DIGEST:
                yield _Delivery(build_digest(self._muse), confirm)
            elif (reminder := self._reminders.get(key)) and _is_same(self._find_turn(reminder), turn):
                body = self._word_reminder(reminder.text, turn)
                yield _Delivery(Notice(body, kind="reminder", about=key, turn=turn), confirm)
        for path, queued in self._list_queued(channel):
            left = tuple(key for key in queued.channels if key != channel.key)
            if queued.notice.kind != "mind" or self._has_consent(queued.notice.about):
                yield _Delivery(queued.notice, partial(self._queue.update, path, queued.left_for(left)))
            else:
                self._queue.update(path, queued.left_for(()))

    def _list_turns(self) -> Turns:
        """What is due, oldest first. In the quiet hours, only the reminders that were set for them."""
        now = self._muse.clock.now()
        due = (each for each in self._reminders.all() if is_open(each) and (each.due <= now or is_unsaid(each, now)))
        turns = {each.id: turn for each in sorted(due, key=lambda each: each.due) if (turn := self._find_turn(each))}
        if since := find_quiet_start(self._muse.settings.notify, now):
            return {key: turn for key, turn in turns.items() if turn >= since}
        return {_DIGEST: digest} | turns if (digest := find_digest_turn(self._muse)) else turns

    def _list_unsent(self, channel: NotifyChannel, turns: Turns) -> Turns:
        return {key: turn for key, turn in turns.items() if channel.key not in self._list_sent_to(key, turn)}

    def _list_sent_to(self, key: str, turn: datetime) -> tuple[str, ...]:
        record = self._records.get(key)
        return record.channels if record and _is_same(record.turn, turn) else ()

    def _list_queued(self, channel: NotifyChannel) -> Iterator[tuple[Path, QueuedNotice]]:
        if not find_quiet_start(self._muse.settings.notify, self._muse.clock.now()):
            yield from ((path, queued) for path, queued in self._queue.read() if channel.key in queued.channels)

    def _has_consent(self, mind: str) -> bool:
        from ..mind.wakes.check_ins import may_still_notify

        return mind in self._muse.mind_names and may_still_notify(self._muse.mind(mind))

    def _find_turn(self, reminder: Reminder) -> datetime | None:
        return Occurrences(reminder, self._muse.clock.now()).current() if is_open(reminder) else None

    def _is_backing_off(self, channel: NotifyChannel, now: datetime) -> bool:
        since, wait = self._backoffs.get(channel.key, (now, timedelta()))
        return since <= now < since + wait

    def _back_off(self, channel: NotifyChannel) -> None:
        _, wait = self._backoffs.get(channel.key, (None, _FIRST_WAIT / 2))
        self._backoffs[channel.key] = self._muse.clock.utc(), min(wait * 2, _LONGEST_WAIT)

    def _read_records(self) -> dict[str, SentRecord]:
        return read_json(self._path, dict[str, SentRecord]) or {}  # at worst, what is due is notified once more

    def _confirm(self, channel: NotifyChannel, turns: Turns) -> None:
        for key, turn in turns.items():
            self._records[key] = SentRecord(turn, (*self._list_sent_to(key, turn), channel.key))
        self._write_records()

    def _write_records(self) -> None:
        replace_file(self._path, msgspec.json.encode(self._records))


def _is_same(one: datetime | None, other: datetime) -> bool:
    """Local times compare by their wall clocks, which repeat an hour each autumn."""
    return one is not None and one.timestamp() == other.timestamp()
