"""What Telegram's refusals mean for the user."""

from ...core import limits
from ...core.errors import MuseError


class TelegramError(MuseError):
    """A call that failed. `code` is Telegram's, or 0 if it was not reached."""

    def __init__(self, code: int, reason: str = "", retry_after: float = 0) -> None:
        super().__init__(_describe(code, reason))
        self.code = code
        self.retry_after = retry_after

    @property
    def is_final(self) -> bool:
        """Whether it is this one call that is refused, so that trying it again cannot help."""
        return self.code in (400, 403, 413)

    @property
    def is_bad_token(self) -> bool:
        """Whether Telegram knows no such bot."""
        return self.code == 401


def _describe(code: int, reason: str) -> str:
    if code == 401:
        return "Telegram does not know this token. Get the bot's token from @BotFather, and run `muse telegram pair`."
    if code == 403:
        return "Telegram does not let the bot write to you. Open its chat and restart it."
    if code == 404:
        return "The server does not know that call, or that bot. Check telegram.api_url and the token."
    if code == 409 and "webhook" in reason:
        return "The bot has a webhook, so its messages go elsewhere. Remove the webhook, or give Muse a bot of its own."
    if code == 409:
        return "Another program is taking this bot's messages. Stop it, or give Muse a bot of its own."
    if code == 429:
        return "Telegram asks for a pause, which Muse waits out."
    if code == 0 or code >= 500:
        return f"Telegram cannot be reached ({reason or code}). Check the network; Muse tries again."
    return f"Telegram refused ({reason or code})."


def check_file_size(size: int) -> None:
    """Refuse a file that Telegram does not hand to a bot."""
    if size > limits.TELEGRAM_FILE_BYTES:
        most = limits.TELEGRAM_FILE_BYTES >> 20
        raise MuseError(
            f"That file is over {most} MB, the most that Telegram gives a bot. Bring it in at the computer."
        )
