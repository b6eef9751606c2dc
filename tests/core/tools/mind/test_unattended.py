"""An agent's client strips the environment: the run's calls still reach its own mind, and take no reminder."""

import json
import sys
from datetime import timedelta

from muse.core.tools.call import call
from tests.conftest import MUSE

THROUGH_THE_CONFIG = """
import anyio, json, sys
from mcp import Client, StdioServerParameters
async def main():
    server = json.load(open(sys.argv[1]))["mcpServers"]["muse"]
    async with Client(StdioServerParameters(**server)) as client:
        print(json.dumps([(await client.call_tool("mind_observe", {"content": "heron"})).is_error for _ in range(3)]))
anyio.run(main)
"""
STRIPPED = """
import json, subprocess, sys
def run(*more):
    done = subprocess.run([sys.argv[1], "--home", sys.argv[2], "call", *more], env={}, capture_output=True, text=True)
    return done.stdout + done.stderr
observe = "mind_observe", '{"content": "heron"}'
print(json.dumps([run(*observe), run("muse_manage", '{"action": "status"}'), run(*observe, "--mind", "companion")[:5]]))
"""


def run_as_scout(muse, line, tool, *command):
    muse.configure("mind.command", json.dumps([sys.executable, "-c", *map(str, command)]))
    tool("runtime", mind="scout", action="set_policy", max_tool_calls_per_run=2)
    return json.loads(line("/mind run impulse --mind scout")["run"]["summary"])


def test_the_handed_configuration_names_the_home_the_mind_and_the_run(muse, home, line, tool, scout):
    assert run_as_scout(muse, line, tool, THROUGH_THE_CONFIG, "{mcp_config}") == [False, False, True]
    assert (len(muse.mind(scout).memories), len(muse.mind().memories)) == (2, 0)
    assert list((home / "runs").iterdir()) == []


def test_a_server_that_names_no_mind_during_another_minds_run_is_refused(muse, home, line, tool, scout):
    muse.reminders.add("Water the fern")
    unnamed, status, named = run_as_scout(muse, line, tool, STRIPPED, MUSE, home)
    assert "--mind scout --run run-1" in unnamed and named == "Kept "
    assert "fern" not in status and len(muse.reminders.unsaid()) == 1
    assert len(muse.mind().memories) == 1


def test_a_run_that_is_not_under_way_is_refused(shell, scout):
    assert "no run" in shell("call", "mind_wake", "--mind", scout, "--run", "run-1", status=1).stderr


def test_only_the_default_minds_attended_calls_take_a_reminder(muse, tool, scout):
    tool("runtime", action="trigger", wake_kind="impulse")
    muse.reminders.add("Water the fern")
    assert "due_reminders" not in tool("state", mind=scout) | tool("state")
    tool("runtime", action="log_run", run_id="run-1")
    assert "due_reminders" not in tool("state", mind=scout)
    answer = call(muse, "mind_state").structured
    assert answer["due_reminders"][0]["text"] == "Water the fern" and "Tell the user" in answer["notice"]


def test_a_wake_marks_what_was_said_and_names_whom_to_ask_after(muse, clock, tool):
    muse.notes.add("Lin", "has an interview tomorrow", kind="plan")
    clock.advance(timedelta(days=2))
    muse.reminders.add("Water the fern")
    first, second = tool("wake")["today"], tool("wake")["today"]
    assert [each["reminders_due"][0]["said"] for each in (first, second)] == [False, True]
    assert [(each["name"], each["about"]) for each in first["ask_after"]] == [("Lin", "has an interview tomorrow")]
