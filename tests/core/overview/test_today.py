"""Today, and the demo that shows it off."""

from datetime import timedelta

import pytest

from muse.core.demo import fill_demo


def test_today_is_calm_when_nothing_needs_attention(muse, line):
    line("goal far off --deadline 2027-06-01")
    line("remind later tomorrow")
    assert muse.today().line == "Nothing needs you today"


def test_today_names_what_needs_attention_and_claims_nothing(muse, line):
    for typed in (
        "remind rent",
        "goal late --deadline 2026-11-08",
        "goal not slipping yet --deadline 2026-11-12",
        "wechat note Kai interview next week --at -61d",
        "wechat note Mei hello",
        "wechat person Mei --birthday 1990-11-13",
    ):
        line(typed)
    assert muse.today().line == "10:00 rent · Mei's birthday Friday · 1 older · a word with Kai"
    assert len(line("due")) == 1


def test_today_leads_with_what_matters_most_and_folds_the_rest(muse, line):
    for number in range(14):
        muse.reminders.add(f"Stale {number}", due="2026-10-20")
    muse.reminders.add("Pills", every="every day at 11am and 9pm")
    muse.reminders.add("Dinner", due="7pm")
    muse.todos.add("File the taxes", deadline="today", priority="high")
    found = line("today")
    assert [each["title"] for each in found["planned"]] == ["File the taxes", "Dinner", "Pills"]
    assert found["line"] == "File the taxes · 2 more today · 14 older"
    assert (len(found["reminders"]), len(found["later"])) == (14, 2)


def test_three_people_are_named_with_a_due_plan_and_a_rhythm_first(muse, line):
    for name, ago in (("Ana", 90), ("Bo", 80), ("Cy", 70), ("Di", 40)):
        muse.notes.add(name, "hello", at=f"-{ago}d")
    muse.people.update("Di", every="2w")
    muse.notes.add("Eve", "interview", kind="plan", at="-10d")
    assert [each["name"] for each in line("today")["worth_a_word"]] == ["Eve", "Di", "Ana"]


@pytest.mark.parametrize("days", [0, 51, 110, 473])
def test_the_demo_fills_every_pane_on_any_day(muse, line, clock, days):
    clock.advance(timedelta(days))
    fill_demo(muse)
    assert all(map(line, ("goals", "feed", "reminders", "wechat quiet", "wechat drafts", "review")))
    assert line("history") == []
    assert line("doctor")["ok"]
    assert line("accept --all")
