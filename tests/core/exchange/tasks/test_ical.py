"""iCalendar, in and out."""

from datetime import date, datetime
from itertools import islice
from zoneinfo import ZoneInfo

import icalendar
import pytest
import vobject
from dateutil.rrule import rrulestr

from muse.core import Clock, Companion
from muse.core.exchange.exporting import export_text
from muse.core.when import parse_stored_repeat


def calendar(*todos, before=""):
    blocks = [f"BEGIN:VTODO\nUID:u{n}\n{todo.replace('|', chr(10))}\nEND:VTODO\n" for n, todo in enumerate(todos)]
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{before}{''.join(blocks)}END:VCALENDAR\n".replace("\n", "\r\n")


def entries(text, name):
    return icalendar.Calendar.from_ical(text).walk(name)


def expand(entry):
    turns = rrulestr(entry["RRULE"].to_ical().decode(), dtstart=entry["DTSTART"].dt, forceset=True)
    for moment, _ in entry.rdates:
        turns.rdate(moment)
    return turns


def test_a_to_do_becomes_a_goal_once(take, line):
    text = calendar(
        r"SUMMARY:Pack\, then go|DESCRIPTION:one\ntw| o|DUE;VALUE=DATE:20261205|PRIORITY:1|PERCENT-COMPLETE:40"
        "|CATEGORIES:travel,家|CATEGORIES:soon|LOCATION:home",
        "SUMMARY:Old|STATUS:COMPLETED|COMPLETED:20261001T200000Z|PRIORITY:9",
        before="BEGIN:VEVENT\nUID:e\nSUMMARY:Party\nEND:VEVENT\n",
    )
    first = take(text)
    assert (first.format, first.added, take(text).added) == ("ical", {"goals": 2}, {})
    assert ["events" in skipped.why for skipped in first.skipped] == [True]
    goal, old = line("/muse goals --all")
    assert (goal["title"], goal["description"], goal["deadline"]) == (
        "Pack, then go",
        "one\ntwo\nplace: home",
        "2026-12-05",
    )
    assert (goal["tags"], goal["priority"], goal["progress"]) == (["travel", "家", "soon"], "high", 40)
    assert (old["status"], old["closed"][:10], old["priority"]) == ("done", "2026-10-02", "low")


ZONE = (
    "BEGIN:VTIMEZONE\nTZID:My Own Zone\nBEGIN:STANDARD\nDTSTART:19700101T000000\nTZOFFSETFROM:+0100\n"
    "TZOFFSETTO:+0100\nEND:STANDARD\nEND:VTIMEZONE\n"
)


@pytest.mark.parametrize(
    ("due", "local"),
    [
        (":20261204T170000Z", "12-05T01:00"),
        (":20261204T170000", "12-04T17:00"),
        (";TZID=America/New_York:20261204T170000", "12-05T06:00"),
        (";TZID=Tokyo Standard Time:20261204T170000", "12-04T16:00"),
        (";TZID=My Own Zone:20261204T180000", "12-05T01:00"),
    ],
)
def test_a_time_is_read_in_its_own_zone(take, line, due, local):
    take(calendar(f"SUMMARY:Call|DUE{due}", before=ZONE))
    assert (line("/muse goals")[0]["deadline"][5:], line("/muse reminders")[0]["due"][5:16]) == (local[:5], local)


def test_an_alarm_becomes_a_reminder(take, line):
    take(calendar("SUMMARY:Call|DUE:20261204T170000|BEGIN:VALARM|TRIGGER;RELATED=END:-PT30M|ACTION:DISPLAY|END:VALARM"))
    assert [each["due"][11:16] for each in line("/muse reminders")] == ["16:30", "17:00"]


