"""The line that sets up the Telegram bot."""

from ..declaration import program, text, word

TELEGRAM = program(
    "muse telegram",
    "Show the Telegram bot's state, or pair it with your phone.\n\n"
    "`telegram pair` asks for the bot's token and prints a one-time code. The private chat that sends the code becomes "
    "the owner. The bot runs in `muse watch`. `telegram unpair` turns it off.",
    word("action", "pair|unpair", required=False),
    text("token", required=False),
    example="muse telegram pair",
)
