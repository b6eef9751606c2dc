from datetime import timedelta

import pytest

from muse.core.errors import MuseError
from muse.core.mind.wakes.wake_scheduler import close_dead_runs, log_run, start_wake


def test_a_duty_wake_claims_a_task_that_no_other_wake_gets(mind):
    task = mind.tasks.create("Sweep")
    wake = start_wake(mind)
    assert (wake.task.id, wake.task.status) == (task.id, "in_progress")
    assert '"title": "Sweep"' in wake.prompt
    assert not start_wake(mind).should_run
    assert mind.run_log.usage().wakes == 1


def test_a_failed_run_reopens_its_task_and_cannot_end_twice(mind):
    task = mind.tasks.create("Sweep")
    run, skill = log_run(mind, "failed", run_id=start_wake(mind).run.id)
    assert (mind.tasks.get(task.id).status, skill) == ("open", None)
    with pytest.raises(MuseError, match="ended already"):
        log_run(mind, "succeeded", run_id=run.id)


def test_a_run_that_outlasts_its_time_has_died(mind, clock):
    task = mind.tasks.create("Sweep")
    start_wake(mind)
    assert close_dead_runs(mind) == 0
    clock.advance(timedelta(seconds=mind.settings.mind.run_seconds, minutes=1))
    assert (close_dead_runs(mind), mind.run_log.runs()[0].status, mind.tasks.get(task.id).status) == (1, "died", "open")


def test_a_task_left_unfinished_three_times_makes_way(mind):
    mind.tasks.create("Hard")
    mind.tasks.create("Easy")
    picked = []
    for _ in range(4):
        picked.append(start_wake(mind).task.title)
        log_run(mind, "failed")
    assert picked == ["Hard", "Hard", "Hard", "Easy"]


def test_a_skill_reaches_the_prompt_only_once_it_is_accepted(mind):
    def run(title):
        task = mind.tasks.create(title)
        prompt = start_wake(mind).prompt
        mind.tasks.complete(task.id, "Start from the corners")
        log_run(mind, "succeeded")
        return "corners" in prompt

    assert (run("Sweep the floor"), run("Sweep the floor")) == (False, False)
    [skill] = mind.skills.list("candidate")
    assert skill.successes == 2
    mind.skills.review(skill.id, "accept")
    assert (run("Sweeping floors"), run("Water the fern")) == (True, False)