@pytest.mark.parametrize(
    ("start", "rule", "every"),
    [
        (";TZID=Asia/Shanghai:20261114T100000", "WEEKLY;UNTIL=20270430;BYDAY=SA,SU",
         "every Saturday and Sunday until 2027-04-30"),
        (":20261116T100000", "MONTHLY;BYDAY=3MO;COUNT=4;WKST=SU", "every month on the third Monday, 4 times"),
        (":20261127T100000", "MONTHLY;BYDAY=FR;BYSETPOS=-1", "every month on the last Friday"),
        (":20261116T100000", "DAILY;BYDAY=MO,TU,WE,TH,FR", "every weekday"),
        (";VALUE=DATE:20270131", "MONTHLY;INTERVAL=2", "every 2 months"),
        (";TZID=America/New_York:20261116T200000", "WEEKLY;BYDAY=MO", "every Tuesday"),
        (":20261116T100000", "DAILY;UNTIL=20261120T000000Z", "every day until 2026-11-19"),
    ],
)  # fmt: skip
def test_a_rule_becomes_a_repeat(take, line, start, rule, every):
    assert take(calendar(f"SUMMARY:Run|DTSTART{start}|RRULE:FREQ={rule}")).skipped == []
    assert [each["every"] for each in line("/muse reminders")] == [every]


@pytest.mark.parametrize("rule", ["YEARLY;BYWEEKNO=20", "MONTHLY;BYDAY=1MO,3MO", "SECONDLY", "DAILY;INTERVAL=0"])
def test_a_rule_that_cannot_be_followed_is_reported_and_kept_as_words(take, line, rule):
    result = take(calendar(f"SUMMARY:Run|DUE;VALUE=DATE:20261116|RRULE:FREQ={rule}"))
    assert (result.added, len(result.skipped)) == ({"goals": 1}, 1)
    assert f"FREQ={rule[:5]}" in line("/muse goals")[0]["description"]


def test_a_broken_line_costs_only_itself(take, line):
    text = calendar("SUMMARY:One|DUE:soon|PRIORITY:top|no colon here|RRULE:often", "DUE:20261204", "SUMMARY:Three")
    result = take(text + "BEGIN:VTODO\r\nSUMMARY:Cut")
    assert sorted(goal["title"] for goal in line("/muse goals")) == ["One", "Three"]
    assert {skipped.where[:7] for skipped in result.skipped} == {"to-do 1", "to-do 2", "to-do 4"}


def test_spaces_at_the_ends_of_lines_are_ignored(take):
    result = take(calendar("SUMMARY:Run|DUE:20261204T170000Z|RRULE:FREQ=DAILY").replace("\r\n", "  \r\n"))
    assert (result.added, result.skipped) == ({"reminders": 1}, [])


def test_a_fold_inside_a_character_is_joined(take, line):
    take(calendar("SUMMARY:交房租").encode().replace("房".encode(), b"\xe6\r\n \x88\xbf"))
    assert line("/muse goals")[0]["title"] == "交房租"


@pytest.fixture
def filled(line):
    line("/muse goal Ship; it, soon by 20 Nov --tag work --priority high")
    line("/muse goal No deadline")
    line("/muse remind 交房租 --due friday 8pm --goal goal-1")
    line("/muse remind pills --every daily at 8am and 8:30pm, 5 times")
    line("/muse remind resolved")
    line("/muse done resolved")


def test_an_export_holds_reminders_deadlines_and_birthdays(muse, filled):
    muse.people.add("Mei", birthday="--02-29")
    muse.people.add("外婆", birthday="1990-08-15", lunar=True)
    text = export_text(muse, "ics")
    assert vobject.readOne(text).validate()
    assert all(len(row.encode()) <= 75 for row in text.split("\r\n"))
    todos, (deadline, mei, *lunar) = entries(text, "VTODO"), entries(text, "VEVENT")
    assert [(todo["SUMMARY"], todo.get("RRULE", {}).get("COUNT")) for todo in todos] == [
        ("pills", [2]),
        ("pills", [3]),
        ("交房租", None),
    ]
    assert (deadline["SUMMARY"], deadline["DTSTART"].dt) == ("Ship; it, soon", date(2026, 11, 20))
    days = rrulestr(mei["RRULE"].to_ical().decode(), dtstart=mei["DTSTART"].dt)[:2]
    assert [day.date() for day in days] == [date(2027, 2, 28), date(2028, 2, 29)]
    assert (lunar[0]["DTSTART"].dt, len({event["UID"] for event in lunar})) == (date(2027, 9, 15), 10)
    assert entries(export_text(muse, "ical-events"), "VTODO") == []


