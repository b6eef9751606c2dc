"""A record whose time is in doubt is kept with its words whole, and says so."""

import json

import pytest

from muse.core.commands import parse_line, preview
from muse.core.errors import MuseError
from muse.core.tools.call import call

WORDS = "see the vet by Mon Dec 8"
DOUBT = "8 Dec is a Tuesday, not a Monday."


@pytest.mark.parametrize(("command", "field"), [("remind", "text"), ("goal", "title"), ("todo", "text")])
def test_the_shell_keeps_it_and_warns_on_standard_error(shell, command, field):
    done = shell(command, WORDS, "--json")
    kept = json.loads(done.stdout)
    assert (kept[field], kept["doubt"], done.stderr) == (WORDS, DOUBT, f"Warning: {DOUBT}\n")


@pytest.mark.parametrize("command", ["remind", "goal", "todo"])
def test_a_sure_time_has_a_null_doubt(line, command):
    assert line(f"/{command} see the vet by Tue Dec 8")["doubt"] is None


@pytest.mark.parametrize(("action", "field"), [("notification_add", "text"), ("goal_create", "title")])
def test_a_tool_keeps_it_and_tells_the_agent(muse, action, field):
    response = call(muse, "muse_manage", {"action": action, "data": {field: WORDS}})
    assert (response.structured[field], response.structured["doubt"]) == (WORDS, DOUBT)
    assert "in doubt" in response.text


def test_giving_the_time_ends_the_doubt_and_other_edits_do_not(muse):
    for service, time in ((muse.reminders, "due"), (muse.goals, "deadline"), (muse.todos, "deadline")):
        record = service.add(WORDS)
        assert service.update(record.id, priority="high").doubt == DOUBT
        assert service.update(record.id, **{time: "7 Dec"}).doubt is None


def test_a_preview_shows_the_doubt_and_the_lunar_day(muse):
    assert preview(muse, parse_line(f"/remind {WORDS}")).endswith(DOUBT)
    muse.configure("country", "cn")
    assert "腊月廿九 除夕" in preview(muse, parse_line("/remind 除夕发红包"))


def test_the_country_applies_at_once_and_an_unknown_one_is_refused(muse):
    muse.configure("country", "GB")
    assert str(muse.todos.add("renew it", deadline="3/4").deadline) == "2027-04-03"
    with pytest.raises(MuseError, match="two letters"):
        muse.configure("country", "China")
