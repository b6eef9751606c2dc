"""Turning one update from the owner into a request to the core, and its replies into calls."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ...core import Companion
from ...core.errors import MuseError
from ...core.log import log_error
from ...core.notifications.notices import TELEGRAM
from ...core.remote.conversation import OwnerConversation
from ...core.remote.prompts import Upload
from ...core.remote.replies import ChatReply, StalePressError, format_refusal
from ...core.store.lock import BusyError
from ...core.text.strings import one_line
from .client import TelegramClient
from .errors import TelegramError, check_file_size
from .messages import build_messages
from .updates import TelegramUpdate, to_instant
from .voice import find_recording, take_recording

_TOAST_CHARS = 200


class ApiCall(NamedTuple):
    """A call that is still to be made."""

    method: str
    parameters: dict[str, Any]


def dispatch(muse: Companion, client: TelegramClient, update: TelegramUpdate, *, last_try: bool) -> list[ApiCall]:
    """Carry out `update`, and return the calls that answer it. What may go well later is raised, until the last try."""
    press, message = update.callback_query, update.message
    conversation = OwnerConversation(
        muse, TELEGRAM, update.key, client.download, to_instant(message.date) if message else None
    )
    try:
        replies = conversation.recall()
        if replies is None and press:
            replies = conversation.press(press.data)
        elif replies is None:
            replies = _take_message(muse, conversation, client, update) if message else _answer_edit(update)
    except Exception as error:
        is_passing = isinstance(error, TelegramError) and not error.is_final and not last_try
        if is_passing or isinstance(error, BusyError):
            raise
        calls = [] if isinstance(error, StalePressError) else list_calls(update, [_describe_failure(muse, error)])
        return [_answer_press(press.id, "" if calls else str(error)), *calls] if press else calls
    calls = list_calls(update, replies)
    if press and press.message and calls:
        calls[0] = ApiCall("editMessageText", calls[0].parameters | {"message_id": press.message.message_id})
    return [_answer_press(press.id, ""), *calls] if press else calls


def list_calls(update: TelegramUpdate, replies: Sequence[ChatReply]) -> list[ApiCall]:
    """The calls that send `replies` to the chat of `update`."""
    chat = {"chat_id": update.private_chat}
    return [ApiCall("sendMessage", chat | message) for reply in replies for message in build_messages(reply)]


def _take_message(
    muse: Companion, conversation: OwnerConversation, client: TelegramClient, update: TelegramUpdate
) -> list[ChatReply]:
    message = update.message
    assert message
    text, origin = message.text or message.caption, message.origin
    if client.settings.token.partition(":")[2] in text:
        raise MuseError("That holds this bot's token, so nothing was kept. Delete the message.")
    if find_recording(message):
        return take_recording(muse, client, conversation, update)
    if file := message.document:
        check_file_size(file.file_size)
        upload = Upload(file.file_name or "the file", file.file_id, flags="" if origin else text)
        return conversation.take_upload(upload, forwarded=origin is not None)
    if not text.strip():
        return [ChatReply.of("Muse keeps words, speech, links and files, and nothing of this. /help says more.")]
    if origin:
        return conversation.take_forwarded(text, origin.person, to_instant(origin.date))
    if message.text:
        return conversation.take_text(text)
    return [
        *conversation.take_words(text),
        ChatReply.of("Only the caption was read. Muse keeps no pictures or videos."),
    ]


def _answer_edit(update: TelegramUpdate) -> list[ChatReply]:
    edited = update.edited_message
    return (
        [ChatReply.of("An edit changes nothing in Muse. Press Undo, and send it again.")]
        if edited and edited.text
        else []
    )


def _answer_press(press_id: str, text: str) -> ApiCall:
    return ApiCall("answerCallbackQuery", {"callback_query_id": press_id, "text": one_line(text, _TOAST_CHARS)})


def _describe_failure(muse: Companion, error: Exception) -> ChatReply:
    if isinstance(error, TelegramError):
        return ChatReply.of("Telegram did not hand over that file. Send it again.")
    if isinstance(error, MuseError):
        return ChatReply.of(format_refusal(error))
    log_error(muse.home, error)
    return ChatReply.of(f"Muse hit a fault of its own ({type(error).__name__}). See errors.log at the computer.")
