"""Words an error's remedy as a tool call, since an agent cannot type commands."""

from ..errors import Remedy, format_as_command

CALLS_BY_COMMAND = {
    "goals --all": "`muse_list` with what goals and all: true {effect}",
    "todos --all": "`muse_list` with what todos and all: true {effect}",
    "interests --all": "`muse_list` with what interests and all: true {effect}",
    "reminders --all": "`muse_list` with what reminders and all: true {effect}",
    "ideas": "`muse_list` with what ideas {effect}",
    "feed": "`muse_list` with what feed {effect}",
    "search WORDS": "`muse_search` {effect}",
    "wechat gifts": "`muse_list` with what gifts {effect}",
    "wechat drafts": "`muse_list` with what drafts {effect}",
    "wechat brief NAME": "`wechat_brief` {effect}",
    "wechat person NAME": "`wechat_person` {effect}",
    "--new": "set `new` {effect}",
    "snooze": "`notification_resolve` with action snoozed {effect}",
    "wechat contacts": "`muse_list` with what people lists everyone",
    "wechat note NAME TEXT": "`wechat_note` {effect}",
    "wechat merge": "ask the user to run `wechat merge {arguments}`",
    "--birthday": "as `birthday`, like {arguments}",
    "mind recall WORDS": "`mind_search` {effect}",
    "mind identity": "Action `list` {effect}",
    "mind runs": "Action `list_runs` {effect}",
    "mind entities": "mind_entity `list` {effect}",
    "mind loops --all": "mind_loop `list` {effect}",
    "mind skills --all": "mind_skill `list` {effect}",
    "mind tasks": "mind_task `list` {effect}",
    "mind letters": "mind_letter `list` {effect}",
    "mind projects": "mind_project `list` {effect}",
    "mind agents": "mind_agent `list` {effect}",
}
"""What follows a remedy's `lead` for an agent, by its `command`. The braces name other fields of the remedy."""


def format_as_call(remedy: Remedy) -> str:
    """A remedy as an agent is shown it. A command that no tool matches stays a command, to pass on to the user."""
    if remedy.command not in CALLS_BY_COMMAND:
        return format_as_command(remedy)
    return f"{remedy.lead} {CALLS_BY_COMMAND[remedy.command].format_map(remedy._asdict())}".strip()
