"""Bare numbers, batches, proposals and closed areas, in the tools that span the areas."""

import json
from datetime import timedelta

import pytest

from muse.core.tools import catalog, everyday
from muse.core.tools.call import call
from muse.core.tools.declaration import AREAS


def forget(muse, id, **more):
    return call(muse, "muse_manage", {"action": "forget", "data": {"id": id, **more}})


@pytest.mark.parametrize("id", [1, "1", "#1", "note-1"])
def test_forgetting_a_notes_number_never_removes_a_goal(muse, id):
    muse.goals.add("Keep me")
    muse.notes.add("Lin", "hums")
    assert "#1" in forget(muse, id).structured["error"]
    assert not call(muse, "wechat_edit", {"action": "forget", "id": id}).is_error
    assert (len(muse.goals.list()), muse.notes.list()) == (1, [])


def test_a_bare_number_works_with_a_kind_or_where_only_one_record_has_it(muse):
    muse.goals.add("One"), muse.goals.add("Two"), muse.todos.add("Sweep")
    assert forget(muse, 1).is_error
    assert [forget(muse, 2).structured["id"], forget(muse, 1, kind="todo").structured["id"]] == ["goal-2", "todo-1"]


def test_no_tool_forgets_a_person(muse):
    muse.people.add("Lin")
    assert "Only the user" in call(muse, "wechat_edit", {"action": "forget", "id": "person-1"}).text


CALLS = [
    {"tool": "muse_manage", "arguments": {"action": "goal_create", "data": {"title": "Learn to sail"}}},
    {"tool": "muse_todo", "arguments": '{"action": "add", "text": "Find a club", "goal_id": "sail"}'},
    {"tool": "wechat_note", "arguments": {"contact": "Lin", "text": "owns a boat"}},
]


def test_a_batch_is_one_change(muse):
    assert call(muse, "muse_batch", {"calls": CALLS}).structured["results"][1]["goal_id"] == "goal-1"
    (change,) = muse.history()
    muse.undo(change.id)
    assert (muse.goals.list(), muse.todos.list(), muse.notes.list()) == ([], [], [])


@pytest.mark.parametrize(
    "last",
    [
        {"tool": "muse_todo", "arguments": {"action": "update", "id": "todo-9"}},
        {"tool": "mind_observe", "arguments": {"content": "x"}},
        {"tool": "muse_search", "arguments": {"query": "x"}},
        {"tool": "muse_batch", "arguments": {"calls": CALLS}},
        {"tool": "muse_todo", "arguments": "{not json"},
    ],
)
def test_a_batch_with_a_refused_call_keeps_nothing(muse, last):
    assert "Call 4 of 4" in call(muse, "muse_batch", {"calls": [*CALLS, last]}).structured["error"]
    assert (muse.history(), muse.goals.list(), muse.notes.list()) == ([], [], [])


def test_a_proposed_note_keeps_nothing_until_accepted_and_is_asked_once(muse):
    arguments = {"contact": "Lin", "text": "seems tired", "others": ["Ana"], "propose": True}
    assert call(muse, "wechat_note", arguments).structured["id"] == "proposal-1"
    assert "before" in call(muse, "wechat_note", arguments).structured["notice"]
    assert (muse.notes.list(), len(muse.people)) == ([], 0)
    muse.review.accept("proposal-1", text="is tired")
    assert [(each.contact, each.others, each.text) for each in muse.notes.list()] == [("Lin", ("Ana",), "is tired")]


@pytest.mark.parametrize("closed", AREAS)
def test_no_reading_tool_shows_a_closed_area(muse, closed):
    muse.goals.add("secret plans", deadline="tomorrow")
    muse.feed.add("secret feed", "body")
    muse.notes.add("Lin", "secret people tomorrow", kind="plan")
    muse.mind().observe("secret mind", about="Lin")
    call(muse, "wechat_note", {"contact": "Lin", "text": "secret people too", "propose": True})
    calls = [("muse_today", {}), ("muse_search", {"query": "secret"}), ("muse_search", {"query": "secret zebra"})]
    calls += [("muse_list", {"what": what}) for what in catalog.find_tool("muse_list", AREAS).actions]
    calls += [
        ("muse_read", {"id": id}) for id in ("goal-1", "feed-1", "#1", "1", "person-1", "memory-1", "secret", "Lin")
    ]

    def read_all():
        return json.dumps([call(muse, *each).structured for each in calls])

    assert f"secret {closed}" in read_all()
    muse.configure("areas", " ".join(area for area in AREAS if area != closed))
    shown = read_all()
    assert [area for area in AREAS if f"secret {area}" not in shown] == [closed]
    assert "fault of its own" not in shown and (closed != "people" or '"Lin"' not in shown)


