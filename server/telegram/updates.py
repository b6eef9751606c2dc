"""The parts of Telegram's updates that Muse reads."""

from datetime import UTC, datetime

from msgspec import Struct, field


class TelegramChat(Struct, frozen=True):
    """A user, a group or a channel."""

    id: int = 0
    type: str = ""
    title: str = ""
    first_name: str = ""
    last_name: str = ""

    @property
    def name(self) -> str:
        """What it is called."""
        return self.title or f"{self.first_name} {self.last_name}".strip()


class ForwardOrigin(Struct, frozen=True):
    """Who first wrote a forwarded message, and when."""

    date: int = 0
    sender_user: TelegramChat | None = None
    sender_user_name: str = ""

    @property
    def person(self) -> str:
        """The writer's name; empty for a channel or a group."""
        return self.sender_user.name if self.sender_user else self.sender_user_name


class TelegramFile(Struct, frozen=True):
    """A document, a voice note or an audio file."""

    file_id: str
    file_name: str = ""
    file_size: int = 0
    mime_type: str = ""
    duration: int = 0


class TelegramMessage(Struct, frozen=True):
    """One message in a chat."""

    message_id: int
    chat: TelegramChat
    date: int = 0
    text: str = ""
    caption: str = ""
    forward_origin: ForwardOrigin | None = None
    forward_date: int = 0
    """What older Bot API servers give in place of `forward_origin`, with the two fields below."""
    forward_from: TelegramChat | None = None
    forward_sender_name: str = ""
    document: TelegramFile | None = None
    voice: TelegramFile | None = None
    audio: TelegramFile | None = None
    transcript: str | None = None
    """Not Telegram's: the words of a recording that Muse kept and has since transcribed."""

    @property
    def origin(self) -> ForwardOrigin | None:
        """Where it was forwarded from, if it was."""
        older = ForwardOrigin(self.forward_date, self.forward_from, self.forward_sender_name)
        return self.forward_origin or (older if older != ForwardOrigin() else None)


class ButtonPress(Struct, frozen=True):
    """A press of a button under one of the bot's messages."""

    id: str
    sender: TelegramChat = field(name="from")
    message: TelegramMessage | None = None
    data: str = ""


class TelegramUpdate(Struct, frozen=True):
    """One event. Those of other kinds have only their id."""

    update_id: int
    message: TelegramMessage | None = None
    edited_message: TelegramMessage | None = None
    callback_query: ButtonPress | None = None

    @property
    def key(self) -> str:
        """Identifies it for good. Its id alone does not: ids start afresh after a week of silence."""
        message = self.message or self.edited_message
        return f"{self.update_id} {message.message_id if message else self.callback_query and self.callback_query.id}"

    @property
    def private_chat(self) -> int | None:
        """The private chat that it comes from. None for a group, a channel or any other kind of event."""
        press = self.callback_query
        if press and not press.message:  # it is optional, and the bot puts buttons in no other chat
            return press.sender.id
        message = press.message if press else self.message or self.edited_message
        if message and message.chat.type == "private" and (not press or press.sender.id == message.chat.id):
            return message.chat.id
        return None


def to_instant(date: int) -> datetime | None:
    """One of Telegram's times. None where it gives none."""
    return datetime.fromtimestamp(date, UTC) if 0 < date < 2**33 else None
