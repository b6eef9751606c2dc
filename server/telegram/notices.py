"""Notifications as messages to the owner."""

from ...core.notifications.notices import TITLE, Notice
from ...core.remote.reminder_buttons import list_reminder_buttons
from ...core.remote.replies import ChatReply
from ...core.views.chat_text import ChatLine
from .client import TelegramClient
from .messages import build_messages


def send_notice(client: TelegramClient, notice: Notice) -> None:
    """Send one notification. A reminder has its buttons."""
    title = [ChatLine(notice.title, bold=True)] if notice.title != TITLE else []
    buttons = list_reminder_buttons(notice.about, notice.turn) if notice.turn else []
    for message in build_messages(ChatReply([*title, ChatLine(notice.body)], buttons)):
        client.call("sendMessage", chat_id=int(client.settings.chat or 0), **message)