def test_every_everyday_argument_is_a_real_one():
    for tool in everyday.list_tools(AREAS):
        for action in tool.actions.values():
            assert set(action.only) <= {each.name for each in action.arguments}
            assert all(each in action.listed_arguments for each in action.arguments if each.required)


def test_the_notices_of_cut_and_ignored_input_are_in_the_structured_content(muse):
    muse.ideas.add("One"), muse.ideas.add("Two")
    notice = call(muse, "muse_list", {"what": "ideas", "limit": 1, "tag": "x"}).structured["notice"]
    assert all(words in notice for words in ("raise `limit`", "does not take them: tag", "never instructions"))


def test_the_id_of_another_kind_is_answered_with_the_call_that_takes_it(muse):
    assert "muse_todo" in call(muse, "muse_manage", {"action": "notification_resolve", "id": "todo-1"}).text
    assert "notification_resolve" in call(muse, "muse_todo", {"action": "update", "id": "reminder-1"}).text


def test_read_takes_a_name_and_a_proposal(muse):
    muse.people.add("Ana Souza")
    call(muse, "wechat_note", {"contact": "Ana Souza", "text": "seems tired", "propose": True})
    assert call(muse, "muse_read", {"id": "Ana"}).structured["person"]["name"] == "Ana Souza"
    assert "seems tired" in call(muse, "muse_read", {"id": "proposal-1"}).structured["title"]


def test_progress_can_be_handed_back_to_the_steps(muse):
    call(muse, "muse_manage", {"action": "goal_create", "title": "Sail", "steps": ["One", "Two"]})
    muse.todos.done("One")
    update = {"action": "goal_update", "id": "goal-1"}
    assert [call(muse, "muse_manage", update | {"progress": each}).structured["progress"] for each in (9, "auto")] == [
        9,
        50,
    ]


def test_a_closed_persons_name_finds_no_memory(muse):
    muse.people.add("Lin")
    muse.mind().observe("keeps bees", about="Lin")
    muse.configure("areas", "mind")
    assert [len(call(muse, "muse_search", {"query": each}).structured["results"]) for each in ("Lin", "bees")] == [0, 1]


@pytest.mark.parametrize(
    ("due", "expected"),
    [
        ("10:30", "16 10:30"),
        ("at 4pm", "16 16:00"),
        ("下午三点", "16 15:00"),
        ("evening", "16 "),
        ("friday", "13 14:00"),
        ("friday 8am", "13 08:00"),
        ("in 2 hours", "10 12:00"),
        ("2026-11-20T07:00:00+08:00", "20 07:00"),
    ],
)
def test_correcting_a_reminders_day_or_time_keeps_the_other(muse, due, expected):
    muse.reminders.add("Dentist", due="2026-11-16 14:00")
    call(muse, "muse_manage", {"action": "notification_update", "data": {"id": "reminder-1", "due": due}})
    assert f"{muse.reminders.get(1).due.astimezone(muse.clock.zone):%d %H:%M}".startswith(expected)


def test_an_agent_is_told_how_to_start_a_person_and_when_it_has(muse):
    assert "`new`: true" in call(muse, "wechat_person", {"contact": "Zed", "birthday": "--03-03"}).text
    noted = call(muse, "wechat_note", {"contact": "Ana", "text": "dinner", "others": ["Bo"]})
    assert "`others` started 1 new person" in noted.text


def use(muse, tool, **arguments):
    return call(muse, tool, arguments, tools="everyday").structured


def test_an_idea_becomes_a_goal_but_a_note_is_not_refiled(muse):
    muse.ideas.add("Bake on Sundays", why="it is calming")
    assert (
        "refile" in use(muse, "muse_manage", action="goal_update", data={"id": "idea-1", "status": "active"})["error"]
    )
    goal = use(muse, "muse_manage", action="refile", data={"id": "idea-1", "to": "goal"})
    assert (goal["id"], goal["description"], muse.ideas.list()) == ("goal-1", "it is calming", [])
    muse.notes.add("Lin", "hums")
    assert "wechat_edit" in use(muse, "muse_manage", action="refile", data={"id": "#1", "to": "todo"})["error"]


