"""A repeat's turns under a quota such as "3 times a week": which count as missed, and how many are done."""

from collections import Counter
from datetime import datetime

from .occurrences import Occurrences
from .records import Reminder, Turn


def list_last_turns(reminder: Reminder, now: datetime) -> list[Turn]:
    """A repeat's turns, oldest first, with those missed since it was last said.

    With a quota, a turn counts as missed only once its period is over, and only as far as that fell short.
    """
    occurrences = Occurrences(reminder, now)
    turns, rule = list(occurrences.turns()), occurrences.rule
    if not (rule and rule.quota):
        return turns
    periods = [rule.period_start((turn.at or turn.due).astimezone(now.tzinfo).date()) for turn in turns]
    counted = Counter(period for period, turn in zip(periods, turns, strict=True) if turn.outcome == "done")
    counted[rule.period_start(now.date())] = rule.quota
    kept: list[Turn] = []
    for period, turn in zip(periods, turns, strict=True):
        if turn.outcome == "done" or counted[period] < rule.quota:
            kept.append(turn)
            counted[period] += turn.outcome != "done"
    return kept


def count_toward_quota(reminder: Reminder, now: datetime) -> tuple[int, int] | None:
    """For a repeat such as "3 times a week", how many are done in this period, and of how many."""
    occurrences = Occurrences(reminder, now)
    rule = occurrences.rule
    return (occurrences.count_done(), rule.quota) if rule and rule.quota else None
