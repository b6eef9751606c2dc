"""Imports what hangs on the cards of an address book: relations, yearly dates, gifts, notes and plans."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date, datetime, time
from hashlib import blake2b

from ... import limits
from ...errors import MuseError
from ...people.records import Note, Person
from ...people.removal import latest_touches
from ...people.roster import clean_name
from ...people.tie_records import Gift, PersonRelation, YearlyDate
from ...text.strings import fold, one_line
from ...when import parse_repeat
from ..format import ImportJob
from .card import Attachment, Card, CardDate, CardGift, CardNote, CardPlan, CardRelation


def import_attachments(job: ImportJob, imported: Sequence[tuple[Card, str]]) -> None:
    """Add each card's attachments to the person with that id.

    Each is known by its hash among the person's handles, so one that was edited or forgotten since does not return.
    """
    roster = job.muse.people.roster
    importer = _AttachmentImporter(job, {handle: id for card, id in imported for handle in card.handles})
    seen = Counter[tuple[str, str]]()
    for card, person_id in imported:
        if not card.attachments or not (person := roster.by_id(person_id)):
            continue
        handles: list[str] = []
        known = set(person.handles)
        for attachment in card.attachments:
            seen[person.id, (text := repr(attachment))] += 1  # two equal rows of a ledger are two gifts
            digest = blake2b(f"{text}{seen[person.id, text]}".encode(errors="replace"), digest_size=6)
            if (handle := f"card:{digest.hexdigest()}") not in known:
                try:
                    if importer.add(person, attachment):
                        handles.append(handle)
                except MuseError as error:
                    job.result.skip(card.where, str(error))
        if handles:
            roster.people.update(person, handles=(*person.handles, *handles))


class _AttachmentImporter:
    """Each of its methods says whether it added something."""

    def __init__(self, job: ImportJob, ids_by_handle: Mapping[str, str]) -> None:
        self._muse, self._tally = job.muse, job.result
        self._roster, self._clock = job.muse.people.roster, job.muse.clock
        self._ids = ids_by_handle
        self._own_gifts = Counter(map(self._gift_key, self._roster.gifts.all()))

    def add(self, person: Person, attachment: Attachment) -> bool:
        match attachment:
            case CardRelation():
                return self._add_relation(person, attachment)
            case CardDate():
                return self._add_date(person, attachment)
            case CardGift():
                return self._add_gift(person, attachment)
            case CardNote():
                return self._add_note(person, attachment)
            case CardPlan():
                return self._add_plan(attachment)

    def _add_relation(self, person: Person, given: CardRelation) -> bool:
        roster = self._roster
        ids = [self._ids[given.handle]] if given.handle in self._ids else roster.names.find_exact(given.name)
        ids = [each for each in ids if each != person.id]
        if len(ids) != 1 and not given.name:
            raise MuseError(f"The {one_line(given.relation, 40)} of {one_line(person.name, 60)} is not in the file.")
        # A name on a card is no reason to start a person.
        person_id, name = (ids[0], "") if len(ids) == 1 else ("", clean_name(given.name))
        word = clean_name(given.relation, "relation")
        relation = PersonRelation(person_id=person_id, name=name, relation=word, of_id=person.id)
        if any(each.key == relation.key for each in roster.relations_of(person)):
            return False
        roster.relations.add(relation)
        self._tally.add("relations")
        return True

    def _add_date(self, person: Person, given: CardDate) -> bool:
        what, day, known = clean_name(given.what, "occasion"), given.day, self._roster.dates_of(person)
        if any((fold(each.what), each.day) == (fold(what), day) for each in known):
            return False
        if any(fold(each.what) == fold(what) for each in known):
            what = f"{what} ({day})"
        self._roster.dates.add(YearlyDate(person_id=person.id, what=what, on=day.stored, lunar=day.lunar))
        self._tally.add("dates")
        return True

    def _add_gift(self, person: Person, given: CardGift) -> bool:
        gift = Gift(
            person_id=person.id,
            kind=given.kind,
            text=limits.check_title(given.text, "gift", required=False),
            amount=given.money and given.money.amount,
            currency=given.money.currency if given.money else "",
            at=given.day and self._to_instant(given.day),
            settled=self._clock.utc() if given.settled else None,
        )
        if self._own_gifts[key := self._gift_key(gift)]:  # Muse's own export, read back
            self._own_gifts[key] -= 1
            return False
        self._roster.gifts.add(gift)
        self._tally.add("gifts")
        return True

    def _gift_key(self, gift: Gift) -> tuple[object, ...]:
        return gift.person_id, gift.kind, gift.text, gift.amount, gift.at and self._clock.day(gift.at)

    def _add_note(self, person: Person, given: CardNote) -> bool:
        at, roster = self._to_instant(given.at) if given.at else self._clock.utc(), self._roster
        ids = dict.fromkeys(self._ids[handle] for handle in given.others if handle in self._ids)
        others = tuple(each for each in ids if each != person.id)
        if not given.text:
            for each in roster.by_ids((person.id, *others)):
                roster.people.update(each, touches=latest_touches((*each.touches, at)))
            return False
        text = limits.check_text(given.text, "note")
        roster.notes.add(Note(person_id=person.id, with_ids=others, text=text, kind=given.kind, at=at))
        self._tally.add("notes")
        return True

    def _add_plan(self, given: CardPlan) -> bool:
        if given.due:
            due = datetime.combine(given.due, time(9), self._clock.zone)
            if given.every:  # it goes on from its next turn, and those that have passed are not due
                repeat = parse_repeat(given.every)
                due = repeat.after(due, self._clock.now()) or due
            self._muse.reminders.add(given.text, due=due, every=given.every or None, note=given.note)
        else:
            self._muse.todos.add(given.text, note=given.note)
        self._tally.add("reminders" if given.due else "todos")
        return True

    def _to_instant(self, moment: date) -> datetime:
        """A day alone means its morning. Nothing happened later than now."""
        at = moment if isinstance(moment, datetime) else datetime.combine(moment, time(9))
        return min(at if at.tzinfo else at.replace(tzinfo=self._clock.zone), self._clock.utc())