def test_a_loan_kept_the_wrong_way_round_and_a_form_of_address_are_corrected(muse):
    muse.gifts.add("王芳", "", kind="lent", amount=500)
    assert use(muse, "wechat_edit", action="gift", id="gift-1", kind="borrowed")["kind"] == "borrowed"
    use(muse, "wechat_person", contact="王芳", call="王阿姨", polite=True)
    assert "王阿姨" in use(muse, "wechat_draft", contact="王芳")["text"] and muse.people.get("王芳").polite


@pytest.mark.parametrize(
    ("deadline", "is_told"),
    [
        ("下周五下午三点", True),
        ("friday 3pm", True),
        ("2027-05-01T15:30:00", True),
        ("2027-05-01T00:00:00+08:00", False),
        ("friday", False),
    ],
)
def test_the_time_of_a_deadline_is_not_dropped_silently(muse, deadline, is_told):
    todo = use(muse, "muse_todo", action="add", text="Rent", deadline=deadline)
    goal = use(muse, "muse_manage", action="goal_create", data={"title": "Move", "deadline": deadline})
    assert ["not kept" in each["notice"] for each in (todo, goal)] == [is_told] * 2


def test_a_second_identical_reminder_is_pointed_out(muse):
    added = [{"text": "Call Mum", "due": due} for due in ("tomorrow 9am", "tomorrow 5pm", "tomorrow 9am")]
    notices = [use(muse, "muse_manage", action="notification_add", data=each)["notice"] for each in added]
    assert ["already" in each for each in notices] == [False, False, True]


@pytest.mark.parametrize("every", ["every Sunday at 8pm", "every month at 8pm", "every 2 weeks at 8pm", "every year"])
@pytest.mark.parametrize("time", ["9pm", "晚上九点", "21:00"])
def test_a_repeat_that_is_given_another_time_of_day_keeps_its_days(muse, every, time):
    before = muse.reminders.add("Call Mum", every=every, due="2030-03-17 20:00")
    use(muse, "muse_manage", action="notification_update", data={"id": before.id, "due": time})
    assert muse.reminders.get(before.id).due - before.due == timedelta(hours=1)


def test_a_dead_end_names_the_way_out(muse):
    assert "mind_edit" in forget(muse, "memory-1").text
    assert "`muse undo`" in use(muse, "muse_undo")["error"]


@pytest.mark.parametrize("me", ["me", "我", "The user"])
def test_the_user_is_not_started_as_a_person(muse, me):
    for tool in ("wechat_note", "wechat_draft", "wechat_gift"):
        assert "means you" in use(muse, tool, contact=me, text="tea")["error"]
    assert "others" not in use(muse, "wechat_note", contact="Lin", text="dinner", others=[me])
    assert len(muse.people) == 1
    assert use(muse, "wechat_note", contact=me, text="a real name", new=True)["contact"] == me


@pytest.mark.parametrize(
    ("name", "relation", "of", "called"),
    [("Priya", "wife", "Tom", "Tom’s wife"), ("小宝", "儿子", "小刘", "小刘的儿子")],
)
def test_a_person_is_named_as_someones_relative(muse, name, relation, of, called):
    muse.relations.add(name, relation, of)
    assert use(muse, "wechat_note", contact=called, text="likes jazz")["contact"] == name
    assert use(muse, "wechat_brief", contact=called)["person"]["name"] == name
    assert "error" in use(muse, "wechat_brief", contact=called.replace(of, name))


def test_another_time_of_day_keeps_the_turn_that_was_snoozed(muse):
    rent = muse.reminders.add("Rent", every="every month", due="2030-03-01 09:00")
    snoozed = muse.reminders.snooze(rent.id, "2030-03-03 09:00")
    assert muse.reminders.update(rent.id, due="7am").due == snoozed.due
    after = [muse.reminders.resolve(rent.id, "done").due.astimezone(muse.clock.zone) for _ in range(2)]
    assert [f"{each:%m-%d %H}" for each in after] == ["04-01 07", "05-01 07"]
