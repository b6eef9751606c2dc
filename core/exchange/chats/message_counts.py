"""How many messages each side sent in each minute, so that overlapping exports count nothing twice.

Exports have no message ids in common and many have no seconds. Inside an export a minute is complete, so the larger
of two counts is the true one. Only its first and last minutes may be cut, so their checksums are kept too.
"""

import math
import zlib
from base64 import b64decode, b64encode
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from functools import lru_cache
from itertools import accumulate, compress, groupby
from operator import sub

import msgspec

from .chat import UNDATED
from .participants import Participants

_DAY = 24 * 60
_SLOTS_A_DAY = 2 * _DAY
_WIDEST_SHIFT = 26 * 60


@dataclass
class MessageCounts:
    """One person's messages in one app. A slot is twice the Unix minute, plus one for the user's side."""

    counts: Counter[int] = field(default_factory=Counter[int])
    edges: Counter[tuple[int, int]] = field(default_factory=Counter[tuple[int, int]])
    """Messages by slot and checksum, for the minutes at which an export began or ended."""

    @classmethod
    def unpack(cls, packed: str) -> "MessageCounts":
        """The counts that `pack` wrote."""
        shape = tuple[list[int], list[int], list[tuple[int, int, int]]]
        try:
            steps, counts, edges = msgspec.msgpack.decode(zlib.decompress(b64decode(packed)), type=shape)
            slots = dict(zip(accumulate(steps), counts, strict=True))
        except (ValueError, zlib.error, msgspec.DecodeError):
            # Only an edit by hand does this. Counting starts again from the next export.
            return cls()
        return cls(+Counter(slots), Counter({(slot, checksum): count for slot, checksum, count in edges}))

    def pack(self) -> str:
        """The counts as text, at a byte or two for each minute with a message."""
        slots = sorted(self.counts)
        steps = list(map(sub, slots, [0, *slots]))
        edges = sorted((*key, count) for key, count in self.edges.items())
        packed = msgspec.msgpack.encode([steps, list(map(self.counts.get, slots)), edges])
        return b64encode(zlib.compress(packed)).decode()

    def total(self, *, mine: bool | None = None) -> int:
        """All messages, or one side's. Undated ones may be the dated ones again, so only the larger number counts."""
        if mine is None:
            undated, every = self.counts[UNDATED] + self.counts[UNDATED + 1], self.counts.total()
        else:
            side = int(mine)
            undated = self.counts[UNDATED + side]
            every = sum(count for slot, count in self.counts.items() if slot & 1 == side)
        return max(undated, every - undated)

    def days_written(self) -> list[int]:
        """The Unix days on which the user wrote."""
        return sorted({slot // _SLOTS_A_DAY for slot in self.counts if slot & 1 and slot > UNDATED + 1})

    def months(self, zone: tzinfo) -> dict[str, int]:
        """Messages by local month, as `YYYY-MM`."""
        slots, months = sorted(self.counts), dict[str, int]()
        counts = list(map(self.counts.__getitem__, slots))
        start = bisect_left(slots, UNDATED + 2)
        while start < len(slots):
            at = datetime.fromtimestamp(slots[start] // 2 * 60, zone)
            month, next_slot = _describe_month(at.year, at.month, zone)
            end = bisect_left(slots, next_slot, start + 1)
            months[month] = months.get(month, 0) + sum(counts[start:end])
            start = end
        return months

    def merge(self, other: "MessageCounts") -> None:
        """Add the messages that `other` has and this one lacks."""
        _keep_larger(self.counts, other.counts)
        self.edges |= other.edges
        at_edges = Counter[int]()
        for (slot, _), count in self.edges.items():
            at_edges[slot] += count
        _keep_larger(self.counts, at_edges)

    def add(self, participants: Participants) -> int:
        """Add a chat's messages. Returns the seconds by which its last one was moved to fit the known ones."""
        chat = participants.chat
        side = [int(sender in participants.mine) for sender in chat.senders]
        slots = [at // 60 * 2 + side[writer] for at, writer in zip(chat.times, chat.sender_numbers, strict=True)]
        written, slots = max(slots), self._align_zones(slots, chat.checksums)
        counts, last = Counter(slots), max(slots)
        ends = {slot // 2 * 2 + mine for slot in (min(slots), last) for mine in (0, 1)}
        edges = Counter(compress(zip(slots, chat.checksums, strict=True), map(ends.__contains__, slots)))
        if self.counts or self.edges:
            self.merge(MessageCounts(counts, edges))
        else:
            self.counts, self.edges = counts, edges
        return (last - written) * 30

    def _align_zones(self, slots: list[int], checksums: Sequence[int]) -> list[int]:
        """Most exports have no zone, so one made or read abroad repeats known messages some hours off."""
        known = {checksum for _, checksum in self.edges if checksum}
        if not known:
            return slots
        again = [(slot, checksum) for slot, checksum in zip(slots, checksums, strict=True) if checksum in known]
        shifts: list[int] = []
        for edge, checksum in list(self.edges)[-20:] if len(again) < 10_000 else ():
            near = [edge - slot for slot, same in again if same == checksum and abs(edge - slot) <= 2 * _WIDEST_SHIFT]
            if len(near) == 1 and near[0] % 30 == 0 and edge > UNDATED + 1:
                shifts.append(near[0])
        if not shifts or 0 in shifts or shifts[0] % _SLOTS_A_DAY == 0:
            return slots
        # The two zones may change to summer time on different days.
        choices = (shifts[0], shifts[0] - 120, shifts[0] + 120)
        moved: list[int] = []
        for _, group in groupby(slots, lambda slot: slot // 2 // _DAY):
            day = list(group)
            shift = max(choices, key=lambda each: sum(slot + each in self.counts for slot in day))
            moved += [slot + shift for slot in day]
        first, last = min(self.counts), max(self.counts)
        within = {slot for slot in moved if first <= slot <= last}
        hits = len(within & self.counts.keys())
        return moved if hits >= max(3, 0.9 * len(within)) and hits > len(self.counts.keys() & slots) else slots


def _keep_larger(counts: dict[int, int], other: dict[int, int]) -> None:
    """`Counter`'s `|=`, with a loop over only the slots that both have."""
    larger = {slot: counts[slot] for slot in counts.keys() & other.keys() if counts[slot] > other[slot]}
    dict[int, int].update(counts, other)
    dict[int, int].update(counts, larger)


@lru_cache(maxsize=1_024)
def _describe_month(year: int, month: int, zone: tzinfo) -> tuple[str, int]:
    """A month as `YYYY-MM`, and the first slot after it."""
    end = datetime(year + month // 12, month % 12 + 1, 1, tzinfo=zone).timestamp()
    return f"{year}-{month:02}", math.ceil(end / 60) * 2
