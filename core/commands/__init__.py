"""One registry of commands behind the palette and the shell. The declarations are in `muse`, `wechat` and `mind`."""

from ..text.quoting import quote
from .declaration import (
    LIMIT,
    Answer,
    Command,
    command,
    fields,
    option,
    program,
    quoted,
    switch,
    text,
    word,
    words,
)
from .parser import CommandRequest, parse_argv, parse_line
from .runner import preview, run, run_line, run_request

__all__ = [
    "LIMIT",
    "Answer",
    "Command",
    "CommandRequest",
    "command",
    "fields",
    "option",
    "parse_argv",
    "parse_line",
    "preview",
    "program",
    "quote",
    "quoted",
    "run",
    "run_line",
    "run_request",
    "switch",
    "text",
    "word",
    "words",
]
