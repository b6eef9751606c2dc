"""The tool for letters."""

from typing import Literal

from ...companion import Companion
from ...mind.work.records import LetterType
from ..declaration import Result, Tool
from .arguments import Limit

LETTER = Tool(
    "mind_letter",
    "Letters of up to 4,000 characters to another mind, to your later self or to `user`. Unread until read.",
    "mind",
    aliases={"letter_id": "id", "to_tenant": "to", "content": "query", "type": "letter_type"},
)


@LETTER.action("write")
def write(muse: Companion, content: str, to: str = "", letter_type: LetterType = "personal") -> Result:
    """Send a letter."""
    return Result(muse.mind().letters.write(to, content, letter_type))


@LETTER.action("list", "reads")
def list_letters(
    muse: Companion,
    unread_only: bool = False,
    letter_type: LetterType | None = None,
    box: Literal["received", "sent"] = "received",
    limit: Limit = 50,
) -> Result:
    """List letters, newest first."""
    letters = muse.mind().letters
    found = letters.sent() if box == "sent" else letters.received()
    return Result([e for e in found if not (unread_only and e.read) and letter_type in (None, e.letter_type)][:limit])


@LETTER.action("get", "reads", "leaves it unread")
def get_letter(muse: Companion, id: str) -> Result:
    """Show one letter."""
    return Result(muse.mind().letters.get(id))


@LETTER.action("search", "reads")
def search_letters(muse: Companion, query: str, limit: Limit = 20) -> Result:
    """Find letters by their words."""
    return Result(muse.mind().letters.search(query)[:limit])


@LETTER.action("read", hint="one, or else all that are unread; marks them read")
def read(muse: Companion, id: str = "", unread_only: bool = True, limit: Limit = 20) -> Result:
    """Read letters."""
    letters = muse.mind().letters
    if id.strip():
        return Result(letters.read([letters.get(id)])[0])
    return Result(letters.read(letters.received(unread_only=unread_only)[:limit]))
