"""A sentence's reading: its title and time, the stretches that they came from, and any doubt."""

import re
from collections.abc import Iterable
from datetime import date, datetime
from typing import Literal, NamedTuple

from .trimming import find_filler, is_needed, remove_spans, widen_span
from .vocabulary import Span

Role = Literal["read", "subject", "unread", "filler"]

# Of "3 to 4pm" or 3点到5点 only the start is the time, and the rest would make no sense without it.
_RANGE = (
    r"[ap]m? ?(?:[-–]|to|until|till) ?\d.*\0|^(?:the )?\d\d?(?:st|nd|rd|th|:\d\d)? ?(?:[-–]|to) ?\d[\d:]*[a-z ].*\0"
    r"|点.?[到至].*\0|"
    r"(?<![\d:-])\d\d?(?::\d\d)? ?(?:[-–]|to) ?\d[\d:]* ?[ap]m|\0 ?(?:[-–~]|to |until |till? ) ?\d|between.*\0"
    r"|\0 ?(?:[-–]|to |through |thru |until |till? ) ?(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]* \d"
    r"|\d\0 till? |\d\0[-~]\d\d?点"
    r"|\0[到至](?:[上下]午|晚上|周|星期|初|\d\d?\.\d|[\d一二两三四五六七八九十]+[点:号日月])"
)


class Stretch(NamedTuple):
    """Characters `start` to `end` of the sentence, and what became of them.

    - `read`: they gave the time.
    - `subject`: a time that the sentence is about, which stays in the title: "Friday's slides", the end of a range.
    - `unread`: they look like time and nothing accounts for them, so the reading is in doubt.
    - `filler`: no time, and left out of the title: "remind me to".
    """

    start: int
    end: int
    role: Role


class Reading(NamedTuple):
    """What a sentence says about time. With no time in it, all but `text` is empty."""

    text: str
    """The title to keep: the sentence less what was read, or all of it when in doubt."""
    due: datetime | None = None
    """When to remind, or the first time of a repeat. A day with no time means 09:00."""
    deadline: date | None = None
    """The last day that is in time: the 31st for "in March", 31 May for "before June". None for a repeat."""
    every: str | None = None
    """The repeat rule, as `Reminder.every` stores it."""
    has_time: bool = False
    """Whether a time or a part of the day was named, and not only a day."""
    is_deadline: bool = False
    """Whether it is worded as a deadline: "by Friday", "due 3 May", 月底前, 两周内."""
    stretches: tuple[Stretch, ...] = ()
    """From left to right, never overlapping. Each word of the sentence is in `text` or in one of them."""
    doubt: str | None = None
    """What is unsure, as a sentence for the user."""
    others: "tuple[Reading, ...]" = ()
    """The other readings, likeliest first. There may be some without doubt, as for "next Friday", and none with it."""


def assemble_reading(
    text: str, plain: str, found: Reading, stretches: Iterable[Stretch], kept: Iterable[Span] = ()
) -> Reading:
    """Give `found` its title and its stretches. Spans in `kept` were read, but stay in the title."""
    given, kept = list(stretches), set(kept)
    cuts = [
        widen_span(plain, (start, end))
        for start, end, role in given
        if role == "read"
        and (start, end) not in kept
        and not re.search(_RANGE, f"{plain[start:end]}\0{plain[end:][:20]}")
    ]
    cuts = [span for span in cuts if not is_needed(plain, span, cuts)]
    filler = find_filler(plain, cuts) if cuts else []
    title = remove_spans(text, cuts + filler) if cuts else ""
    if not title and (title := remove_spans(text, cuts) if filler else ""):
        filler = []
    marked = [Stretch(*span, "read") for span in cuts] + given + [Stretch(*span, "filler") for span in filler if title]
    unread = [text[start:end] for start, end, role in given if role == "unread"]
    doubt = found.doubt or (f"“{unread[0]}” looks like a time, but was not read." if unread else None)
    whole = text.strip()
    # Another reading of the same words has the same title. One that was given its own keeps it.
    others = tuple(other._replace(text=other.text or (whole if unread else title) or whole) for other in found.others)
    return found._replace(
        text=whole if doubt else title or whole, stretches=_flatten(marked), doubt=doubt, others=others
    )


def _flatten(stretches: list[Stretch]) -> tuple[Stretch, ...]:
    flat: list[Stretch] = []
    for stretch in sorted(stretches, key=lambda one: (one.start, -one.end)):
        start = max(stretch.start, flat[-1].end) if flat else stretch.start
        if start < stretch.end:
            flat.append(stretch._replace(start=start))
    return tuple(flat)
