"""The services' refusals name commands to type. An agent has only tools, so it is told the call instead."""

import re

_CALLS = {
    r"`goals --all`": "`context` with section goals and all: true",
    r"`interests --all`": "`context` with section topics and all: true",
    r"`reminders --all`": "`context` with section reminders and all: true",
    r"`feed` lists": "`feed_list` lists",
    r"`snooze reminder-\d+ WHEN`": "`notification_resolve` with action snoozed",
    r"`wechat contacts` lists everyone": "`wechat_search` finds people by name",
    r"`wechat note NAME TEXT`": "`wechat_note`",
    r"use (?=`wechat merge )": "ask the user to run ",
    r"like --birthday ": "as `birthday`, like ",
    r"`mind recall WORDS`": "`mind_search`",
    r"`mind identity`": "Action `list`",
    r"`mind runs`": "Action `list_runs`",
    r"`mind entities`": "mind_entity `list`",
    r"`mind (loop|skill|task|letter|project|agent)s( --all)?`": r"mind_\1 `list`",
}


def for_an_agent(message: str) -> str:
    """`message`, with a tool call in the place of each command."""
    for command, call in _CALLS.items():
        message = re.sub(command, call, message)
    return message
