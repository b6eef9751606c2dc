"""Offering words as a reminder, a to-do or a goal."""

import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta

from ..text.strings import one_line
from ..text.wording import dot_join, format_instant, long_day
from ..when import Reading
from ..when.almanac import describe_lunar_day
from ..when.vocabulary import blank_spans
from . import plan_cues as cues
from .aims import ENOUGH, weigh_aim
from .offer import CERTAIN, EXPLICIT, FAIR, GUESSED, POSSIBLE, STRONG, Offer, format_line
from .sentence import Sentence

# An aim is worked toward for longer than this; anything that is due within it is an errand or an appointment.
_NEAR = timedelta(7)
_FAR = timedelta(60)


def offer_plans(sentence: Sentence, *, whole: bool = False) -> Iterator[Offer]:
    """A reminder, a to-do and a goal, and the likeliest of them again with each other reading of its time.

    With `whole`, the words of time stay in the first three titles.
    """
    start = max(sentence.skip(cue) for cue in (cues.REMINDER_OPENING, cues.TODO_OPENING, cues.GOAL_OPENING))
    # "Remind me" tells the reader which of two times is asked for, and leaves the title by itself.
    is_asked = sentence.skip(cues.REMINDER_OPENING) and sentence.read_time().due
    timed, aim = sentence.read_time(0 if is_asked else start), sentence.read_deadline(start)
    errand = timed if timed.due and not timed.every else _read_undated(sentence, start, timed)
    rated = (
        (_offer_reminder, timed, _rate_reminder(sentence, timed)),
        (_offer_todo, errand, _rate_todo(sentence, start, timed)),
        (_offer_goal, aim, _rate_goal(sentence, start, timed, aim)),
    )
    best = max(rated, key=lambda one: one[2])
    for build, reading, rating in rated:
        yield build(sentence, reading._replace(text=sentence.untagged) if whole else reading, rating)
    build, reading, rating = best
    for other in reading.others:
        other = other._replace(doubt=reading.doubt, stretches=reading.stretches)
        if other.due or other.deadline:
            yield build(sentence, other, rating)
        else:  # "watch 28 days later"
            yield _offer_todo(sentence, other, rating + (rating < CERTAIN))


def _read_undated(sentence: Sentence, start: int, timed: Reading) -> Reading:
    """An errand's reading. It needs no time, but one that was meant and not read leaves it in doubt."""
    reading = sentence.read_deadline(start, is_errand=True)
    is_loose = all(
        cues.NO_TIME.search(sentence.plain[one.start : one.end]) for one in timed.stretches if one.role == "unread"
    )
    return timed if timed.doubt and not (timed.every or reading.deadline or is_loose) else reading


def _rate_reminder(sentence: Sentence, timed: Reading) -> int:
    if sentence.find(cues.ASKS_REMINDER):
        return CERTAIN if timed.due or timed.doubt else EXPLICIT
    if not timed.due:
        return POSSIBLE - 5
    has_clock = timed.has_time and any(map(str.isdigit, sentence.plain))
    return POSSIBLE if not (has_clock or timed.every) and sentence.find(cues.MUSING) else STRONG


def _rate_todo(sentence: Sentence, start: int, timed: Reading) -> int:
    if sentence.skip(cues.TODO_LABEL):
        return STRONG - 1 if timed.every else CERTAIN + 1
    is_errand = bool(cues.ERRAND.search(_strip_time(sentence, start, timed)) or sentence.skip(cues.TODO_OPENING))
    if not is_errand and sentence.find(cues.MUSING):
        return POSSIBLE + 5
    if not timed.due:
        return FAIR + 10 if is_errand else FAIR if sentence.find(cues.LIST) else GUESSED - 1
    if timed.every or sentence.find(cues.CONDITION):
        return POSSIBLE
    is_span = bool(timed.deadline and timed.deadline > timed.due.date())
    is_for = any(sentence.plain.endswith(("for ", "for the "), 0, one.start) for one in timed.stretches)
    is_due = not timed.has_time and (sentence.find(cues.OBLIGATION) or (is_errand and (is_span or is_for)))
    return STRONG + 2 if timed.is_deadline or is_due else FAIR


