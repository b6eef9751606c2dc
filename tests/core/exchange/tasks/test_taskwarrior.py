"""Taskwarrior's export."""

import json

import pytest

from muse.core.errors import MuseError


def task(uuid, description, **fields):
    return {"uuid": uuid, "description": description, "status": "pending", "entry": "20261001T020000Z"} | fields


TAXES = task(
    "a", "报税", due="20261204T160000Z", project="home.money", tags=["desk"], priority="H", urgency=9.1,
    annotations=[{"entry": "20261002T170000Z", "description": "ask Ana"}],
)  # fmt: skip
BINS = task("t", "Bins", status="recurring", recur="weekly", due="20261025T230000Z", tags=["home"], mask="++-")
TURNS = [
    task(f"c{day}", "Bins", status=status, recur="weekly", parent="t", due=f"2026{day}T230000Z")
    for day, status in (("1025", "completed"), ("1101", "completed"), ("1108", "pending"))
]


@pytest.mark.parametrize(
    "written",
    [json.dumps, lambda rows: "\n".join(map(json.dumps, rows)), lambda rows: ",\n".join(map(json.dumps, rows))],
    ids=["array", "lines", "lines with commas"],
)
def test_a_task_becomes_a_goal_once(take, line, written):
    text = written([TAXES, task("b", "Old", status="deleted", end="20261005T020000Z")])
    first, second = take(text), take(text)
    assert (first.format, first.added, first.skipped) == ("taskwarrior", {"goals": 2}, [])
    assert second.added == second.updated == {}
    goal, old = line("/muse goals --all")
    assert (goal["deadline"], goal["tags"], goal["priority"]) == ("2026-12-05", ["home.money", "desk"], "high")
    assert (goal["description"], goal["created"][:10], goal["revision"]) == ("2026-10-03 ask Ana", "2026-10-01", 1)
    assert (old["status"], old["closed"][:10]) == ("cancelled", "2026-10-05")


@pytest.mark.parametrize("layout", ["[\n{},\n{}\n]", "{}\n{}", "{},\n{}"], ids=["array", "lines", "lines with commas"])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: f'# my 13" laptop\n{text}',
        lambda text: f"// from work\n{text}\n// the end",
        lambda text: text.replace("\n", "\n  # checked\n"),
        lambda text: f"```json\n{text}\n```\n",
        lambda text: f"# Tasks\n\n~~~\n{text}\n~~~",
    ],
    ids=["comment above", "slashes", "comments between", "fence", "heading and fence"],
)
def test_comments_and_a_fence_change_nothing(take, line, layout, saved):
    title = 'Read "#4" at https://example.org ```now```'
    clean = layout.format(json.dumps(TAXES), json.dumps(task("b", title)))
    result = take(saved(clean))
    assert (result.format, result.added, result.skipped) == ("taskwarrior", {"goals": 2}, [])
    assert {goal["title"] for goal in line("/muse goals")} == {"报税", title}
    again = take(clean)
    assert again.added == again.updated == {}


def test_damage_inside_a_fence_is_reported_with_its_line(take):
    with pytest.raises(MuseError, match=r"damaged or cut short as JSON .*line 3"):
        take(f"# tasks\n```json\n[{json.dumps(TAXES)[:-1]}]\n```")


def without(row, *keys):
    return {key: value for key, value in row.items() if key not in keys}


@pytest.mark.parametrize("key", ["uuid", "status", "entry"])
def test_a_task_that_lacks_a_key_comes_in_once(take, key):
    text = json.dumps([without(TAXES, key)])
    result = take(text)
    assert (result.format, result.added, result.skipped) == ("taskwarrior", {"goals": 1}, [])
    assert take(text).added == {}


def test_a_later_task_shows_the_format(take):
    assert take(json.dumps([{"description": "Typed by hand"}, TAXES])).added == {"goals": 2}


