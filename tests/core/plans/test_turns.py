"""A repeat's last turns, and quotas such as "3 times a week". The clock starts on a Tuesday at 10:00."""

from datetime import timedelta

import pytest

from muse.core import MuseError
from muse.core.plans.occurrences import KEPT_TURNS
from muse.core.views.reminders import format_quota, format_turns
from muse.core.when import parse_repeat, read_sentence


def strip(muse):
    return format_turns(muse.reminders.get(1), muse.clock.now(), 14)


def quota(muse):
    reminder = muse.reminders.get(1)
    return format_quota(reminder, muse.clock.now()), f"{reminder.due.astimezone(muse.clock.zone):%a %d}"


@pytest.mark.parametrize("said", [True, False])
def test_the_strip_shows_done_missed_and_skipped_whether_or_not_they_were_said(muse, clock, said):
    muse.reminders.add("stretch daily")
    for how in ("done", None, None, "dismissed", "done", None, None):
        clock.advance(timedelta(1))
        if said:
            muse.reminders.say()
        if how:
            muse.reminders.resolve(1, how)
    assert strip(muse) == "●○○·●○", "today's turn is still open"


def test_undo_takes_a_turn_back(muse):
    muse.reminders.add("stretch daily")
    muse.reminders.resolve(1)
    assert strip(muse) == "●"
    muse.undo()
    assert strip(muse) == ""


def test_a_snoozed_turn_is_not_missed(muse, clock):
    muse.reminders.add("bins every Wednesday")
    clock.advance(timedelta(1))
    muse.reminders.snooze(1)
    clock.advance(timedelta(2))
    muse.reminders.say()
    muse.reminders.resolve(1)
    assert strip(muse) == "●"


def test_a_long_absence_keeps_only_the_last_turns(muse, clock):
    muse.reminders.add("drink every 5 minutes")
    clock.advance(timedelta(900))
    assert len(muse.reminders.say()[0].turns) == KEPT_TURNS


def test_a_quota_counts_any_day_and_starts_again_each_week(muse, clock):
    muse.reminders.add("run 3 times a week")
    assert quota(muse) == ("0 of 3", "Wed 11")
    muse.reminders.resolve(1)
    assert quota(muse) == ("1 of 3", "Fri 13")
    clock.advance(timedelta(3))
    muse.reminders.resolve(1)
    assert quota(muse) == ("2 of 3", "Mon 16")
    clock.advance(timedelta(2))
    muse.reminders.resolve(1)
    assert quota(muse) == ("3 of 3", "Mon 16"), "Sunday's run takes nothing from next week"
    clock.advance(timedelta(1))
    assert quota(muse) == ("0 of 3", "Mon 16")


def test_a_met_quota_is_not_said_again_in_its_week(muse, clock):
    muse.reminders.add("swim twice a week on Tuesday, Thursday and Saturday at 6pm")
    muse.reminders.resolve(1)
    muse.reminders.resolve(1)
    assert quota(muse) == ("2 of 2", "Tue 17")


def test_a_quota_is_missed_only_as_far_as_its_week_fell_short(muse, clock):
    muse.reminders.add("run 3 times a week from monday")
    clock.advance(timedelta(11))
    muse.reminders.resolve(1)
    assert strip(muse) == "●"
    clock.advance(timedelta(1))
    muse.reminders.resolve(1)
    clock.advance(timedelta(1))
    assert strip(muse) == "○●●"


@pytest.mark.parametrize(
    ("text", "left", "every"),
    [
        ("gym 3x/week", "gym", "3 times a week"),
        ("swim twice a week at 7am", "swim", "2 times a week at 07:00"),
        ("yoga 4 days a week", "yoga", "4 times a week"),
        ("call Mum two times per month", "call Mum", "2 times a month"),
        ("pills twice daily", "pills", "2 times a day"),
        ("每周三次跑步", "跑步", "3 times a week"),
        ("每周跑三次步", "跑步", "3 times a week"),
        ("一周两次瑜伽", "瑜伽", "2 times a week"),
        ("每周三跑步", "跑步", "every Wednesday"),
        ("每周一次大扫除", "大扫除", "every week"),
    ],
)
def test_phrases(clock, text, left, every):
    timed = read_sentence(text, clock.now())
    assert (timed.text, timed.every, str(parse_repeat(every))) == (left, every, every)


def test_too_many_times_is_refused(muse):
    with pytest.raises(MuseError, match="1 to 21 times a week"):
        muse.reminders.add("run 300 times a week")
