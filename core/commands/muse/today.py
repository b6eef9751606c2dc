"""The `today` command."""

from msgspec.structs import asdict

from ...companion import Companion
from ...views.today import today_page
from ..declaration import Answer, command, switch


@command("muse today", switch("short", help="One line, for a shell prompt or a status bar"), live=True)
def today(muse: Companion, short: bool = False) -> Answer:
    """Show what needs attention: reminders, goals late or slipping, and people."""
    found = muse.today()
    value = {"line": found.line, **asdict(found)}
    return Answer(value, found.line) if short else Answer(value, page=lambda: today_page(muse, found))
