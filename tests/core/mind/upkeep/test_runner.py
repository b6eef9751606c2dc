from muse.core.mind.upkeep import EVERY, last_round, run_upkeep
from muse.core.mind.upkeep.runner import discover_passes
from muse.core.store.lock import hold_lock


def test_a_round_covers_the_minds_on_disk_and_then_only_timed_passes_until_something_changes(muse, mind, clock):
    mind.observe("Clay")
    first = run_upkeep(muse.store, muse.minds())
    assert [(each.mind, each.name) for each in first.passes] == [(mind.name, each.name) for each in discover_passes()]
    assert (run_upkeep(muse.store, muse.minds()), last_round(muse.store)) == (None, first)
    clock.advance(EVERY)
    second = run_upkeep(muse.store, muse.minds())
    assert [each.name for each in second.passes] == [each.name for each in discover_passes() if each.timed]


def test_no_round_runs_while_another_holds_the_lease(muse, home, mind):
    mind.observe("Clay")
    with hold_lock(home / "upkeep.lock"):
        assert run_upkeep(muse.store, muse.minds()) is None
