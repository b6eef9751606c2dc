"""The manual that `help` shows, built from the declarations."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from .. import limits
from ..companion import Companion
from ..settings import Settings, list_settings
from ..views.page import Block, Fields, Heading, Page, Paragraph, Row, Rows, Span
from ..views.settings import settings_rows
from .declaration import Command
from .model_arguments import is_in_sight
from .parser import split_command
from .registry import all_commands, resolve_group
from .tokens import tokenize_line


class _Section(NamedTuple):
    heading: str
    group: str
    words: str
    topics: tuple[str, ...] = ()
    """What `help` takes to list it. Where one is also a command, the list follows that command's own help."""
    needs_setup: bool = False


# The order of the manual. A command that is not named here joins the last section of its group.
_SECTIONS = (
    _Section("Your day", "muse", "capture today agenda reschedule catch-up weekly panel", ("agenda",)),
    _Section(
        "To-dos and goals", "muse", "todo todos goal goals steps log progress done cancel reopen", ("todos", "goals")
    ),
    _Section("Interests and ideas", "muse", "interest interests idea ideas promote", ("goals",)),
    _Section("Reminders", "muse", "remind reminders due resolve snooze watch", ("reminders",)),
    _Section("Feed", "muse", "feed read all-read dismiss keep more less brief article save", ("feed",)),
    _Section("Subscriptions", "muse", "subscribe subscriptions unsubscribe refresh", ("feed",)),
    _Section("People", "wechat", "wechat note brief contacts followups touch snooze upcoming report highlights keep"),
    _Section("Drafts", "wechat", "draft drafts greet sent dismissed reopen mark"),
    _Section("Details, families and gifts", "wechat", "person tag tags relate date gift gifts settle merge forget"),
    _Section("Any record", "muse", "search show edit refile forget review accept reject history undo redo", ("data",)),
    _Section("Your data", "muse", "import export backups restore status doctor", ("data",)),
    _Section(
        "The mind",
        "mind",
        "mind remember recall memories process about link merge entities identity loop loops resolve paradox "
        "dream imagine upkeep",
    ),
    _Section(
        "A mind's tasks and consent",
        "mind",
        "task tasks complete letter letters read run runs policy skills skill projects agents "
        "consent grant revoke level",
        needs_setup=True,
    ),
    _Section("Connections", "muse", "sync telegram ask mcp serve token call", ("connect",), needs_setup=True),
    _Section("Muse itself", "muse", "config help demo completions"),
)

# What `help` alone shows. It must fit 48 lines of 80 columns, with its tabs expanded.
_EVERYDAY = {
    "Your day": {
        "capture WORDS": "Keep plain words, in English or Chinese",
        "today": "What needs you today",
        "agenda [DAYS]": "The days ahead",
        "search WORDS": "Find anything",
        "ask QUESTION": "Ask your model about your records",
        "undo": "Take back your last change",
    },
    "To-dos, reminders and goals": {
        "todo TEXT": "Something to tick off; `todos` lists them",
        "remind TEXT": "Said when it is due; `reminders` lists them",
        "goal TITLE": "Something to finish; `goals` lists them",
        "done ID": "Tick one off, by its id or a word of it",
        "reschedule ID WHEN": "Move it to another time",
        "weekly": "Review the week",
    },
    "People": {
        "people note NAME TEXT": "Note what someone said or plans",
        "people brief NAME": "What to know before you talk",
        "people quiet": "Who you have not heard from",
        "people draft NAME": "A message for you to send yourself",
        "people upcoming": "Birthdays and plans ahead",
    },
    "Feed": {
        "subscribe URL": "Follow a site",
        "interest TITLE": "Say what you want to read about",
        "save URL": "Keep one page",
        "feed": "List the articles; `read ID` shows one",
    },
    "Your data": {
        "import PATH...": "Bring in contacts, chats, to-dos or feeds",
        "export [PATH]": "Write everything to a file",
        "edit ID --FIELD VALUE": "Change a record; `forget ID` removes it",
        "config [KEY] [VALUE]": "Show or change the settings",
    },
    "More help": {
        "help COMMAND": "Its flags, and an example",
        "help TOPIC": "goals, reminders, feed, people, mind, data",
        "help dates": "How to write a time; also settings, limits",
        "help connect": "Sync, your phone, voice, a model, agents",
        "help all": "Every command",
    },
}
_OPENING = "`muse` alone opens the dashboard. There, the same lines start with a slash."
_COMMON_FLAGS = "Every line takes --json and --mind NAME; in the shell also --home DIR."


def _sort_commands() -> dict[_Section, list[Command]]:
    unplaced = {command.name: command for command in all_commands()}
    placed: dict[_Section, list[Command]] = {}
    for section in _SECTIONS:
        names = (word if word == section.group else f"{section.group} {word}" for word in section.words.split())
        placed[section] = [unplaced.pop(name) for name in names if name in unplaced]
    last = {section.group: section for section in _SECTIONS}
    for name, command in unplaced.items():
        placed[last[name.split()[0]]].append(command)
    return placed


