from datetime import timedelta

import pytest

from muse.core.errors import MuseError
from muse.core.mind.wakes.triggers import fire_triggers, list_triggers, set_trigger


def fire(mind, **options):
    return [each.new for each in fire_triggers(mind, **options)]


def test_a_silence_is_new_once_and_ends_with_a_memory(mind, clock):
    set_trigger(mind, "no_contact", "Kiln", {"threshold_days": 2})
    assert fire(mind) == []
    clock.advance(timedelta(days=2))
    assert (fire(mind), fire(mind)) == ([True], [False])
    mind.observe("Fired it", about="Kiln")
    assert fire(mind) == []


def test_a_window_across_midnight_is_new_once_a_night(mind, clock):
    set_trigger(mind, "time_window", "", {"start": 22, "end": "2:30"})
    seen = []
    for hours in (13, 2, 2, 20):
        clock.advance(timedelta(hours=hours))
        seen.append(fire(mind))
    assert seen == [[True], [False], [], [True]]


def test_a_presence_trigger_fires_on_the_change_that_it_names(mind):
    set_trigger(mind, "presence_transition", "", {"to": "home"})
    assert [fire(mind, presence=each) for each in ("away", "Home", "home")] == [[], [True], []]


def test_setting_the_same_trigger_replaces_it_and_a_wrong_config_is_refused(mind):
    for days in (2, 5):
        set_trigger(mind, "no_contact", "Kiln", {"days": days})
    with pytest.raises(MuseError, match="above 0"):
        set_trigger(mind, "no_contact", "Kiln", {"days": -1})
    assert [(each.entity_name, each.config) for each in list_triggers(mind)] == [("Kiln", {"days": 5})]
