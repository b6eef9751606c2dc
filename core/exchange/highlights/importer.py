"""Keeping the chosen lines of a chat as notes and reminders, in one change."""

from collections.abc import Sequence
from typing import Any

import msgspec

from ... import limits
from ...errors import MuseError
from ...people.records import Note, Person
from ...plans.records import Reminder
from ...review.records import Proposal
from ...services import Services
from ...text.strings import fold, one_line
from ..chats.birthday_lines import find_birthday, format_birthday_argument
from .lines import Highlight, choose_due


def parse_highlights(text: str) -> list[Highlight]:
    """The lines in JSON such as `highlights --json` prints."""
    try:
        return msgspec.json.decode(text, type=list[Highlight])
    except (msgspec.DecodeError, RecursionError) as error:
        raise MuseError(f"That is not a list of lines ({error}). Give what `highlights --json` prints.") from None


def build_note_details(muse: Services, line: Highlight) -> dict[str, Any]:
    """The arguments of the note that `line` becomes, besides its person and text."""
    details: dict[str, Any] = {"source": "seen"}
    if line.at:
        details["at"] = min(line.at.astimezone(muse.clock.zone), muse.clock.now()).isoformat()
    # A line of unknown date is a fact, since any other kind of note would count as contact today.
    if line.keep_as == "fact" or not line.at:
        details["kind"] = "fact"
    if line.note:
        details["model"] = line.model or "unnamed"
    return details | ({"in_group": True} if line.in_group else {})


def is_kept(muse: Services, line: Highlight) -> bool:
    """Whether its note or reminder is there already."""
    if line.keep_as == "reminder":
        return _word_reminder(line) in {each.text for each in muse.reminders.list(all=True)}
    person = muse.people.roster.find_exact(line.person or line.speaker)
    noted = {fold(note.text) for note in muse.people.roster.notes_of(person)} if person else set[str]()
    return fold(line.text) in noted or fold(line.note) in noted


def keep_highlights(muse: Services, lines: Sequence[Highlight]) -> list[Note | Reminder]:
    """Keep the `likely` ones among `lines`, unless they are kept already. Proposals of any of them are settled."""
    kept: list[Note | Reminder] = []
    with muse.store.change("keep"):
        waiting = [each for each in muse.review.list() if each.action == "add_note"]
        for line in lines:
            proposal = _find_proposal(muse, waiting, line)
            if proposal:
                waiting.remove(proposal)
            if line.likely and not is_kept(muse, line):
                kept.append(
                    _add_reminder(muse, line) if line.keep_as == "reminder" else _add_note(muse, line, proposal)
                )
            elif proposal:
                muse.review.reject(proposal.id)
    return kept


def _find_proposal(muse: Services, waiting: Sequence[Proposal], line: Highlight) -> Proposal | None:
    same = [each for each in waiting if each.arguments.get("text") == line.text]
    person = muse.people.roster.find_exact(line.person or line.speaker) if same else None
    return next((each for each in same if person and person.id in each.about), None)


def _word_reminder(line: Highlight) -> str:
    words = f"{line.note} (the model's words)" if line.note else line.text
    return one_line(f"Promised {line.person}: {words}" if line.person else words, limits.TITLE_CHARS)


def _add_reminder(muse: Services, line: Highlight) -> Reminder:
    due = line.due.astimezone(muse.clock.zone) if line.due else choose_due(line.text, line.at, muse.clock)
    return muse.reminders.add(_word_reminder(line), due=due)


def _add_note(muse: Services, line: Highlight, proposal: Proposal | None) -> Note:
    roster, name = muse.people.roster, line.person or line.speaker
    person = roster.find_exact(name) or roster.add_person(name, imported=True)
    details = build_note_details(muse, line)
    if _set_birthday(muse, person, line):
        details["kind"] = "fact"
    if proposal and line.note:
        muse.review.reject(proposal.id)
    if not proposal or line.note:
        return muse.notes.add(person.id, line.note or line.text, **details)
    muse.review.accept(proposal.id)
    return roster.with_contact(max(roster.notes_of(person), key=lambda note: note.id))


def _set_birthday(muse: Services, person: Person, line: Highlight) -> bool:
    """Give `person` the birthday that the line names, if they have none. Returns whether it names one."""
    born = find_birthday(line.text, line.at.astimezone(muse.clock.zone), mine=False) if line.at else None
    if born and not person.birthday:
        typed = format_birthday_argument(born)
        waiting = (each for each in muse.review.list() if person.id in each.about)
        if proposal := next((each for each in waiting if each.arguments.get("birthday") == typed), None):
            muse.review.accept(proposal.id)
        else:
            muse.people.update(person.id, birthday=typed)
    return born is not None
