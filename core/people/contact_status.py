"""Each person's derived fields: the last contact, whether they are quiet, and the suggested line.

None of it is stored. A note therefore never changes its person, and undoing one never collides with another's.
"""

from collections.abc import Iterable
from datetime import date, datetime, timedelta

from msgspec.structs import replace

from ..text.strings import fold, one_line
from ..text.wording import short_day
from .histories import LONG_PAST, UNDATED_PLAN_DAYS, build_histories, read_histories
from .records import Draft, Note, Person
from .roster import Roster
from .tie_records import TagRhythm


def _rhythms_by_tag(rhythms: Iterable[TagRhythm]) -> dict[str, TagRhythm]:
    return {fold(rhythm.tag): rhythm for rhythm in rhythms}


def _last_sent(drafts: Iterable[Draft]) -> dict[str, datetime]:
    sent = sorted((draft.sent or draft.updated, draft.person_id) for draft in drafts if draft.status == "sent")
    return {person_id: at for at, person_id in sent}


class ContactStatus:
    """Computes people's derived fields at one moment, for everyone or more cheaply for `only` one."""

    def __init__(self, roster: Roster, quiet_days: int, only: Person | None = None) -> None:
        self._clock = roster.store.clock
        self._quiet_days = quiet_days
        self.now, self.today = self._clock.utc(), self._clock.today()
        self._sent = roster.drafts.cached(_last_sent)
        self._rhythms = roster.rhythms.cached(_rhythms_by_tag)
        if only:
            self._histories = build_histories(sorted(roster.notes_of(only), key=lambda note: note.id))
        else:
            self._histories = read_histories(roster.store)

    def with_derived(self, person: Person) -> Person:
        """`person` with every derived field but `suggestion` and `subject`."""
        history, sent = self._histories.get(person.id), self._sent.get(person.id)
        last = history.last_talk.at if history and history.last_talk else None
        for at in (sent, *person.touches[-1:]):
            if at and (last is None or at > last):
                last = at
        awaiting = False
        for chat in person.chats:
            # A note taken from their message bears that message's time, and is no answer to it.
            if chat.last and (
                last is None or chat.last > last or (chat.last == last and not _is_answered(person, sent))
            ):
                last, awaiting = chat.last, chat.theirs_last
        if last is None and history and not history.last.in_group:
            last = history.last.at
        days = None if last is None else max(0, (self.today - self._clock.day(last)).days)
        # A fact takes up someone with whom there is a chat, but not a name from an address book.
        has_notes = history and (history.last_talk or (person.chats and not history.last.in_group))
        rhythm = self._find_tag_rhythm(person) if self._rhythms and not person.every else None
        every = rhythm.every if rhythm else person.every
        return replace(
            person,
            notes=history.count if history else 0,
            messages=sum(chat.messages for chat in person.chats) if person.chats else 0,
            last_contact=last,
            days_quiet=days,
            rhythm_tag=rhythm.tag if rhythm else "",
            quiet=self._is_quiet(person, every, days, was_contacted=bool(has_notes or sent or person.touches)),
            awaiting_reply=awaiting,
            next_birthday=born.next(self.today) if (born := person.born) else None,
        )

    def is_snoozed(self, person: Person) -> bool:
        """Whether their snooze is still running."""
        return person.snoozed_until is not None and person.snoozed_until > self.now

    def _find_tag_rhythm(self, person: Person) -> TagRhythm | None:
        """The shortest rhythm among their tags."""
        found = (rhythm for tag in person.tags if (rhythm := self._rhythms.get(fold(tag))))
        return min(found, key=lambda rhythm: (rhythm.every == "never", rhythm.every), default=None)

    def _is_quiet(self, person: Person, every: int | str | None, days: int | None, *, was_contacted: bool) -> bool:
        if every == "never" or self.is_snoozed(person):
            return False
        if isinstance(every, int):
            return days is None or days >= every
        if person.imported and not was_contacted:
            return False
        return (self._clock.days_since(person.created) if days is None else days) >= self._quiet_days

    def follow_up_day(self, plan: Note) -> date:
        """The first day on which to ask how a plan went."""
        day, wait = (plan.day, 1) if plan.day else (self._clock.day(plan.at), UNDATED_PLAN_DAYS)
        return min(day, date.max - timedelta(wait)) + timedelta(wait)

    def due_plan(self, person: Person) -> Note | None:
        """The plan that last came due with no contact since. `person` comes from `with_derived`."""
        history = self._histories.get(person.id)
        if not (history and history.plans):
            return None
        # Someone heard only in a group has plans and no contact.
        since = person.last_contact or min(plan.at for plan in history.plans)
        # Most plans are long past, and ruling them out needs no time zone.
        old = since - LONG_PAST
        if not (plans := [plan for plan in history.plans if plan.day or plan.at > old]):
            return None
        contact = self._clock.day(since)
        plans = [plan for plan in plans if not plan.day or plan.day >= contact]
        due = [(day, plan.id, plan) for plan in plans if contact < (day := self.follow_up_day(plan)) <= self.today]
        return max(due)[2] if due else None

    def with_suggestion(self, person: Person) -> Person:
        """`person`, as `with_derived` gives them, with `suggestion` and `subject` filled in."""
        plan, history = self.due_plan(person), self._histories.get(person.id)
        note = plan or (history and history.last)
        if not note:
            return replace(person, suggestion=_suggest_without_notes(person))
        words = one_line(note.text, 120)
        noted = short_day(self._clock.day(note.at), self.today)
        if plan:
            when = f"was due {short_day(plan.day, self.today)}" if plan.day else f"was the plan on {noted}"
            line = f"“{words}” {when}: ask how it went."
        elif note.day and note.day >= self.today:
            line = f"Still ahead ({short_day(note.day, self.today)}): “{words}”."
        else:
            line = f"{'Worth remembering' if note.kind == 'fact' else 'Last time'} ({noted}): “{words}”."
        return replace(person, suggestion=line, subject=words)


def _is_answered(person: Person, sent: datetime | None) -> bool:
    """Whether a touch or a sent draft is as late as their last message."""
    last = max(chat.last for chat in person.chats if chat.last)
    return any(at and at >= last for at in (sent, *person.touches[-1:]))


def _suggest_without_notes(person: Person) -> str:
    if person.awaiting_reply:
        return "Their message was the last: write back."
    return "No notes yet: ask how they have been."
