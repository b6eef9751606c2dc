"""The wake briefing, the conversation to resume, triggers, and what reaches the user."""

from datetime import timedelta

import pytest

from muse.core.mind.upkeep import run_upkeep
from tests.core.background.conftest import receiver, receivers  # noqa: F401

from .conftest import ids, traces


def test_a_wake_begins_with_identity_and_reads_no_letter(muse, clock, tool, observe, task):
    core = tool("identity", action="seed", name="Candour", content="frank")["id"]
    iron, plain, job = observe("a promise", grip="iron"), observe("rain"), task("job")
    tool("loop", action="open", content="x")
    tool("letter", action="write", content="dear me")
    tool("wake_log", action="log", summary="tidied", actions=["one, two"], mood="calm")
    muse.goals.add("Ship", deadline="tomorrow")
    clock.advance(timedelta(days=8))
    woke = tool("wake")
    assert list(woke)[:7] == ["identity", "loops", "iron_memories", "recent_memories", "letters", "tasks", "today"]
    assert (ids(woke["identity"], "cores"), ids(woke, "iron_memories"), ids(woke, "tasks")) == ([core], [iron], [job])
    assert (woke["today"]["goals_behind"][0]["title"], woke["last_wake"]["actions"]) == ("Ship", ["one, two"])
    assert ids(tool("wake", depth="orientation"), "letters") == ["letter-1"]
    assert tool("pull", id=plain)["vividness"] == "vivid"
    assert tool("wake", depth="full")["decay"]["faded"] == 1
    assert ids(tool("wake_log", action="read")) == ["wake-1"]


def test_a_wake_tells_nothing_of_a_closed_area(muse, clock, tool):
    muse.notes.add("Quilla", "tea")
    muse.people.update("Quilla", birthday="--12-21")
    muse.goals.add("Unmentionable", deadline="tomorrow")
    clock.advance(timedelta(days=40))
    assert all(words in str(tool("wake")) for words in ("Quilla", "Unmentionable"))
    muse.configure("areas", "mind")
    assert not any(words in str(tool("wake")) for words in ("Quilla", "Unmentionable", "goal late"))


def test_a_conversation_is_resumed_and_its_mood_needs_consent(muse, home, tool, refused):
    assert tool("context", action="get")["summary"] == ""
    tool("context", action="set", summary="bicycles", partner="Ana", key_points=["steel, not carbon"])
    tool("context", action="set", summary="taxes", open_threads=["receipts"])
    assert tool("context", action="get")["open_threads"] == ["receipts"]
    assert tool("context", action="get", partner="ana")["key_points"] == ["steel, not carbon"]
    assert "emotional_tracking" in refused("context", action="set", summary="x", emotional_state="PRIVATE")
    assert traces(home, "PRIVATE") == []
    muse.mind().consent.grant("emotional_tracking")
    assert tool("context", action="set", summary="x", emotional_state="glad")["emotional_state"] == "glad"


def test_decisions_and_deadlines_become_proposals_once(muse, tool):
    summary = "We decided to take the train. It rained. Send the form by Friday. We haven't decided on a hotel."
    given = {"summary": summary, "key_points": ["决定不换工作", "月底前交论文"], "extract_facts": True}
    proposed = tool("context", action="set", **given)["proposals"]
    assert (len(proposed), muse.goals.list(), len(muse.mind().memories)) == (4, [], 0)
    assert tool("context", action="set", **given)["proposals"] == []
    for proposal in proposed:
        muse.review.accept(proposal["id"])
    assert [(goal.title, str(goal.deadline)) for goal in muse.goals.list()] == [
        ("Send the form", "2026-11-13"),
        ("交论文", "2026-11-30"),
    ]
    assert [each.content for each in muse.mind().memories.all()] == ["We decided to take the train", "决定不换工作"]


def test_a_recall_contract_comes_back_once_when_it_is_due(muse, clock, tool):
    contracts = [
        {"title": "ask about the scan", "recall_after_hours": 2},
        {"title": "the lease", "recall_after_hours": 2, "scope": "proposal"},
    ]
    for _ in range(2):
        tool("context", action="set", summary="x", recall_contracts=contracts)
    history, seen = muse.history(), []
    for _ in range(3):
        clock.advance(timedelta(hours=1))
        run_upkeep(muse.store, muse.minds())
        seen.append(([task.title for task in muse.mind().tasks.list()], len(muse.review.list())))
    assert seen == [([], 0), (["ask about the scan"], 1), (["ask about the scan"], 1)]
    assert (tool("context", action="get")["recall_contracts"], muse.history()) == ([], history)