def test_a_task_without_a_description_is_reported(take):
    result = take(json.dumps([without(TAXES, "description")]))
    assert [(each.where, "no title" in each.why) for each in result.skipped] == [("task 1", True)]


def test_a_task_with_an_end_but_no_status_is_done_and_reported(take, line):
    result = take(json.dumps([without(task("a", "Old", end="20261005T020000Z"), "status")]))
    assert ["no status" in each.why for each in result.skipped] == [True]
    assert line("/muse show goal-1")["status"] == "done"


def test_another_programs_records_are_not_tasks(take):
    with pytest.raises(MuseError, match="no format"):
        take(json.dumps([{"uuid": "a", "description": "A server", "status": "running"}]))


@pytest.mark.parametrize(
    ("rows", "due"),
    [
        ([BINS, *TURNS], "11-09T07:00"),
        (TURNS, "11-09T07:00"),
        ([*TURNS[:2], BINS], "11-09T07:00"),
        ([BINS], "10-26T07:00"),
    ],
)
def test_a_template_and_its_children_are_one_repeat(take, line, rows, due):
    assert take(json.dumps(rows)).added == {"reminders": 1}
    (reminder,) = line("/muse reminders")
    assert (reminder["every"], reminder["due"][5:16]) == ("every week", due)
    assert take(json.dumps([BINS, *TURNS])).added == {}


@pytest.mark.parametrize(
    ("recur", "every"),
    [("weekdays", "every weekday"), ("biweekly", "every 2 weeks"), ("fortnight", "every 2 weeks"),
     ("quarterly", "every 3 months"), ("annual", "every year"), ("3d", "every 3 days"), ("2wks", "every 2 weeks"),
     ("6mo", "every 6 months"), ("P1M", "every month"), ("PT30M", "every 30 minutes")],
)  # fmt: skip
def test_each_period_is_read(take, line, recur, every):
    take(json.dumps([BINS | {"recur": recur}]))
    assert [(each["every"], each["tags"]) for each in line("/muse reminders")] == [(every, ["home"])]


def test_a_time_still_ahead_gets_a_reminder_that_follows_the_task(take, line):
    take(json.dumps([task("a", "Call", due="20261120T063000Z"), task("b", "Missed", due="20260120T063000Z")]))
    assert [(each["due"][:16], each["goal_id"]) for each in line("/muse reminders")] == [("2026-11-20T14:30", "goal-1")]
    take(json.dumps([task("a", "Call", due="20261121T063000Z")]))
    assert [each["due"][:10] for each in line("/muse reminders")] == ["2026-11-21"]


def test_a_later_export_brings_its_changes_but_undoes_none_of_the_users(take, line):
    rows = [task(uuid, uuid) for uuid in "abc"]
    take(json.dumps(rows))
    line("/muse edit goal-2 --title mine")
    line("/muse done goal-3")
    later = take(json.dumps([row | {"description": "renamed"} for row in rows[:2]] + rows[2:]))
    assert later.updated == {"goals": 1}
    take(json.dumps([rows[1] | {"status": "completed"}]))
    goals = [line(f"/muse show goal-{number}") for number in (1, 2, 3)]
    assert [(goal["title"], goal["status"]) for goal in goals] == [
        ("renamed", "active"),
        ("mine", "done"),
        ("c", "done"),
    ]


@pytest.mark.parametrize("depends", [["a"], "a"])
def test_what_has_no_place_is_reported_and_its_words_are_kept(take, line, depends):
    odd = task("b", "Odd", depends=depends, estimate=2.5, due="someday", recur="lunar")
    result = take(json.dumps([TAXES, odd, task("c", ""), task("d", "x" * 3000), 7]))
    assert result.added == {"goals": 2}
    assert sorted(skipped.where[:6] for skipped in result.skipped) == ["task 2"] * 4 + ["task 3", "task 4", "task 5"]
    assert line("/muse show Odd")["description"] == "due: someday\nrepeat: lunar\ndependency: 报税\nestimate: 2.5"
