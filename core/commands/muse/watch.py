"""The line that starts the background loop."""

from ..declaration import program, switch

WATCH = program(
    "muse watch",
    "Notify you of due reminders, refresh the Feed and keep the minds, while the dashboard is closed.\n\n"
    "It also runs the Telegram bot and the inbox.\n"
    "It notifies nowhere until the bot, notify.desktop or notify.targets is set.",
    switch("once", help="One round, for cron"),
    switch("test", help="Send a test notification, and exit"),
    example="muse watch --once",
)
