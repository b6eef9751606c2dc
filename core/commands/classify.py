"""Decides whether a typed line is a command or plain words."""

import re

from ..companion import Companion
from ..errors import UsageError
from ..text.strings import fold
from .parser import SLASHES, split_command
from .registry import COMMAND_GROUPS, find_command
from .tokens import join_tokens, tokenize_line

_FREE_TEXT_COMMANDS = ("muse goal", "muse remind", "muse interest", "muse idea", "muse search", "mind recall")
# Arguments that do not occur in a sentence: an id, a number alone, an address, a path or a flag.
_COMMAND_ARGUMENT = r"^(?:[A-Za-z]+-\d+\b|#\d|\d+$|https?://|[~.]?/)|(?:^|\s)--[a-z]"


def has_slash(line: str) -> bool:
    """Whether `line` starts with a slash, in any of the forms that a Chinese input method types."""
    return line.lstrip().startswith(tuple(SLASHES))


def is_plain_words(muse: Companion, line: str) -> bool:
    """Whether `line` is a sentence. Many sentences start with a command's name, as `cancel the gym` does."""
    if has_slash(line):
        return False
    tokens = tokenize_line(line.strip())
    first = fold(tokens[0].value) if tokens else ""
    if first == "people" and len(tokens) > 1:  # “people are coming at six”
        return not find_command(first, fold(tokens[1].value))
    if not tokens or first in COMMAND_GROUPS:
        return False
    if first == "remind" and fold(join_tokens(tokens[1:2])) == "me":
        return not re.search(r"\s--[a-z]", line)
    try:
        command, rest = split_command(tokens, any_group=True)
    except UsageError:
        return True
    if command.handler is None or command.needs_model:  # “ask Lin about the flat”
        return True
    if not rest or command.name in _FREE_TEXT_COMMANDS or re.search(_COMMAND_ARGUMENT, join_tokens(rest)):
        return False
    return not (command.name.startswith("wechat") and muse.people.match_prefix(join_tokens(rest)))