def commands_by_heading() -> dict[str, list[Command]]:
    """Every command, under its heading."""
    return {section.heading: commands for section, commands in _sort_commands().items()}


def list_setup_commands() -> list[Command]:
    """The commands that are of use only once something is set up."""
    return [each for section, commands in _sort_commands().items() if section.needs_setup for each in commands]


def list_topic_commands(muse: Companion, topic: str) -> list[Command]:
    """The commands that `help TOPIC` lists."""
    sections = _sort_commands().items()
    return [
        each
        for section, commands in sections
        if topic in section.topics
        for each in commands
        if is_in_sight(muse, each)
    ]


def rename_group(command: Command, group: str) -> Command:
    """`command` as it reads under `group`, if that is another name for its own."""
    own = resolve_group(group)
    if own == group or not command.name.startswith(own):
        return command
    example = command.example.replace(f"muse {own}", f"muse {group}")
    return replace(command, name=command.name.replace(own, group, 1), example=example)


def overview_page(muse: Companion) -> Page:
    """The everyday commands, and the way to the rest."""
    width = max(len(usage) for lines in _EVERYDAY.values() for usage in lines)
    blocks: list[Block] = []
    for heading, lines in _EVERYDAY.items():
        rows: list[Row] = []
        for usage, meaning in lines.items():
            if is_in_sight(muse, command := split_command(tokenize_line(usage))[0]):
                rows.append(Row([Span(f"muse {usage:{width}}", "accent"), meaning], prompt=f"/{command.name} "))
        blocks += [Heading(heading), Rows(rows)]
    return Page("Muse", [*blocks, Paragraph(_COMMON_FLAGS, "dim")], _OPENING)


def index_page(muse: Companion, group: str = "", *, everything: bool = False) -> Page:
    """The commands, or those of one group. Those that need setting up are listed only with `everything`."""
    blocks = _list_sections(muse, lambda section: everything or not section.needs_setup, group)
    closing = [
        "`muse help COMMAND` gives a command's flags. `people` is another name for `wechat`.",
        *["Sync, your phone, voice, a model, agents: `muse help connect`."] * (not everything),
        _COMMON_FLAGS,
    ]
    return Page("Muse", [*blocks, Paragraph("\n".join(closing), "dim")], _OPENING)


def topic_page(muse: Companion, topic: str) -> Page:
    """One of `LISTING_TOPICS`."""
    blocks = _list_sections(muse, lambda section: topic in section.topics)
    if topic == "connect":
        blocks += [Heading("Where to start"), Fields(_FIRST_STEPS)]
    return Page("Muse", [*blocks, Paragraph("`muse help COMMAND` gives a command's flags.", "dim")])


_FIRST_STEPS = [
    ("Several machines", "muse sync join URL, with a PostgreSQL address"),
    ("A Telegram bot", "muse telegram pair"),
    ("A folder from your phone", "muse config inbox.folder DIR, then muse watch"),
    ("Voice", "muse capture --audio FILE"),
    ("A language model", "muse config model.url URL, and model.name"),
    ("An agent", "add `muse mcp --tools everyday` to its MCP servers"),
]


def _list_sections(muse: Companion, is_wanted: Callable[[_Section], bool], group: str = "") -> list[Block]:
    blocks: list[Block] = []
    for section, commands in _sort_commands().items():
        rows = [
            Row([Span(_short_usage(each), "accent"), each.summary], prompt=f"/{each.name} ")
            for each in (rename_group(command, group) for command in commands)
            if is_wanted(section) and each.name.startswith(group) and is_in_sight(muse, each)
        ]
        blocks += [Heading(section.heading), Rows(rows)] if rows else []
    return blocks


def _short_usage(command: Command) -> str:
    return command.usage.partition(" [--")[0]


def command_page(muse: Companion, command: Command) -> Page:
    """One command with its flags. One whose word is a topic, such as `feed`, is followed by that topic's commands."""
    flags = [
        (f"--{each.flag} {each.placeholder}".strip(), each.help)
        for each in command.arguments
        if each.flag and each.help and is_in_sight(muse, each)
    ]
    facts = [("Also called", ", ".join(command.aliases)), ("Example", command.example)]
    paragraphs = [Paragraph(" ".join(part.split())) for part in command.help.split("\n\n")]
    related = _list_sections(muse, lambda section: command.name.removeprefix("muse ") in section.topics)
    return Page(command.usage, [*paragraphs, Fields(flags), Fields(facts), *related])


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
LISTING_TOPICS = ("data", "connect")
"""The topics that list commands and are no command themselves."""
