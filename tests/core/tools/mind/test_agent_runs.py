"""`muse mind run` and the schedule, with real processes and a small script as the agent."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.conftest import MUSE

COMPLETES = f"""
import json, os, subprocess, sys
facts = [json.loads(line) for line in sys.stdin if line.startswith("{{")]
done = {{"action": "complete", "id": facts[0]["task"], "completion_note": "Counted by " + os.environ["MUSE_MIND"]}}
subprocess.run([{MUSE!r}, "call", "mind_task", json.dumps(done)], check=True, capture_output=True)
print("Walked the marsh at dawn.")
"""
HANGS = """
import os, pathlib, sys, time
pathlib.Path(sys.argv[1] + "~").write_text(str(os.getpid()))
os.rename(sys.argv[1] + "~", sys.argv[1])
time.sleep(600)
"""
CALLS = """
import json, sys
from muse.core import Companion
from muse.core.tools.call import call
print(json.dumps([not call(Companion.open(), *each).is_error for each in json.loads(sys.argv[1])]))
"""


@pytest.fixture
def agent(muse):
    return lambda source, *more: muse.configure(
        "mind.command", json.dumps([sys.executable, "-c", source, *map(str, more)])
    )


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return True
    # An orphan stays listed until the system's first process collects it, which in a container may be never.
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z")
    return False


def test_a_delegated_task_is_run_handed_off_reviewed_and_leaves_a_skill(shell, tool, line, agent, scout):
    agent(COMPLETES)
    dual = {"action": "create_dual", "title": "Count the herons", "assigned_tenant": scout}
    work = shell.json("call", "mind_task", json.dumps(dual))
    blocked = {
        "title": "Map them",
        "assigned_tenant": scout,
        "priority": "burning",
        "depends_on": [work["review"]["id"]],
    }
    tool("task", action="create", **blocked)
    assert shell.json("mind", "run")["should_run"] is False
    ran = shell.json("mind", "run", "duty", "--mind", scout)
    assert (ran["task"]["id"], ran["task"]["status"], ran["run"]["status"]) == (work["id"], "done", "succeeded")
    (letter,) = line("/mind letters")
    assert (letter["letter_type"], "Counted by scout" in letter["content"]) == ("handoff", True)
    (skill,) = line("/mind skills --mind scout")
    assert (skill["status"], skill["task_id"], skill["run_id"]) == ("candidate", work["id"], ran["run_id"])
    assert [(each["kind"], each["mind"]) for each in line("/muse review")] == [("skill", scout)]
    review = tool("runtime", action="trigger")
    assert (review["task"]["id"], "Counted by scout" in review["prompt"]) == (work["review"]["id"], True)


def test_with_no_command_nothing_is_started_or_spent(muse, shell, task):
    task("job")
    assert "mind.command" in shell("mind", "run", status=1).stderr
    assert muse.mind().run_log.runs() == []


@pytest.mark.parametrize(
    ("source", "status", "says"),
    [
        ("import sys; sys.exit('out of ink')", "failed", "out of ink"),
        ("print('half done')", "succeeded", "half done"),
        (None, "failed", "could not be started"),
    ],
)
def test_the_outcome_is_logged_and_an_unfinished_task_is_open_again(
    muse, home, line, task, agent, source, status, says
):
    task("job")
    agent(source) if source else muse.configure("mind.command", json.dumps([str(home / "no such agent")]))
    ran = line("/mind run")
    assert (ran["status"], ran["task"]["status"], says in ran["run"]["summary"]) == (status, "open", True)
    assert list((home / "runs").iterdir()) == []


def test_an_agent_is_stopped_at_the_time_limit(muse, tmp_path, line, task, agent):
    task("job")
    agent("import time; time.sleep(60)")
    muse.configure("run_seconds", "1")
    ran = line("/mind run")
    assert (ran["status"], ran["task"]["status"]) == ("timed_out", "open")


@pytest.mark.parametrize(("number", "status"), [(signal.SIGKILL, "died"), (signal.SIGTERM, "failed")])
def test_a_run_holds_its_task_while_it_lives_and_frees_it_when_killed(tmp_path, tool, task, agent, number, status):
    job, started = task("job"), tmp_path / "pid"
    agent(HANGS, started)
    with subprocess.Popen([MUSE, "mind", "run"], stdout=subprocess.DEVNULL) as running:
        try:
            until(started.exists)
            assert tool("runtime", action="trigger")["should_run"] is False
        finally:
            running.send_signal(number)
    pid = int(started.read_text())
    until(lambda: is_gone(pid))
    until(lambda: tool("runtime", action="list_runs", status="running")["results"] == [])
    assert tool("runtime", action="trigger")["task"]["id"] == job
    assert tool("runtime", action="list_runs")["results"][-1]["status"] == status


def test_a_run_past_its_tool_calls_can_only_finish(line, tool, task, agent):
    job = task("job")
    tool("runtime", action="set_policy", max_tool_calls_per_run=2)
    agent(CALLS, json.dumps([*[("mind_state", {})] * 3, ("mind_task", {"action": "complete", "id": job})]))
    ran = line("/mind run")
    assert (json.loads(ran["run"]["summary"]), ran["task"]["status"]) == ([True, True, False, True], "done")


def test_a_run_delegates_no_more_at_a_time_than_its_policy_allows(line, tool, task, agent, scout):
    job, _ = task("job"), task("delegated before the run", assigned_tenant=scout)
    delegate = {"action": "create", "title": "part", "assigned_tenant": scout}
    calls = [
        delegate,
        delegate,
        {"action": "update", "id": job, "assigned_tenant": scout},
        {"action": "update", "id": "task-3", "status": "cancelled"},
        delegate,
    ]
    agent(CALLS, json.dumps([("mind_task", each) for each in calls]))
    assert json.loads(line("/mind run")["run"]["summary"]) == [True, False, False, True, True]
    assert len(tool("task", action="list", assigned_tenant=scout)["results"]) == 2


def test_impulses_count_toward_one_skill_and_ask_for_no_review(muse, line, tool, agent):
    tool("runtime", action="set_policy", min_impulse_interval_minutes=0)
    agent("import os; print('Wandered in', os.environ['MUSE_RUN_ID'])")
    for _ in range(2):
        line("/mind run impulse")
    line("/mind upkeep")
    assert ([skill["successes"] for skill in line("/mind skills")], muse.review.list()) == ([2], [])


def test_watch_wakes_on_its_schedule_and_only_when_one_is_set(muse, shell, task, agent):
    task("job")
    agent(COMPLETES)
    shell("watch", "--once")
    assert muse.mind().run_log.runs() == []
    muse.configure("run_every_minutes", "30")
    for minute in ("00", "29", "30"):
        shell("watch", "--once", MUSE_NOW=f"2026-11-10T10:{minute}:00+08:00")
    assert [(run.wake_kind, run.created.minute) for run in muse.mind().run_log.runs()] == [("impulse", 30), ("duty", 0)]
