"""The `note` command."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from ...companion import Companion
from ...errors import UsageError
from ...people.records import NOTE_KINDS, NOTE_SOURCES
from ...text.strings import one_line
from ...text.wording import dot_join, long_day
from ..declaration import Answer, command, option, quoted, text
from ..tokens import tokenize_line
from .addressing import NEW, describe_new_people, resolve_recipient


@command(
    "wechat note",
    quoted("name"),
    text("text", "NAME TEXT", min_words=2, completes=("name",)),
    option("kind", choices=NOTE_KINDS, help="By default plan where the text names a date ahead, otherwise said"),
    option("at", "WHEN", help="When it was, such as -3d or 2026-11-02"),
    option("source", choices=NOTE_SOURCES, help="Whether you typed it or saw it in a chat"),
    option("others", "NAME", flag="with", many=True, several=True, completes=("name",), help="Others who share it"),
    NEW,
    preview=True,
    remote=True,
    example="muse wechat note Lin Wei: moving to Chengdu in March",
)
def keep_note(
    muse: Companion, text: str = "", name: str = "", new: bool = False, others: Sequence[str] = (), **details: Any
) -> Answer:
    """Note what someone said, plans or is.

    The longest existing name or alias that opens the line is the person. Otherwise the first word, a quoted name or
    the words before a colon start a new one. A note `--with` others is in each one's brief, and is contact for each.
    """
    with muse.store.change("note"):
        name, words, remark = resolve_recipient(muse, name, text, new=new, usage=keep_note.usage)
        if not words.strip():
            raise UsageError(f"TEXT is missing: say what to note about {one_line(name, 60)}.", usage=keep_note.usage)
        before = len(muse.notes) if muse.settings.wechat.keep_notes else None
        count = len(muse.people)
        if others:
            muse.people.roster.find_or_add(name, new=new)
            remark = "" if len(muse.people) > count else remark  # they are named with the other new people
        note = muse.notes.add(name, words, new=new, others=_split_others(muse, others), **details)
        remark = dot_join(remark, others and describe_new_people(muse, count))
        dropped = 0 if before is None else before + 1 - len(muse.notes)
    today, noted = muse.clock.today(), muse.clock.day(note.at)
    about = dot_join(
        one_line(", ".join((note.contact, *note.others)), 120 if note.others else 60),
        f"plan for {_describe_plan_day(note.day, words, today)}" if note.day else note.kind,
        noted != today and f"on {long_day(noted, today)}",
        one_line(note.text, 80),
        remark,
        dropped and f"{dropped:,} of the oldest dropped, as keep_notes asks",
    )
    return Answer(note, dot_join(f"Noted #{note.id}", about), preview=dot_join("Note", about))


def _describe_plan_day(day: date, words: str, today: date) -> str:
    """A plan for "March" is stored with its last day, which nobody said."""
    is_last = (day + timedelta(1)).day == 1 and (day - today).days > 7
    is_said = re.search(f"{day.day}|[二三]十|[周週]|星期|[礼禮]拜|day", words.lower())
    return f"{day:%B} {day.year}" if is_last and not is_said else long_day(day, today)


def _split_others(muse: Companion, values: Sequence[str]) -> list[str]:
    if not values:
        return []
    from ...people.mentions import split_names

    lists = ([token.value for token in tokenize_line(value)] for value in values)
    return [name for words in lists for name in split_names(muse.people.roster, words)]
