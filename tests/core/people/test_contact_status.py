"""Contact, the quiet list, and the line worth saying."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from muse.core import Clock, Companion
from muse.core.errors import MuseError
from muse.core.people.records import ChatSummary, Person


def quiet(muse, days=None):
    return [person.name for person in muse.people.quiet(days)]


def wrote(muse, name, days_ago, *, theirs_last=True):
    """Someone known only from an imported chat."""
    last = muse.clock.utc() - timedelta(days_ago)
    chat = ChatSummary(app="wechat", messages=4, last=last, theirs_last=theirs_last, months={f"{last:%Y-%m}": 4})
    with muse.store.change("import"):
        return muse.people.roster.people.add(Person(name=name, imported=True, chats=(chat,)))


def test_the_quietest_come_first_and_the_last_day_counts(muse):
    for name, days in (("Lin", 34), ("Kai", 61), ("Mei", 21), ("Ana", 20)):
        muse.notes.add(name, "hello", at=f"-{days}d")
    assert [(each.name, each.days_quiet) for each in muse.people.quiet()] == [("Kai", 61), ("Lin", 34), ("Mei", 21)]
    assert quiet(muse, 40) == ["Kai"]
    assert [person.name for person in muse.people.list()] == ["Ana", "Mei", "Lin", "Kai"]


def test_a_draft_is_contact_only_while_it_is_marked_sent(muse):
    muse.notes.add("Lin", "hello", at="-40d")
    draft = muse.drafts.add("Lin", "How are you?")
    assert quiet(muse) == ["Lin"]
    muse.drafts.mark(draft.id, "sent")
    assert muse.people.get("Lin").days_quiet == 0
    muse.drafts.mark(draft.id, "open")
    assert muse.people.get("Lin").days_quiet == 40


def test_rewording_a_sent_draft_is_no_new_contact(muse, clock):
    muse.drafts.mark(muse.drafts.add("Lin", "Hello").id, "sent")
    clock.advance(timedelta(30))
    muse.drafts.update(1, text="Hello there")
    muse.drafts.mark(1, "sent")
    assert muse.people.get("Lin").days_quiet == 30


def test_a_fact_counts_only_while_there_is_nothing_else(muse):
    muse.notes.add("Ana", "allergic to walnuts", kind="fact", at="-2d")
    assert muse.people.get("Ana").days_quiet == 2
    muse.people.touch("Ana", "-50d")
    assert muse.people.get("Ana").days_quiet == 50


def test_a_rhythm_runs_from_the_last_talk(muse, clock):
    muse.notes.add("Lin", "hello")
    muse.people.update("Lin", every=30)
    clock.advance(timedelta(20))
    muse.people.touch("Lin")
    clock.advance(timedelta(29))
    assert quiet(muse) == []
    clock.advance(timedelta(1))
    assert quiet(muse) == ["Lin"]
    muse.people.update("Lin", every="never")
    assert quiet(muse) == []


def test_a_backdated_touch_does_not_undo_a_later_one(muse):
    muse.people.add("Lin")
    muse.people.touch("Lin", "-2d")
    assert muse.people.touch("Lin", "-9d").days_quiet == 2


def test_a_snooze_hides_someone_for_a_while_and_is_not_contact(muse, clock):
    muse.notes.add("Lin", "hello", at="-40d")
    assert muse.people.snooze("Lin").days_quiet == 40
    assert quiet(muse) == []
    clock.advance(timedelta(7))
    assert quiet(muse) == ["Lin"]
    muse.people.snooze("Lin", "2w")
    muse.people.snooze("Lin", "off")
    assert quiet(muse) == ["Lin"]
    with pytest.raises(MuseError, match="has passed"):
        muse.people.snooze("Lin", "2020-01-01")


@pytest.mark.parametrize(
    "take_up",
    [
        lambda muse: muse.notes.add("Bo", "likes tea", kind="fact"),
        lambda muse: muse.people.touch("Bo", "-60d"),
        lambda muse: muse.people.update("Bo", every=30),
    ],
)
def test_someone_imported_joins_the_quiet_list_once_taken_up(muse, take_up):
    wrote(muse, "Bo", 90)
    assert quiet(muse) == []
    take_up(muse)
    assert quiet(muse) == ["Bo"]


def test_a_fact_alone_puts_nobody_on_the_quiet_list(muse, clock):
    muse.notes.add("二舅", "爱喝龙井", kind="fact", new=True)
    clock.advance(timedelta(60))
    assert quiet(muse) == []


def test_someone_never_contacted_is_quiet_after_the_usual_days(muse, clock):
    muse.drafts.add("Kai", "Hello")
    assert quiet(muse) == []
    clock.advance(timedelta(21))
    assert [(each.name, each.last_contact) for each in muse.people.quiet()] == [("Kai", None)]


def test_an_unanswered_message_shows_for_two_weeks_and_contact_clears_it(muse, clock):
    bo = wrote(muse, "Bo", 14)
    wrote(muse, "Answered", 1, theirs_last=False)
    muse.notes.add("Bo", "taken from the message", at=bo.chats[0].last)
    assert [person.name for person in muse.people.attention().waiting] == ["Bo"]
    assert "slow reply" in muse.drafts.opener("Bo")
    clock.advance(timedelta(1))
    assert muse.people.attention().waiting == []
    assert muse.people.get("Bo").awaiting_reply
    assert not muse.people.touch("Bo").awaiting_reply


def test_days_are_local_calendar_days(home):
    shanghai = Clock(datetime(2026, 3, 4, 16, 30, tzinfo=UTC), ZoneInfo("Asia/Shanghai"))
    muse = Companion.open(home, clock=shanghai)
    assert muse.to_json(muse.notes.add("Lin", "called"))["at"] == "2026-03-05T00:30:00+08:00"
    shanghai.advance(timedelta(hours=23))
    assert muse.people.get("Lin").days_quiet == 0
    shanghai.advance(timedelta(hours=1))
    assert muse.people.get("Lin").days_quiet == 1


def test_a_dated_plan_is_asked_after_from_the_next_day_until_there_is_contact(muse, clock):
    plan = muse.notes.add("Kai", "interview on the 14th")
    muse.notes.add("Kai", "bought a kettle")
    assert (plan.kind, plan.day) == ("plan", date(2026, 11, 14))
    clock.advance(timedelta(4))
    muse.people.touch("Kai")
    assert "kettle" in muse.people.get("Kai").suggestion
    clock.advance(timedelta(1))
    assert muse.people.get("Kai").suggestion == "“interview on the 14th” was due 14 Nov: ask how it went."
    assert [note.id for note in muse.people.attention().plans_due] == [plan.id]
    assert muse.drafts.opener("Kai").endswith("how did the interview go?")
    muse.people.touch("Kai")
    assert "kettle" in muse.people.get("Kai").suggestion
    assert muse.people.attention().plans_due == []


def test_a_plan_with_no_date_comes_due_at_a_week_old(muse, clock):
    muse.notes.add("Lin", "wants to learn the cello", kind="plan")
    clock.advance(timedelta(6))
    assert "ask how" not in muse.people.get("Lin").suggestion
    clock.advance(timedelta(1))
    assert "ask how" in muse.people.get("Lin").suggestion


def test_a_plans_date_is_read_from_the_notes_own_day(muse):
    assert muse.notes.add("小满", "周五去复查", at="2026-10-18").day == date(2026, 10, 23)
    assert muse.notes.update(1, at="2026-11-02").day == date(2026, 11, 6)
    assert muse.notes.update(1, kind="said").day is None
    assert muse.notes.add("Lin", "bought 3 stamps last Friday").kind == "said"


@pytest.mark.parametrize("zone", ["Asia/Shanghai", "America/Los_Angeles", "Pacific/Kiritimati"])
def test_a_birthday_is_today_until_midnight_in_every_zone(home, zone):
    muse = Companion.open(home, clock=Clock(datetime(2027, 4, 12, 23, 50), ZoneInfo(zone)))
    assert muse.people.add("Mei", birthday="1990-04-12").next_birthday == date(2027, 4, 12)
    assert [(each.when, each.turning) for each in muse.people.attention().birthdays] == [("today", 37)]
    assert muse.drafts.opener("Mei").startswith("Happy birthday, Mei")


def test_birthdays_and_plans_ahead_come_soonest_first(muse):
    muse.people.add("Mei", birthday="--11-20")
    muse.people.add("Far", birthday="--05-01")
    muse.notes.add("Kai", "exam on 12 November")
    muse.notes.add("Kai", "exam on 2 November", at="2026-10-20")
    assert [(each.name, each.kind, each.days) for each in muse.people.upcoming()] == [
        ("Kai", "plan", 2),
        ("Mei", "birthday", 10),
    ]


def test_a_brief_charts_every_kind_of_contact_by_month(muse):
    wrote(muse, "Bo", 45)
    muse.notes.add("Bo", "one", at="2026-10-02")
    muse.notes.add("Bo", "a fact", kind="fact", at="2026-10-03")
    muse.notes.add("Bo", "too long ago", at="2025-11-30")
    muse.people.touch("Bo")
    months = muse.people.brief("Bo").months
    assert (next(iter(months)), len(months)) == ("2025-12", 12)
    assert {month: count for month, count in months.items() if count} == {"2026-09": 4, "2026-10": 1, "2026-11": 1}


def test_the_quiet_list_follows_the_day_a_snooze_and_every_kind_of_write(muse, clock):
    def quiet():
        assert [each.id for each in muse.people.attention().quiet] == [each.id for each in muse.people.quiet()]
        return bool(muse.people.quiet())

    muse.notes.add("Lin", "hello", at="-20d")
    assert not quiet()
    clock.advance(timedelta(1))
    assert quiet()
    muse.people.snooze("Lin", "in 1 hour")
    assert not quiet()
    clock.advance(timedelta(hours=1))
    assert quiet()
    with muse.store.rehearsal():
        muse.notes.add("Lin", "again")
        assert not quiet()
    assert quiet()
    muse.drafts.mark(muse.drafts.add("Lin").id, "sent")
    assert not quiet()
