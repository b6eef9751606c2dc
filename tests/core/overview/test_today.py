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


@pytest.mark.parametrize("days", [0, 51, 110, 473])
def test_the_demo_fills_every_pane_on_any_day(muse, line, clock, days):
    clock.advance(timedelta(days))
    fill_demo(muse)
    assert all(map(line, ("goals", "feed", "reminders", "wechat quiet", "wechat drafts", "review")))
    assert line("history") == []
    assert line("doctor")["ok"]
    assert line("accept --all")
