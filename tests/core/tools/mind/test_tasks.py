"""Tasks, delegation, letters, projects and agents."""

from datetime import timedelta

from muse.core.mind.upkeep import run_upkeep

from .conftest import ids, traces


def test_tasks_are_listed_by_priority_until_they_are_closed(tool, refused, task):
    low, burning, normal = task("a", priority="low"), task("b", priority="burning"), task("c")
    assert ids(tool("task", action="list")) == [burning, normal, low]
    done = tool("task", action="complete", id=burning, completion_note="easy", artifact_path="out.md")
    assert (done["status"], done["completion_note"], done["artifact_path"]) == ("done", "easy", "out.md")
    tool("task", action="update", id=low, status="cancelled")
    assert ids(tool("task", action="list")) == [normal]
    assert ids(tool("task", action="list", status="done")) == [burning]
    assert "already" in refused("task", action="complete", id=burning)
    assert ids(tool("letter", action="list")) == []


def test_a_scheduled_task_opens_at_its_time(muse, clock, tool, refused, task):
    later = task("later", scheduled_wake="tomorrow 9am")
    assert tool("task", action="get", id=later)["status"] == "scheduled"
    clock.advance(timedelta(hours=23))
    run_upkeep(muse.store, muse.minds())
    assert tool("task", action="get", id=later)["status"] == "open"
    assert tool("task", action="update", id=later, scheduled_wake="2027-01-01")["status"] == "scheduled"
    assert tool("task", action="update", id=later, scheduled_wake="")["status"] == "open"
    assert "needs a time" in refused("task", action="update", id=later, status="scheduled")


def test_a_dependency_blocks_until_it_is_done_and_cycles_are_refused(tool, refused, task):
    first = task("first")
    second = task("second", depends_on=[first])
    third = task("third", depends_on=[second])
    for closing in (first, second, third):
        assert "cycle" in refused("task", action="update", id=first, depends_on=[closing])
    assert "No task" in refused("task", action="create", title="x", depends_on=["task-9"])
    assert tool("task", action="get", id=second)["blocked_by"] == [first]
    assert "blocked" in refused("task", action="complete", id=second)
    assert "blocked" in refused("task", action="update", id=second, status="in_progress")
    tool("task", action="update", id=first, status="done")
    assert [each["blocked"] for each in tool("task", action="list")["results"]] == [False, True]


def test_an_assignee_claims_and_completes_but_does_not_rewrite(tool, refused, task, scout):
    own = task("scout's own", mind=scout)
    given = task("survey the marsh", assigned_tenant=scout)
    assert ids(tool("task", mind=scout, action="list")) == [own, given] != [own, own]
    for change in ({"title": "nap"}, {"priority": "low"}, {"assigned_tenant": "stranger"}, {"status": "cancelled"}):
        assert "may claim" in refused("task", mind=scout, action="update", id=given, **change)
    assert "No task" in refused("task", mind="stranger", action="complete", id=given)
    assert "No task" in refused("task", action="get", id=own)
    tool("task", mind=scout, action="update", id=given, status="in_progress")
    assert tool("task", action="get", id=given)["status"] == "in_progress"
    tool("task", mind=scout, action="complete", id=given, completion_note="herons " * 2_000, artifact_path="marsh.md")
    (handoff,) = tool("letter", action="list", unread_only=True)["results"]
    assert (handoff["letter_type"], handoff["sender"], handoff["task_id"]) == ("handoff", scout, given)
    assert all(words in handoff["content"] for words in ("survey the marsh", "herons", "marsh.md"))
    assert "may claim" in refused("task", mind=scout, action="update", id=given, status="open")
    assert "no mind" in refused("task", action="create", title="x", assigned_tenant="nobody")


def test_a_dual_task_is_reviewed_by_another_mind(muse, tool, refused):
    assert "another mind" in refused("task", action="create_dual", title="alone")
    assert muse.store.stamps() == {}
    muse.configure("tenants", "scout")
    own = tool("task", action="create_dual", title="draft")
    assert (own["review"]["assigned_tenant"], own["review"]["blocked_by"]) == ("scout", [own["id"]])
    tool("task", action="complete", id=own["id"], completion_note="see page 2")
    review = tool("task", mind="scout", action="get", id=own["review"]["id"])
    assert (review["blocked"], review["reviewing"]["completion_note"]) == (False, "see page 2")
    assert tool("task", action="create_dual", title="x", assigned_tenant="scout")["review"]["assigned_tenant"] == ""


