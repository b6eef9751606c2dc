"""Reminders: said once, resolved, snoozed and repeated."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from muse.core import Clock, Companion
from muse.core.commands import run_line
from muse.core.errors import MuseError


def at(record):
    return record["due"][5:16].replace("T", " ")


@pytest.fixture
def said_until(muse, clock):
    """Let the hours pass up to a local time, and give the times at which something was said."""

    def until(end):
        said = []
        while f"{clock.now():%m-%d %H:%M}" < end:
            clock.advance(timedelta(hours=1))
            said += [f"{clock.now():%m-%d %H:%M}" for _ in muse.reminders.say()]
        return said

    return until


def test_a_reminder_is_said_once_and_stays_until_resolved(line, said_until):
    line("/muse remind call Ana tomorrow at 3")
    assert said_until("11-13 00:00") == ["11-11 15:00"]
    assert [each["status"] for each in line("/muse reminders")] == ["delivered"]
    assert line("/muse resolve Ana dismissed")["resolution"] == "dismissed"
    assert (line("/muse reminders"), len(line("/muse reminders --all"))) == ([], 1)
    with pytest.raises(MuseError, match="resolved already"):
        line("/muse resolve Ana")


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("buy 3 stamps", "no time found, so it is due now"),
        ("call on friday", "Fri 13 Nov 09:00"),
        ("call today", "Tue 10 Nov 10:00, due now"),
        ("call --due 2026-01-05", "Mon 5 Jan 09:00, due now"),
        ("每天吃药", "Wed 11 Nov 09:00 · every day"),
    ],
)
def test_the_answer_always_gives_the_time(muse, typed, says):
    assert says in run_line(muse, f"/muse remind {typed}").say


def test_snoozing_makes_it_pending_for_a_day(line, said_until):
    line("/muse remind stretch")
    line("/muse due")
    assert line("/muse resolve stretch snoozed")["status"] == "pending"
    assert said_until("11-13 00:00") == ["11-11 10:00"]


def test_done_lands_on_the_reminder_that_was_moved(line):
    line("/muse remind A --due next monday")
    line("/muse remind B --due next tuesday")
    line("/muse edit reminder-1 --due next friday")
    line("/muse done reminder-1")
    assert [(each["text"], each["revision"]) for each in line("/muse reminders")] == [("B", 1)]


@pytest.mark.parametrize(
    ("typed", "first", "every"),
    [
        ("--every monday", "11-16 09:00", "every Monday"),
        ("at 8pm --every monday", "11-16 20:00", "every Monday"),
        ("--due 8pm --every weekends", "11-14 20:00", "every Saturday and Sunday"),
        ("--due friday 7am --every 2 weeks", "11-13 07:00", "every 2 weeks"),
        ("--due friday --every daily at 8am", "11-13 08:00", "every day at 08:00"),
        ("--every daily until friday", "11-11 09:00", "every day until 2026-11-13"),
        ("--due 2026-11-02 --every weekly", "11-02 09:00", "every week"),
    ],
)
def test_a_repeat_first_falls_on_a_day_of_its_rule(line, typed, first, every):
    reminder = line(f"/muse remind run {typed}")
    assert (reminder["text"], at(reminder), reminder["every"]) == ("run", first, every)


def test_a_repeat_fires_whether_or_not_it_was_resolved(line, said_until):
    line("/muse remind pills every day")
    assert said_until("11-12 12:00") == ["11-11 09:00", "11-12 09:00"]
    assert at(line("/muse done pills")) == "11-13 09:00"
    assert said_until("11-13 12:00") == ["11-13 09:00"]
    assert line("/muse resolve pills stop")["status"] == "resolved"
    assert said_until("11-16 00:00") == []


@pytest.mark.parametrize(("every", "last"), [("monday", "11-13 09:00"), ("every 5 minutes", "11-15 10:00")])
def test_after_a_long_absence_a_repeat_is_said_once_as_its_last_occurrence(line, clock, every, last):
    line(f"/muse remind bins --every {every}")
    clock.advance(timedelta(736))
    assert [at(each) for each in line("/muse due")] == [last]
    assert line("/muse due") == []


def test_a_monthly_repeat_that_is_done_comes_a_month_on(line):
    line("/muse remind rent --due 2027-01-31 --every monthly")
    assert [at(line("/muse done rent")) for _ in range(3)] == ["02-28 09:00", "03-31 09:00", "04-30 09:00"]


def test_a_monthly_repeat_set_on_the_31st_returns_to_it(line, clock):
    clock.advance(timedelta(82))
    assert at(line("/muse remind rent --every monthly")) == "02-28 09:00"
    assert at(line("/muse done rent")) == "03-31 09:00"


def test_a_repeat_keeps_its_hour_across_daylight_saving(home):
    muse = Companion.open(home, clock=Clock(datetime(2027, 3, 20, 12), ZoneInfo("Europe/Berlin")))
    muse.reminders.add("bins every Monday at 7am")
    assert muse.to_json(muse.reminders.resolve("bins"))["due"] == "2027-03-29T07:00:00+02:00"


def test_a_snooze_moves_one_occurrence_while_the_others_fire(line, said_until):
    line("/muse remind pills every day")
    said_until("11-11 10:00")
    assert at(line("/muse snooze pills friday 3pm")) == "11-13 15:00"
    assert said_until("11-14 12:00") == ["11-12 09:00", "11-13 09:00", "11-13 15:00", "11-14 09:00"]


def test_a_snoozed_occurrence_outlives_the_resolving_of_others(line, said_until):
    line("/muse remind pills every day")
    line("/muse snooze pills friday 3pm")
    assert said_until("11-12 10:00") == ["11-12 09:00"]
    assert [at(line("/muse done pills")) for _ in range(3)] == ["11-13 09:00", "11-13 15:00", "11-14 09:00"]


def test_an_occurrence_that_is_moved_earlier_does_not_come_twice(line, said_until):
    line("/muse remind bins every Friday")
    line("/muse snooze bins tomorrow")
    assert said_until("11-21 00:00") == ["11-11 09:00", "11-20 09:00"]


def test_a_series_with_an_end_is_resolved_by_its_last_occurrence(line, said_until):
    line("/muse remind drops --every daily, 2 times")
    assert said_until("11-15 00:00") == ["11-11 09:00", "11-12 09:00"]
    assert line("/muse done drops")["status"] == "resolved"


def test_editing_a_repeat_starts_it_afresh(line):
    line("/muse remind run every day at 7am")
    assert line("/muse edit run --due tomorrow 6am")["every"] == "every day at 06:00"
    assert at(line("/muse edit run --every saturdays")) == "11-14 06:00"
    assert at(line("/muse edit run --every fridays at 5pm")) == "11-13 17:00"
    plain = line("/muse edit run --every none --tag health --note slowly")
    assert (plain["every"], at(plain), plain["tags"], plain["note"]) == (None, "11-13 17:00", ["health"], "slowly")


def test_saying_stays_out_of_history_and_undo_brings_an_occurrence_back(line, said_until):
    line("/muse remind pills every day")
    said_until("11-11 10:00")
    line("/muse done pills")
    line("/muse undo")
    assert [(at(each), each["status"]) for each in line("/muse reminders")] == [("11-11 09:00", "delivered")]
    assert said_until("11-12 10:00") == ["11-12 09:00"]


def test_a_reminder_that_never_had_a_time_repeats_at_nine(line):
    line("/muse remind stretch")
    assert at(line("/muse edit reminder-1 --every daily")) == "11-11 09:00"


@pytest.mark.parametrize(
    ("words", "hour"), [("--due today", "09:00"), ("--due 2026-11-10 08:00", "08:00"), ("today at 7am", "07:00")]
)
def test_a_repeat_that_starts_earlier_today_is_due_at_once_and_keeps_its_hour(line, words, hour):
    line(f"/muse remind stretch {words} --every daily")
    assert len(line("/muse due")) == 1
    assert at(line("/muse done reminder-1")) == f"11-11 {hour}"


def test_a_resolved_reminder_is_snoozed_from_now(line):
    line("/muse remind renew the passport --due 2027-05-01")
    line("/muse resolve 1 dismissed")
    assert at(line("/muse snooze 1")) == "11-11 10:00"


def test_a_repeat_in_the_text_that_due_overrides_is_pointed_out(muse):
    assert "--every" in run_line(muse, "/muse remind gym every Monday --due 5pm").say


def test_due_with_a_limit_leaves_the_rest_unsaid(line):
    line("/muse remind second --due -1h")
    line("/muse remind first --due -2h")
    assert [[each["text"] for each in line(f"/muse due {flag}")] for flag in ("--limit 1", "")] == [
        ["first"],
        ["second"],
    ]
