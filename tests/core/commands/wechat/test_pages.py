"""The panel, the listings, the brief and the report."""

import pytest

from muse.core.commands import run_line
from muse.core.views.page import Bars, Rows


@pytest.fixture(autouse=True)
def friends(muse):
    muse.notes.add("Kai", "interview on the 14th", at="2026-09-10")
    muse.notes.add("Lin", "the results came back clear", at="2026-09-02")
    muse.notes.add("Lin", "moving to Chengdu in October", at="2026-10-07")
    muse.notes.add("林小满", "周五去复查", at="2026-10-18")
    muse.notes.add("Ana Souza", "coffee by the river", kind="met", at="2026-11-07")
    muse.drafts.add("Lin", "How did the move go?")


def names(people):
    return [person["name"] for person in people]


def test_the_panel_sums_up_and_each_row_runs(muse, line):
    panel = line("/wechat")
    assert panel["summary"] == "4 people · 5 notes · 3 quiet"
    briefs = [f"Brief: {name}" for name in ("Ana Souza", "林小满", "Lin", "Kai")]
    assert [row["label"] for row in panel["rows"]] == [
        *briefs,
        "Who has gone quiet",
        "The last weeks",
        "Drafts not sent",
    ]
    assert [run_line(muse, row["line"]).page().title for row in panel["rows"]][3:] == [
        "Kai",
        "Gone quiet",
        "The last 30 days",
        "Drafts not sent",
    ]


@pytest.mark.parametrize("typed", ["contacts", "quiet", "drafts all", "upcoming 400", "report 90", "brief Lin"])
def test_every_row_of_every_page_opens_something(muse, typed):
    muse.people.update("Kai", birthday="--03-01")
    muse.goals.done(muse.goals.add("Ship it").id)
    page = run_line(muse, f"/wechat {typed}").page()
    lines = [row.run for block in page.blocks if isinstance(block, Rows) for row in block.rows if row.run]
    assert lines
    assert all(run_line(muse, each).page().title for each in lines)


def test_followups_take_days_and_a_limit(line):
    assert names(line("/wechat followups")) == names(line("/wechat quiet")) == ["Kai", "Lin", "林小满"]
    assert names(line("/wechat quiet --days 30")) == ["Kai", "Lin"]
    assert names(line("/wechat quiet --limit 1")) == ["Kai"]
    assert names(line("/wechat contacts river")) == ["Ana Souza"]


def test_a_listed_person_has_the_public_fields_and_no_bookkeeping(line):
    lin = line("/wechat quiet")[1]
    expected = {
        "name": "Lin",
        "notes": 2,
        "last_contact": "2026-10-07T09:00:00+08:00",
        "days_quiet": 34,
        "suggestion": "“moving to Chengdu in October” was due 31 Oct: ask how it went.",
        **{key: [] for key in ("aliases", "tags", "phones", "emails")},
        **dict.fromkeys(("birthday", "next_birthday", "every")),
        "lunar": False,
        "messages": 0,
        "awaiting_reply": False,
    }
    assert {key: lin[key] for key in expected} == expected
    assert not {"handles", "chats", "touches"} & lin.keys()


def test_a_brief_has_the_last_notes_and_open_drafts(muse, line):
    brief = line("/wechat brief lin --notes 1")
    assert [note["text"] for note in brief["notes"]] == ["moving to Chengdu in October"]
    assert [draft["text"] for draft in brief["drafts"]] == ["How did the move go?"]
    assert brief["suggestion"] == brief["person"]["suggestion"]
    assert run_line(muse, "/wechat brief Lin").page().subtitle == "2 notes since 2 Sep · quiet 34 days"


def test_a_brief_has_what_the_mind_remembers(muse, line):
    line("/mind remember prefers the window seat --about Lin")
    assert [memory["content"] for memory in line("/wechat brief Lin")["memories"]] == ["prefers the window seat"]
    assert "window seat" in repr(muse.describe(muse.people.get("Lin")))
    assert line("/wechat brief Kai")["memories"] == []


def test_the_report_counts_its_window(muse, line):
    muse.goals.done(muse.goals.add("Ship it").id)
    report = line("/wechat report")
    assert report["kinds"] == {"said": 0, "plan": 1, "met": 1, "fact": 0, "other": 0}
    assert (names(report["seen"]), len(report["quiet"]), len(report["drafts"])) == (["Ana Souza", "林小满"], 3, 1)
    assert [goal["title"] for goal in report["goals_closed"]] == ["Ship it"]
    _, notes, *_, goals = run_line(muse, "/wechat report").page().blocks
    assert [bar for bar in notes.bars if bar[1]] == [("12 Oct", 1), ("2 Nov", 1)]
    assert [(label, chart.text) for label, chart in goals.pairs] == [("From 5 Oct", "▁▁▁▁▁█")]


def test_a_long_report_keeps_its_chart_short(muse):
    chart = next(block for block in run_line(muse, "/wechat report 3650").page().blocks if isinstance(block, Bars))
    assert len(chart.bars) <= 16
    assert sum(count for _, count in chart.bars) == 5


def test_the_report_works_while_the_plans_file_is_damaged(home, line):
    (home / "plans.json").write_bytes(b"")
    assert line("/wechat report")["notes"] == 2
