"""Letters between minds, to a mind's later self, and to and from the user."""

from collections.abc import Sequence

from msgspec.structs import replace

from ... import limits
from ...errors import MuseError
from ...store import Store
from ...text.strings import fold
from ..shared_tables import SharedTable
from .records import THE_USER, Letter, LetterType

LETTER_CHARS = 4_000


class Letters:
    """The letters that one mind has received and sent."""

    def __init__(self, store: Store, mind: str, all_names: Sequence[str]) -> None:
        self._store = store
        self._mind = mind
        self._letters = SharedTable(store, Letter, mind, all_names)

    def write(self, to: str, content: str, letter_type: LetterType = "personal") -> Letter:
        """Send a letter to a mind or to the user; with no addressee, to this mind. The user signs their own."""
        to = THE_USER if fold(to) == "me" else self._letters.parse_mind_name(to.strip() or self._mind, THE_USER)
        sender = THE_USER if self._store.is_user else self._mind
        return self.send(Letter(sender=sender, to=to, content=content, letter_type=letter_type))

    def send(self, letter: Letter) -> Letter:
        """Deliver `letter` as it is addressed."""
        letter = replace(letter, content=limits.check_text(letter.content, "letter", most=LETTER_CHARS))
        with self._store.change("write"):
            return self._letters.add(letter, self._mind if letter.to == THE_USER else letter.to)

    def received(self, *, unread_only: bool = False, letter_type: str | None = None) -> list[Letter]:
        """The letters to this mind, newest first. The user also gets those that it wrote to them."""
        addressees = (self._mind, THE_USER) if self._store.is_user else (self._mind,)
        found = (letter for letter in self._letters.table(self._mind).all() if letter.to in addressees)
        wanted = [each for each in found if not (unread_only and each.read) and letter_type in (None, each.letter_type)]
        return wanted[::-1]

    def sent(self) -> list[Letter]:
        """The letters from this mind, newest first."""
        return sorted((each for each in self._letters.all() if each.sender == self._mind), key=lambda e: -e.number)

    def get(self, reference: str | int) -> Letter:
        """One letter, received or sent. It stays unread."""
        return self._letters.find(self._list_sent_and_received(), reference)

    def search(self, words: str) -> list[Letter]:
        """The letters, received or sent, that hold all of `words`, newest first."""
        wanted = fold(limits.check_text(words, "query")).split()
        return [
            letter for letter in self._list_sent_and_received() if all(word in fold(letter.content) for word in wanted)
        ]

    def read(self, letters: Sequence[Letter]) -> list[Letter]:
        """Mark received letters read. Like a reading position, that stays out of history."""
        with self._store.unrecorded():
            mine = {letter.id for letter in self.received()}
            if other := next((letter for letter in letters if letter.id not in mine), None):
                raise MuseError(f"{other.id} is to {other.to}, and only they can read it. `get` shows what was sent.")
            return [self._letters.table(self._mind).update(letter, read=True) for letter in letters]

    def _list_sent_and_received(self) -> list[Letter]:
        return sorted({each.id: each for each in (*self.sent(), *self.received())}.values(), key=lambda e: -e.number)
