"""One thing that Muse made on two machines while they were apart is kept once."""

import json
from datetime import timedelta

import pytest

from .machines import settle


def list_labels(home, table):
    return sorted(record.label for (_, name, _), (record, _) in home.read_records().items() if name == table)


def propose(home, action="add_note", **arguments):
    arguments = arguments or {"name": "Lin", "text": "likes tea"}
    return home.muse.review.propose("note", "Keep it", action, arguments, key="k", editable="text").id


@pytest.fixture(autouse=True)
def clocks_differ(b):
    b.clock.advance(timedelta(minutes=7))


@pytest.fixture
def chat(tmp_path):
    (path := tmp_path / "chat.txt").write_text(
        "[2026-11-01, 10:00:00] Lin: I am moving to Chengdu in March\n[2026-11-01, 10:01:00] Me: Good luck\n"
    )
    return path


@pytest.mark.parametrize("shared_first", [True, False])
@pytest.mark.parametrize(
    ("action", "arguments", "table"),
    [
        ("add_note", {"name": "Lin", "text": "likes tea"}, "notes"),
        ("add_goal", {"title": "likes tea"}, "goals"),
        ("add_memory", {"content": "likes tea"}, "memories"),
    ],
)
def test_a_proposal_accepted_on_both_sides_is_carried_out_once(a, b, action, arguments, table, shared_first):
    ids = [propose(a, action, **arguments)]
    if shared_first:
        settle(a, b)
    ids.append(ids[0] if shared_first else propose(b, action, **arguments))
    for home, proposal in zip((a, b), ids, strict=True):
        home(f"accept {proposal}")
    settle(a, b)
    assert list_labels(b, table) == ["likes tea"]
    assert b("review") == []
    assert b.muse.review.get(ids[0]).made == tuple(dict.fromkeys(a.muse.review.get(ids[0]).made))


def test_of_two_rewordings_of_one_proposal_one_waits_in_review(a, b):
    proposal = propose(a)
    settle(a, b)
    a(f"accept {proposal} --text likes green tea")
    b(f"accept {proposal} --text likes black tea")
    settle(a, b)
    assert list_labels(a, "notes") == ["likes green tea"]
    assert [each["arguments"]["text"] for each in a.list_conflicts()] == ["likes black tea"]


def test_a_proposal_that_one_side_carried_out_counts_as_accepted(a, b):
    proposal = propose(a)
    settle(a, b)
    a(f"reject {proposal}")
    b(f"accept {proposal}")
    settle(a, b)
    assert (a.muse.review.get(proposal).status, list_labels(a, "notes")) == ("accepted", ["likes tea"])


@pytest.mark.parametrize(("kind", "table"), [("idea", "ideas"), ("note --about Lin", "notes")])
def test_a_record_refiled_on_both_sides_is_one_record(a, b, kind, table):
    a("/wechat gift Lin a book")
    a("todo likes tea")
    settle(a, b)
    for home in (a, b):
        home(f"refile todo-1 {kind}")
    settle(a, b)
    assert (list_labels(a, table), a("review")) == (["likes tea"], [])


def test_a_greeting_drafted_on_both_sides_is_one_draft_and_stays_sent(a, b):
    a("/wechat note Lin likes tea")
    settle(a, b)
    a("/wechat greet 春节 --to Lin")
    b(f"/wechat sent {b('/wechat greet 春节 --to Lin')[0]['id']}")
    settle(a, b)
    assert [draft["status"] for draft in a("/wechat drafts all")] == ["sent"]


def test_a_line_of_a_chat_kept_on_both_sides_is_one_note(a, b, chat, tmp_path):
    lines = [line | {"likely": line["speaker"] == "Lin"} for line in a(f"/wechat highlights {chat} --me Me")]
    (chosen := tmp_path / "lines.json").write_text(json.dumps(lines))
    for home in (a, b):
        home(f"/wechat keep {chosen}")
    settle(a, b)
    assert (list_labels(a, "notes"), a("review")) == (["I am moving to Chengdu in March"], [])


def test_the_same_words_typed_on_both_sides_stay_two_notes(a, b):
    for home in (a, b):
        home("/wechat note Lin called")
    settle(a, b)
    assert list_labels(a, "notes") == ["called", "called"]


def test_steps_imported_with_their_goal_on_both_sides_raise_no_conflict(a, b, tmp_path):
    (tasks := tmp_path / "tasks.ics").write_text(
        "BEGIN:VCALENDAR\nBEGIN:VTODO\nUID:p\nSUMMARY:Roof\nEND:VTODO\n"
        "BEGIN:VTODO\nUID:c\nSUMMARY:Buy tiles\nRELATED-TO:p\nEND:VTODO\nEND:VCALENDAR\n"
    )
    for home in (a, b):
        home(f"import {tasks} --as todos")
    settle(a, b)
    assert [(todo["text"], todo["goal_id"]) for todo in b("todos")] == [("Buy tiles", "goal-1")]
    assert b("review") == []


def test_a_chat_imported_on_both_sides_proposes_each_line_once(a, b, chat):
    for home in (a, b):
        home(f"import {chat} --me Me")
    proposed = a("review")
    settle(a, b)
    assert proposed and [each["id"] for each in b("review")] == [each["id"] for each in proposed]


def test_an_export_imported_before_its_records_have_arrived_adds_nothing(a, b, tmp_path):
    for line in ("goal Roof", "todo Buy tiles --goal goal-1", "/wechat note Lin called", "/wechat note Lin called"):
        a(line)
    a(f"export {tmp_path}/all.json")
    b(f"import {tmp_path}/all.json")
    settle(a, b)
    assert [list_labels(b, table) for table in ("goals", "todos", "notes")] == [["Roof"], ["Buy tiles"], ["called"] * 2]
    assert b("review") == []
