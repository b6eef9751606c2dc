"""Turns a paste into an intent. It may be a dropped file, a chat, a command or plain words."""

from pathlib import Path

from textual.message import Message

from ..core.commands import quote
from ..core.commands.parser import SLASHES
from ..core.platform import split_command
from .intents import OpenForm, OpenPalette, RunLine


def intent_for_paste(pasted: str) -> Message | None:
    """What text pasted onto the panes asks for: a dropped file, a chat, a whole line with its Enter, or words."""
    from ..core.exchange.importing import is_chat

    text = "\n".join(pasted.strip().splitlines())
    if not text:
        return None
    if (path := dropped_file(text)) and path.is_absolute():
        return OpenPalette(f"/muse import {quote(str(path))}")
    if text[0] in SLASHES:
        return RunLine(text) if "\n" not in text and pasted.endswith(("\n", "\r")) else OpenPalette(pasted.lstrip())
    return OpenForm("import_form", [text]) if "\n" in text and is_chat(text) else OpenPalette(text)


def dropped_file(text: str) -> Path | None:
    """The file that `text` names, as typed or as a terminal quotes a dropped one."""
    try:
        spellings = [text.strip()] if Path(text.strip()).expanduser().exists() else split_command(text)
        path = Path(spellings[0]).expanduser()
        return path if len(spellings) == 1 and spellings[0] and path.exists() else None
    except (OSError, ValueError, RuntimeError, IndexError):
        return None
