"""The manual that `help` shows, built from the declarations."""

from collections.abc import Callable

from msgspec.structs import replace

from .. import limits
from ..companion import Companion
from ..settings import Settings, list_settings
from ..views.page import Block, Fields, Heading, Page, Paragraph, Row, Rows, Span
from ..views.settings import settings_rows
from .declaration import Command
from .model_arguments import is_in_sight
from .registry import all_commands, resolve_group

# The order of the manual. A command that is not named here joins the last heading of its group.
_HEADINGS = {
    "Goals": "muse: goal goals done cancel reopen progress interest interests idea ideas promote",
    "Feed": (
        "muse: article feed read all-read dismiss keep more less brief subscribe subscriptions unsubscribe refresh save"
    ),
    "Reminders": "muse: remind reminders due resolve snooze watch telegram",
    "Agents": "muse: call mcp serve token",
    "Your data": "muse: import export history undo redo config status doctor backups restore",
    "Everything": "muse: today search ask show edit forget review accept reject panel help demo completions",
    "People": "wechat: wechat note brief contacts followups touch snooze person draft drafts sent dismissed mark",
    "The mind": "mind: mind remember recall loop loops dream upkeep",
}


def commands_by_heading() -> dict[str, list[Command]]:
    """Every command, under its heading."""
    unplaced = {command.name: command for command in all_commands()}
    by_heading: dict[str, list[Command]] = {}
    last: dict[str, str] = {}
    for heading, listing in _HEADINGS.items():
        group, _, words = listing.partition(": ")
        names = (group if word == group else f"{group} {word}" for word in words.split())
        by_heading[heading], last[group] = [unplaced.pop(name) for name in names if name in unplaced], heading
    for name, command in unplaced.items():
        by_heading[last[name.split()[0]]].append(command)
    return by_heading


def rename_group(command: Command, group: str) -> Command:
    """`command` as it reads under `group`, if that is another name for its own."""
    own = resolve_group(group)
    if own == group or not command.name.startswith(own):
        return command
    example = command.example.replace(f"muse {own}", f"muse {group}")
    return replace(command, name=command.name.replace(own, group, 1), example=example)


def index_page(muse: Companion, group: str = "") -> Page:
    """The commands, or those of one group."""
    blocks: list[Block] = []
    for heading, commands in commands_by_heading().items():
        rows = [
            Row([Span(_short_usage(each), "accent"), each.summary], prompt=f"/{each.name} ")
            for each in (rename_group(command, group) for command in commands)
            if each.name.startswith(group) and is_in_sight(muse, each)
        ]
        blocks += [Heading(heading), Rows(rows)] if rows else []
    closing = (
        f"`muse help COMMAND` gives a command's flags. Other topics: {', '.join(TOPICS)}.\n"
        "`people` is another name for `wechat`. Every line takes --json and --mind NAME; in the shell also --home DIR."
    )
    opening = "`muse` alone opens the dashboard. There, the same lines start with a slash."
    return Page("Muse", [*blocks, Paragraph(closing, "dim")], opening)


def _short_usage(command: Command) -> str:
    return command.usage.partition(" [--")[0]


def command_page(muse: Companion, command: Command) -> Page:
    """One command with its flags."""
    flags = [
        (f"--{each.flag} {each.placeholder}".strip(), each.help)
        for each in command.arguments
        if each.flag and each.help and is_in_sight(muse, each)
    ]
    facts = [("Also called", ", ".join(command.aliases)), ("Example", command.example)]
    paragraphs = [Paragraph(" ".join(part.split())) for part in command.help.split("\n\n")]
    return Page(command.usage, [*paragraphs, Fields(flags), Fields(facts)])


def _dates_page() -> Page:
    kinds = [
        ("A day", "tomorrow · fri · next friday · 20 Nov · 2026-11-20 · 明天 · 下周五 · 11月20日"),
        ("With a time", "tomorrow 3pm · fri at 14:30 · tonight · 明天下午三点"),
        ("From now", "in 20 minutes · +3h · in 2 weeks · 半小时后"),
        ("A deadline", "month-end · end of the year · 月底"),
        ("In the past", "yesterday · -3d · 前天"),
        ("A repeat", "every day · weekdays · every monday · every 3 weeks · 每天 · 每周五"),
    ]
    rules = "A day with no time means 09:00. An hour from 1 to 6 with no am or pm is in the afternoon."
    return Page("Dates", [Fields(kinds), Paragraph(rules)])


def _limits_page() -> Page:
    sizes = [
        ("A title, name or reminder", f"{limits.TITLE_CHARS:,} characters"),
        ("A note, draft or memory", f"{limits.TEXT_CHARS:,} characters"),
        ("An article", f"{limits.ARTICLE_BYTES // 10**6} MB"),
        ("A tool call", f"{limits.CALL_BYTES // 10**6} MB"),
        (
            "A fetched page or feed",
            f"{limits.FETCH_BYTES // 10**6} MB, {limits.FETCH_SECONDS} s, {limits.FETCH_REDIRECTS} redirects",
        ),
        ("An import, also once unzipped", f"{limits.IMPORT_BYTES // 10**6} MB"),
        ("JSON or XML nesting", f"{limits.NESTING} levels"),
    ]
    return Page("Limits", [Fields(sizes)], "Past one, Muse refuses and changes nothing.")


def _settings_page() -> Page:
    return Page("Settings", [settings_rows(list_settings(Settings()))], "The keys of config.toml, with their defaults.")


TOPICS: dict[str, Callable[[], Page]] = {"dates": _dates_page, "settings": _settings_page, "limits": _limits_page}