def test_no_contact_holds_after_a_silence_and_ends_with_contact(muse, clock, tool):
    muse.notes.add("Lin", "tea")
    tool("trigger", action="set", type="no_contact", entity="Lin", config={"days": 9})
    made = tool("trigger", action="set", type="no_contact", entity="Lin", config={"silence_hours": 72})
    assert (ids(tool("trigger", action="list")), ids(tool("trigger", action="check"))) == ([made["id"]], [])
    clock.advance(timedelta(days=3))
    fired = [tool("trigger", action="check")["results"][0] for _ in range(2)]
    assert [(each["why"], each["new"]) for each in fired] == [
        ("No contact with Lin for 3 days.", new) for new in (True, False)
    ]
    muse.people.touch("Lin")
    assert ids(tool("trigger", action="check")) == []


def test_a_time_window_may_span_midnight_and_is_new_once_a_night(clock, tool):
    tool("trigger", action="set", type="time_window", config={"start_hour": 22, "end": "01:30"})
    seen = []
    for hours in (0, 12, 3, 1, 20):
        clock.advance(timedelta(hours=hours))
        seen.append([each["new"] for each in tool("trigger", action="check")["results"]])
    assert seen == [[], [True], [False], [], [True]]


def test_a_presence_transition_fires_on_the_change_that_it_names(tool):
    tool("trigger", action="set", type="presence_transition", config={"from": "away", "to": "home"})
    reports = ("away", "home", "home", "work", "home", "away", "Home")
    assert [len(tool("trigger", action="check", presence=each)["results"]) for each in reports] == [0, 1, 0, 0, 0, 0, 1]


@pytest.mark.parametrize(
    ("kind", "config", "says"),
    [
        ("no_contact", {"weeks": 2}, "days, hours"),
        ("no_contact", {"days": -1}, "above 0"),
        ("no_contact", {"days": [1]}, "above 0"),
        ("time_window", {"start": 9}, "start and a different end"),
        ("time_window", {"start": 9, "end": "25:00"}, "not a time"),
    ],
)
def test_a_wrong_config_is_refused(refused, kind, config, says):
    assert says in refused("trigger", action="set", type=kind, config=config)


def test_wakes_tasks_reviews_and_triggers_reach_the_user_only_with_consent(muse, clock, line, tool, task, receiver):  # noqa: F811
    tool("trigger", action="set", type="time_window", config={"start": 9, "end": 11, "message": "Good morning"})

    def a_day(title):
        job = task(title)
        tool("runtime", action="trigger")
        tool("task", action="complete", id=job)
        tool("runtime", action="log_run")
        run_upkeep(muse.store, muse.minds())
        tool("trigger", action="check")
        clock.advance(timedelta(days=1))

    a_day("one")
    line(f"/muse accept {tool('consent', action='grant', domain='proactive_check_ins')['id']}")
    a_day("two")
    assert receiver.messages == []
    line("/mind level close")
    a_day("three")
    assert receiver.messages == [
        "Awake for: three",
        "Done: three",
        "The wake finished · three · A skill waits for review: three",
        "Good morning",
    ]
    tool("consent", action="revoke", domain="proactive_check_ins")
    a_day("four")
    assert len(receiver.messages) == 4


def test_an_agent_only_asks_for_a_grant_and_every_decision_is_logged(muse, line, tool, refused):
    asked = tool("consent", action="grant", domain="emotional_tracking", level="session")
    assert (asked["status"], tool("consent", action="check", domain="emotional_tracking")["allowed"]) == (
        "pending",
        False,
    )
    refused("propose", action="review", proposal_id=asked["id"], decision="accept")
    assert ids(line("/mind consent"), "requests") == [asked["id"]]
    line(f"/muse accept {asked['id']}")
    assert tool("consent", action="check", domain="emotional_tracking")["grant"] == "session"
    assert tool("consent", action="revoke", domain="emotional_tracking")["allowed"] is False
    log = [(each["outcome"], each["by"]) for each in tool("consent", action="status")["log"]]
    assert log[::-1] == [
        ("requested", "agent"),
        ("denied", "agent"),
        ("granted", "user"),
        ("allowed", "agent"),
        ("revoked", "agent"),
    ]
    assert "identity_observation" in refused("consent", action="grant", domain="everything")


def test_small_talk_about_the_future_is_no_decision(tool):
    saved = tool("context", action="set", summary="We'll talk tomorrow. We'll use Postgres.", extract_facts=True)
    assert [each["arguments"]["content"] for each in saved["proposals"]] == ["We'll use Postgres"]