def test_another_minds_damaged_file_does_not_stop_this_one(home, tool, task, scout):
    task("theirs", mind=scout)
    (home / "mind" / "scout.json").write_bytes(b"{")
    assert ids(tool("task", action="list")) == []
    assert tool("task", action="get", id=task("ours"))["title"] == "ours"


def test_purging_a_task_takes_its_review_handoff_run_and_skill(home, line, tool, scout):
    work = tool("task", action="create_dual", title="SECRET errand", assigned_tenant=scout)["id"]
    tool("runtime", mind=scout, action="trigger")
    tool("task", mind=scout, action="complete", id=work, completion_note="SECRET result")
    tool("runtime", mind=scout, action="log_run", summary="SECRET summary")
    line(f"/muse forget {work} --purge")
    assert traces(home, "SECRET") == []


def test_a_letter_is_unread_until_its_addressee_reads_it(tool, refused, scout):
    tool("letter", mind=scout, action="write", content="note to self")
    sent = tool("letter", action="write", to=scout, content="桂花开了, come and see", letter_type="proposal")["id"]
    assert ids(tool("letter", action="list")) == []
    assert (
        ids(tool("letter", action="list", box="sent")) == ids(tool("letter", action="search", query="桂花")) == [sent]
    )
    assert "only they" in refused("letter", action="read", id=sent)
    assert "No letter" in refused("letter", mind="stranger", action="get", id=sent)
    assert tool("letter", mind=scout, action="get", id=sent)["read"] is False
    assert tool("letter", mind=scout, action="read", id=sent)["read"] is True
    assert ids(tool("letter", mind=scout, action="read")) == ["letter-1"]
    assert ids(tool("letter", mind=scout, action="list", unread_only=True)) == []


def test_a_letter_has_a_limit_and_a_known_addressee(tool, refused):
    assert tool("letter", action="write", content="字" * 4_000)["to"] == "companion"
    assert "4,000" in refused("letter", action="write", content="x" * 4_001)
    assert "companion, user" in refused("letter", action="write", to="Lin", content="x")


def test_the_user_and_a_mind_write_to_each_other(line, tool):
    theirs = tool("letter", action="write", to="user", content="well done")["id"]
    mine = line("/mind letter thank you")["id"]
    assert [(each["id"], each["sender"]) for each in tool("wake")["letters"]] == [(mine, "user")]
    line(f"/mind read {theirs}")
    assert [each["id"] for each in line("/mind letters --unread")] == [mine]


def test_a_project_points_to_the_users_goals_unless_they_are_closed(muse, tool, refused, observe):
    goal = muse.goals.add("Ship the draft")
    memory = observe("cut chapter 3", entity_name="Book")
    made = tool(
        "project", action="create", name="Book", goals=[goal.id, "be done, by spring"], decisions=["no preface"]
    )
    assert (made["goals"][1], ids(made, "linked_goals"), ids(made, "memories")) == (
        "be done, by spring",
        [goal.id],
        [memory],
    )
    assert "already" in refused("project", action="create", name="book")
    assert "No goal" in refused("project", action="update", name="Book", goals=["goal-9"])
    changed = tool("project", action="update", name="Book", next_actions=["proofread"], lifecycle_status="paused")
    assert (changed["decisions"], changed["next_actions"]) == (["no preface"], ["proofread"])
    assert ids(tool("project", action="list", lifecycle_status="active")) == []
    muse.configure("areas", "mind")
    assert "Ship" not in str(tool("project", action="get", id=made["id"]))


def test_agents_are_described_and_updated(tool):
    skills = ["search", {"name": "proofread", "description": "English, Chinese"}]
    made = tool("agent", action="create", name="Reader", protocols=["mcp"], skills=skills)
    assert made["skills"] == ["search", "proofread: English, Chinese"]
    tool("agent", action="update", id=made["id"], name="Editor", delegation_mode="auto")
    assert tool("agent", action="get", name="editor")["delegation_mode"] == "auto"
    assert ids(tool("agent", action="list")) == [made["id"]]


def test_a_task_can_be_created_with_a_status(tool):
    assert tool("task", action="create", title="later", status="deferred")["status"] == "deferred"
