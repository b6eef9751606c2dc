"""The `today` command."""

from msgspec.structs import asdict

from ...companion import Companion
from ...views.today import today_page
from ..declaration import Answer, command, switch


@command("muse today", switch("short", help="One line, for a shell prompt or a status bar"), live=True, remote=True)
def today(muse: Companion, short: bool = False) -> Answer:
    """Show today's reminders and deadlines, a count of older ones, and three people worth a word."""
    found = muse.today()
    value = {"line": found.line, **asdict(found), "worth_a_word": found.worth_a_word}
    return Answer(value, found.line) if short else Answer(value, page=lambda: today_page(muse, found))
