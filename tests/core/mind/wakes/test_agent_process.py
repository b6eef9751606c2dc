import json
import sys
from datetime import timedelta

import pytest

from muse.core.errors import MuseError
from muse.core.mind.wakes.agent_process import run_agent, run_scheduled


def use_agent(muse, code):
    muse.configure("mind.command", json.dumps([sys.executable, "-c", code]))


def test_with_no_agent_set_nothing_is_spent(muse, mind):
    with pytest.raises(MuseError, match="No agent is set"):
        run_agent(mind, muse.config_path, "impulse")
    assert mind.run_log.runs() == []


def test_the_agent_gets_its_prompt_and_variables_and_its_exit_status_is_logged(muse):
    use_agent(muse, "import os, sys; print(os.environ['MUSE_TASK_ID'], 'Sweep' in sys.stdin.read()); sys.exit(3)")
    muse.mind().tasks.create("Sweep")
    wake = run_agent(muse.mind(), muse.config_path)
    assert (wake.run.status, wake.run.summary) == ("failed", "It ended with status 3. task-1 True")
    assert wake.task.status == "open"


def test_scheduled_wakes_keep_their_interval(muse, clock):
    use_agent(muse, "")
    assert run_scheduled(muse.minds(), muse.config_path) == []
    muse.configure("mind.run_every_minutes", "120")
    counts = []
    for minutes in (0, 119, 1):
        clock.advance(timedelta(minutes=minutes))
        counts.append(len(run_scheduled(muse.minds(), muse.config_path)))
    assert counts == [1, 0, 1]
