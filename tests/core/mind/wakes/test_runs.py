from datetime import timedelta

import pytest

from muse.core.mind.wakes.wake_scheduler import start_wake


def test_a_mode_sets_every_figure_and_given_figures_override_it(mind):
    policy = mind.run_log.set_policy("lean", daily_wake_budget=3)
    assert (policy.daily_wake_budget, policy.impulse_wake_budget, mind.run_log.policy()) == (3, 2, policy)


@pytest.mark.parametrize(
    ("policy", "says"),
    [
        ({"daily_wake_budget": 1, "reserve_wakes": 0}, "daily budget"),
        ({"impulse_wake_budget": 1}, "impulse budget"),
        ({"daily_wake_budget": 2}, "reserve"),
        ({}, "90 minutes"),
    ],
)
def test_a_second_impulse_is_refused_until_the_next_day(mind, clock, policy, says):
    mind.run_log.set_policy(**policy)
    assert start_wake(mind, "impulse").should_run
    assert says in mind.run_log.refusal_reason("impulse", [])
    clock.advance(timedelta(days=1))
    assert mind.run_log.refusal_reason("impulse", []) == ""


def test_priority_work_holds_back_an_impulse_unless_the_mind_explores(mind):
    waiting = [mind.tasks.create("Leak", priority="burning")]
    assert "task-1" in mind.run_log.refusal_reason("impulse", waiting)
    mind.run_log.set_policy("explore")
    assert mind.run_log.refusal_reason("impulse", waiting) == ""
