"""Running a command from afar. Only one that declares `remote` may, and without its `local` arguments."""

import re

from ..commands import Answer, Command, CommandRequest, parse_line, run_request
from ..commands.classify import has_slash
from ..commands.manual import commands_by_heading
from ..commands.parser import SLASHES, split_command
from ..commands.tokens import tokenize_line
from ..companion import Companion
from ..errors import MuseError, UsageError
from ..views.page import Block, Heading, Page, Paragraph, Row, Rows

EVERYDAY_COMMANDS = {
    "today": "What needs you today",
    "agenda": "The days ahead",
    "todos": "Open to-dos",
    "reminders": "Open reminders",
    "goals": "Active goals",
    "quiet": "Who has gone quiet",
    "brief": "One person, before you talk: /brief Lin",
    "draft": "A message to copy: /draft Lin",
    "search": "Search everything: /search cello",
    "review": "What waits for your decision",
    "undo": "Take back your last change from here",
    "help": "What you can send",
}


def is_command(text: str) -> bool:
    """Whether `text` starts with a slash, or is one word that is a whole command, like `today`."""
    if has_slash(text):
        return True
    try:
        return len(text.split()) == 1 and parse_line(text).command.remote
    except UsageError:
        return False


def normalize_typed(line: str) -> str:
    """A line as a phone types it, as the palette would have it."""
    # A messenger's commands hold no hyphen, and may name the bot.
    line = re.sub(r"^(\w+)(?:@\w+)?", lambda word: word[1].replace("_", "-"), line.strip().lstrip(SLASHES))
    line = re.sub(r"(?i)^brief\b(?!\s+(?:--|—)set)", "wechat brief", line)  # a person's, and not the Feed's
    return restore_flags(line, split_command(tokenize_line(line), any_group=True)[0])


def parse_remote(line: str) -> CommandRequest:
    """Read a palette line, and refuse what may not run from afar."""
    command, _ = split_command(tokenize_line(line), any_group=True)
    if not command.remote:
        raise MuseError(f"`{command.name}` runs only at the computer. /help lists what works from here.")
    request = parse_line(line)
    for argument in command.arguments:
        if argument.local and argument.name in request.arguments:
            raise MuseError(f"--{argument.flag} works only at the computer. Nothing was changed.")
    return request


def restore_flags(line: str, command: Command) -> str:
    """Phones turn two hyphens into a dash."""
    flags = "|".join(["mind", *(each.flag for each in command.arguments if each.flag)])
    any_flag = any(each.kind == "fields" for each in command.arguments)
    return re.sub(rf"(?<!\S)[—–]{{1,2}}(?=(?:{'[a-z-]+' if any_flag else flags})(?![^\s=]))", "--", line)


def run_remote(muse: Companion, line: str) -> Answer:
    """Run a line, if it may run from afar."""
    return run_request(muse, parse_remote(line))


def help_page(*, every: bool = True) -> Page:
    """What the owner can send: the everyday commands, or `every` one."""
    blocks: list[Block] = [
        Paragraph(
            "Write or say what is on your mind, like “call the vet tomorrow at 3”, and Muse keeps it. "
            "Send a link to save it, forward a message to note it, or send a chat file to import it."
        ),
        Rows([Row([f"/{word}", meaning]) for word, meaning in EVERYDAY_COMMANDS.items()]),
    ]
    for heading, commands in commands_by_heading().items() if every else ():
        if names := [_format_name(each) for each in commands if each.remote]:
            blocks += [Heading(heading), Paragraph(", ".join(names))]
    closing = "/help todo explains one command." if every else "/help lists every command."
    return Page("Muse", [*blocks, Paragraph(closing)])


def _format_name(command: Command) -> str:
    """As one word that can be tapped, unless that word is another command's."""
    word = command.name.rpartition(" ")[2]
    is_own = split_command(tokenize_line(word), any_group=True)[0].name == command.name
    return f"/{word if is_own else command.name}".replace("-", "_")