def _rate_goal(sentence: Sentence, start: int, timed: Reading, aim: Reading) -> int:
    if sentence.skip(cues.GOAL_LABEL):
        return CERTAIN + 1
    action, today = _strip_time(sentence, start, timed), sentence.now.date()
    persists = bool(sentence.skip(cues.GOAL_OPENING) or sentence.find(cues.PERSEVERANCE))
    is_undated = timed.every or (timed.due and (timed.due - sentence.now).days < 1 and not sentence.find(cues.ONE_DAY))
    if is_undated and sentence.find(cues.RESOLVE):
        return STRONG + 4
    if timed.every:
        return STRONG + 4 if persists and not re.search(r"\d:\d\d|on the \d", timed.every) else POSSIBLE
    weight = weigh_aim(action) - 3 * bool(sentence.find(cues.DUE))
    if not timed.due:
        return STRONG - 5 if weight + 4 * persists >= ENOUGH else POSSIBLE + 2
    left = (timed.deadline or timed.due.date()) - today
    if timed.has_time or left < _NEAR:
        return STRONG + 4 if weight >= ENOUGH and sentence.find(cues.HABIT) else POSSIBLE
    is_span = sentence.find(cues.SPAN) or (timed.deadline and timed.deadline - timed.due.date() > _NEAR)
    is_far = left > _FAR and (timed.is_deadline or is_span) and aim.deadline
    return STRONG + 4 if weight + 4 * bool(persists or is_far) >= ENOUGH else POSSIBLE + 2


def _strip_time(sentence: Sentence, start: int, timed: Reading) -> str:
    """The marked words without their opening and their time, so that the verb comes first."""
    text = blank_spans(sentence.marked, (one[:2] for one in timed.stretches if one.role in ("read", "filler")))
    return " ".join(text[start:].split()).lstrip(",:- ")


def _offer_reminder(sentence: Sentence, reading: Reading, rating: int) -> Offer:
    due, now = reading.due or sentence.now, sentence.now
    line = _format_plan(sentence, "muse remind", reading, due=_format_due(due), every=reading.every)
    when = dot_join(format_instant(due, now), describe_lunar_day(due.date(), sentence.country))
    when = dot_join(when if reading.due else "no time found, so it is due now", reading.every)
    detail = _describe(sentence, when, reading)
    return Offer(
        "reminder", line, "Reminder", detail, rating, reading.doubt, due, None, reading.every, reading.stretches
    )


def _offer_todo(sentence: Sentence, reading: Reading, rating: int) -> Offer:
    day = reading.deadline
    due = reading.due if day and reading.due and reading.due > sentence.now else None
    line = _format_plan(sentence, "muse todo", reading, by=_format_deadline(reading), remind=due and _format_due(due))
    alarm = due and (f"{due:%H:%M}" if due.date() == day else format_instant(due, sentence.now))
    detail = _describe(sentence, dot_join(_describe_deadline(sentence, day), alarm and f"reminds {alarm}"), reading)
    return Offer("todo", line, "To-do", detail, rating, reading.doubt, due, day, None, reading.stretches)


def _offer_goal(sentence: Sentence, reading: Reading, rating: int) -> Offer:
    line = _format_plan(sentence, "muse goal", reading, deadline=_format_deadline(reading))
    detail = _describe(sentence, _describe_deadline(sentence, reading.deadline), reading)
    return Offer("goal", line, "Goal", detail, rating, reading.doubt, None, reading.deadline, None, reading.stretches)


def _format_plan(sentence: Sentence, command: str, reading: Reading, **times: str | None) -> str:
    return format_line(command, reading.text, **times, tag=sentence.tags, priority=sentence.priority)


def _format_due(due: datetime) -> str:
    return due.isoformat(timespec="seconds" if due.second else "minutes")


def _format_deadline(reading: Reading) -> str:
    """`none` stops the command from reading a day in words that were judged to name none."""
    return str(reading.deadline or ("none" if any(one.role != "filler" for one in reading.stretches) else ""))


def _describe_deadline(sentence: Sentence, day: date | None) -> str:
    return (
        dot_join(f"by {long_day(day, sentence.now.date())}", describe_lunar_day(day, sentence.country)) if day else ""
    )


def _describe(sentence: Sentence, when: str, reading: Reading) -> str:
    tags = " ".join(f"#{tag}" for tag in sentence.tags)
    return dot_join(when, one_line(reading.text), tags, sentence.priority and f"{sentence.priority} priority")
