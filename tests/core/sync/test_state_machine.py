"""Three homes, real commands, outages and rounds in any order; and a week on two machines."""

import random
from datetime import timedelta

import pytest

from .simulation import Simulation


@pytest.mark.parametrize("seed", range(3))
def test_three_homes_keep_every_promise_in_any_order_of_commands_outages_and_rounds(machine, seed):
    simulation = Simulation([machine(name) for name in "abc"], random.Random(seed))
    for _ in range(100):
        simulation.step()
    simulation.check()


def test_a_week_on_two_machines_often_offline_ends_with_identical_stores_and_every_word(machine):
    laptop, desktop = homes = [machine("laptop"), machine("desktop")]
    simulation = Simulation(homes, dice := random.Random(7))
    for _ in range(7):
        for home in (laptop, desktop, laptop):
            simulation.set_online(home, dice.random() < 0.5)
            simulation.run_round(home)
            for _ in range(7):
                simulation.work(home)
            simulation.run_round(home)
            for each in homes:
                each.clock.advance(timedelta(hours=8))
    simulation.check()
    assert len(simulation.words) > 30
