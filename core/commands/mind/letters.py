"""Commands for letters."""

from ... import limits
from ...companion import Companion
from ...text.strings import one_line
from ...text.wording import dot_join
from ...views.mind.letters import letter_page, letters_page
from ..declaration import LIMIT, Answer, command, switch, text


@command("mind letters", switch("unread", help="Only those not read yet"), LIMIT, remote=True)
def list_letters(muse: Companion, unread: bool = False, limit: int | None = None) -> Answer:
    """List the letters to the mind, and its letters to you, newest first."""
    letters = limits.take_first(muse.mind().letters.received(unread_only=unread), limit)
    return Answer(letters, page=lambda: letters_page(muse, letters))


@command("mind letter", text("content", "TEXT", stdin=True), preview=True, remote=True)
def write(muse: Companion, content: str) -> Answer:
    """Write to the mind. It finds the letter when it next wakes."""
    letter = muse.mind().letters.write("", content)
    words = dot_join(f"to {letter.to}", one_line(letter.content, 80))
    return Answer(letter, dot_join(f"Sent {letter.id}", words), preview=dot_join("Letter", words))


@command("mind read", text("letter", "ID", completes=("letter",)), remote=True)
def read(muse: Companion, letter: str) -> Answer:
    """Show a letter and mark it read. `show` leaves it unread, so that the mind still finds it."""
    letters = muse.mind().letters
    (found,) = letters.read([letters.get(letter)])
    return Answer(found, page=lambda: letter_page(muse, found), view="record")
