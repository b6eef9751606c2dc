import re

import pytest

from muse.core.commands.parser import split_command
from muse.core.commands.tokens import tokenize_argv
from muse.core.errors import Remedy
from muse.core.tools import catalog
from muse.core.tools.call import call
from muse.core.tools.declaration import AREAS
from muse.core.tools.remedies import CALLS_BY_COMMAND, format_as_call


@pytest.mark.parametrize("command", [each for each in CALLS_BY_COMMAND if not each.startswith("--")])
def test_each_entry_maps_a_real_command_to_a_real_tool_or_action(command):
    found, _ = split_command(tokenize_argv(command.split()))
    assert command.startswith(found.name.removeprefix("muse "))
    known = {name for tool in catalog.list_tools(AREAS) for name in (tool.name, *tool.actions)}
    assert set(re.findall(r"`(\w+)`", CALLS_BY_COMMAND[command])) <= known
    assert set(re.findall(r"mind_\w+", CALLS_BY_COMMAND[command])) <= known


def test_a_command_that_no_tool_matches_stays_a_command():
    assert format_as_call(Remedy("muse restore", "to get it back", lead="Run")) == "Run `muse restore` to get it back"


def test_the_callers_own_words_are_never_reworded(muse):
    answer = call(muse, "muse_manage", {"action": "goal_update", "data": {"id": "`goals --all`"}})
    assert answer.text == "No goal fits “`goals --all`”. `muse_list` with what goals and all: true lists them."