def test_a_lunar_repeat_and_a_snoozed_turn_are_written_out(muse):
    muse.reminders.add("每年农历八月十五给外婆打电话")
    muse.reminders.snooze("外婆", "2027-09-16")
    days = sorted(
        todo["DUE"].dt.astimezone(muse.clock.zone).date() for todo in entries(export_text(muse, "ical"), "VTODO")
    )
    assert (days[:2], len(days)) == ([date(2027, 9, 16), date(2028, 10, 3)], 11)


@pytest.mark.parametrize("name", ["ical", "ical-events"])
def test_an_export_adds_nothing_to_its_own_home_and_fills_another(muse, filled, take, tmp_path, name):
    text, other = export_text(muse, name), Companion.open(tmp_path / "other")
    assert take(text).added == {}
    assert (take(text, into=other).added, take(text, into=other).added) == ({"goals": 1, "reminders": 3}, {})
    rent, goal = other.reminders.get("交房租"), other.goals.get("Ship")
    assert (rent.due, rent.goal_id, goal.tags) == (muse.reminders.get("交房租").due, goal.id, ("work",))


@pytest.mark.parametrize(
    ("due", "every"),
    [("2027-01-31", "monthly"), ("2027-01-30", "monthly"), ("2028-02-29", "yearly"), ("", "weekdays at 7:15am"),
     ("", "every 2 weeks on Monday and Sunday"), ("", "every last friday"), ("", "daily until 20 Nov"),
     ("", "every second Sunday of May"), ("", "monthly on the 1st and 15th"), ("", "monthly on the 15th and 30th"),
     ("", "monthly on the 29th")],
)  # fmt: skip
def test_an_exported_rule_falls_when_muse_would_say_it(home, take, tmp_path, due, every):
    clock = Clock(datetime(2026, 11, 10, 10), ZoneInfo("Europe/Berlin"))
    muse, other = Companion.open(home, clock=clock), Companion.open(tmp_path / "other", clock=clock)

    def turns(reminder):
        return list(islice(parse_stored_repeat(reminder.every).occurrences(reminder.start.astimezone(clock.zone)), 30))

    expected = turns(muse.reminders.add("run", due=due, every=every))
    text = export_text(muse, "ical")
    (todo,) = entries(text, "VTODO")
    assert list(islice(expand(todo), 30)) == expected
    assert "BYSETPOS" not in todo["RRULE"]  # Thunderbird ignores it beside BYMONTHDAY
    assert take(text, into=other).skipped == []
    assert turns(other.reminders.get("run")) == expected


def test_a_february_turn_counts_toward_the_number_of_times(muse):
    muse.reminders.add("rent", every="monthly on the 30th, 5 times")
    (todo,) = entries(export_text(muse, "ical"), "VTODO")
    assert [f"{turn:%m-%d}" for turn in expand(todo)] == ["11-30", "12-30", "01-30", "02-28", "03-30"]


def test_each_change_of_a_zones_offset_has_a_line_of_its_own(home):
    muse = Companion.open(home, clock=Clock(datetime(2026, 11, 10, 10), ZoneInfo("Europe/Berlin")))
    muse.reminders.add("run", every="week")
    lines = export_text(muse, "ical").splitlines()
    changes = [line for line in lines if line.startswith("RDATE")]
    assert {len(line) for line in changes} == {len("RDATE:20270328T020000")}
    assert {"20250330", "20261025", "20270328"} <= {line[6:14] for line in changes}


def test_an_unknown_zone_is_reported_and_one_defined_further_down_is_used(take, line):
    todos = "".join(
        f"BEGIN:VTODO\nUID:{zone}\nSUMMARY:{zone}\nDUE;TZID={zone}:20261205T200000\nEND:VTODO\n"
        for zone in ("Nowhere", "Below")
    )
    zone = "TZID:Below\nBEGIN:STANDARD\nDTSTART:19700101T000000\nTZOFFSETFROM:-0500\nTZOFFSETTO:-0500\nEND:STANDARD"
    (skipped,) = take(f"BEGIN:VCALENDAR\n{todos}BEGIN:VTIMEZONE\n{zone}\nEND:VTIMEZONE\nEND:VCALENDAR\n").skipped
    assert (skipped.where, "time zone is unknown" in skipped.why) == ("to-do 1 (Nowhere)", True)
    assert line("show goal-2")["deadline"] == "2026-12-06"
