"""What is sent back to the owner, without saying how a messenger draws it."""

from collections.abc import Sequence
from typing import NamedTuple

from ..errors import MuseError, Remedy, format_as_command
from ..views.chat_text import ChatLine


class ReplyButton(NamedTuple):
    """Pressing it hands `data`, at most 64 bytes, to `OwnerConversation.press`."""

    label: str
    data: str


class ChatReply(NamedTuple):
    """One answer. A messenger may have to split it."""

    lines: Sequence[ChatLine]
    buttons: Sequence[ReplyButton] = ()

    @classmethod
    def of(cls, text: str, buttons: Sequence[ReplyButton] = ()) -> "ChatReply":
        """A reply of plain text."""
        return cls([ChatLine(text)], buttons)


class StalePressError(MuseError):
    """A button whose time has passed, or that was pressed before. Nothing was changed."""


def format_refusal(error: MuseError) -> str:
    """An error, with its remedies as commands to tap."""

    def format_remedy(remedy: Remedy) -> str:
        line = f"{remedy.command} {remedy.arguments}".strip()
        return format_as_command(remedy).replace(f"`{line}`", "/" + line.removeprefix("muse "))

    return error.format_message(format_remedy) if error.remedies else str(error)
