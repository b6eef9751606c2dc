"""One registry of commands behind the palette and the shell. The declarations are in `muse`, `wechat` and `mind`."""

from .declaring import (
    LIMIT,
    Answer,
    Command,
    Handling,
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
from .parsing import Request, parse_argv, parse_line
from .running import carry_out, preview, run, run_line
from .tokens import quote

__all__ = [
    "LIMIT",
    "Answer",
    "Command",
    "Handling",
    "Request",
    "carry_out",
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
    "switch",
    "text",
    "word",
    "words",
]
