"""Chats into the store: who, when, how many and who spoke last."""

import re
from datetime import UTC, datetime
from itertools import count
from typing import cast

from ...errors import MuseError, QuestionError
from ...people.records import ChatSummary, Person
from ...text.strings import one_line
from ...text.wording import format_count
from ..format import ImportJob
from ..records import OwnName
from .chat import UNDATED, Chat, ChatFile
from .message_counts import MessageCounts
from .participants import Participants, identify_participants, is_group, sender_key
from .proposals import ChatProposer, ImportedChat

_PHONE = re.compile(r"\+?[\d ()\u2011-]{7,}")
_MAX_ZONE_GAP = 26 * 3_600


def import_chats(reading: ChatFile, job: ImportJob) -> None:
    """Count the private chats of `reading` towards their people, and report the rest."""
    tally, options, source = job.tally, job.options, job.source.name
    chats = [chat for chat in reading.chats.values() if chat.times]
    if reading.unreadable > 20:
        tally.skip(source, f"{format_count(reading.unreadable - 20, 'more message')} could not be read")
    if not chats and (reading.unreadable or options.format):
        raise MuseError(f"No message in {source} could be read. Check that it is the whole export, unchanged.")
    if not chats:
        tally.skip(source, "it holds no messages")
    own_names = job.muse.store.table(OwnName)
    remembered = [own.name for own in own_names.all()]
    private: list[Participants] = []
    for chat in chats:
        if is_group(chat, options):
            size = f"{format_count(len(chat.times), 'message')} from {format_count(len(chat.senders), 'sender')}"
            tally.skip(_chat_label(chat, source), f"a group, channel or service ({size}); only private chats count")
        else:
            private.append(identify_participants(chat, options, remembered, source))
    keeper = _ChatImporter(job, several=len(private) > 1)
    for sides in private:
        keeper.keep(sides)
    if options.me and private:
        # Naming oneself also corrects an earlier answer that named the other side.
        others = {sender_key(sides.other) for sides in private} - set(map(sender_key, options.me))
        for own in own_names.all():
            if sender_key(own.name) in others:
                own_names.remove(own)
    for name in options.me if chats else ():
        if all(sender_key(own.name) != sender_key(name) for own in own_names.all()):
            own_names.add(OwnName(name=name))


def _chat_label(chat: Chat, source: str) -> str:
    return one_line(chat.name, 60) or source


class _ChatImporter:
    def __init__(self, job: ImportJob, *, several: bool) -> None:
        self._job = job
        self._roster = job.muse.people.roster
        self._clock = job.muse.clock
        self._several = several
        self._findings = cast(ChatProposer, job.batch.closing.setdefault("chats", ChatProposer(job.muse)))

    def keep(self, sides: Participants) -> None:
        chat, tally, roster = sides.chat, self._job.tally, self._roster
        try:
            if not self._is_wanted(sides):
                return
            known = self._known(sides)
        except QuestionError as error:
            if not self._several:
                raise
            tally.skip(_chat_label(chat, self._job.source.name), str(error))
            return
        person = known or self._started(sides)
        earlier = [each for each in person.chats if each.app == chat.app]
        ledger = MessageCounts()
        for each in earlier:
            ledger.absorb(MessageCounts.unpack(each.ledger))
        before = ledger.total()
        shift = ledger.add(sides)
        new = ledger.total() - before
        last, theirs_last = self._last(sides, shift, earlier, grew=new > 0)
        kept = ChatSummary(
            app=chat.app,
            messages=ledger.total(),
            last=last,
            theirs_last=theirs_last,
            months=ledger.months(self._clock.zone),
            ledger=ledger.pack(),
        )
        moved_on = all(each.last != last for each in earlier)
        chats = (*(each for each in person.chats if each.app != chat.app), kept) if new or moved_on else person.chats
        handles = [handle for handle in self._handles(sides, person) if not roster.by_handle(handle)]
        person = roster.people.update(person, chats=chats, handles=(*person.handles, *handles))
        tally.add("messages", new)
        if not known:
            tally.add("people")
        elif new:
            tally.update("people")
        if new or moved_on:
            written = ledger.total(mine=True)
            self._findings.add(ImportedChat(person, sides, written, ledger.days_written(), not known, tally))

    def _is_wanted(self, sides: Participants) -> bool:
        """In a file of several chats, --with picks one."""
        wanted = self._job.options.with_
        if not wanted or not self._several:
            return True
        person = self._roster.find_exact(wanted)
        names = (wanted, *((person.name, *person.aliases) if person else ()))
        if sender_key(sides.other) not in map(sender_key, names) and sides.account != wanted:
            self._job.tally.skip(one_line(sides.other, 60), f"it is not the chat with {one_line(wanted, 60)}")
            return False
        return True

    def _known(self, sides: Participants) -> Person | None:
        roster, app, given = self._roster, sides.chat.app, self._job.options.with_
        if given and (person := roster.find_exact(given)):
            return person
        if not given or sender_key(given) == sender_key(sides.other):
            for handle in (f"{app}:{sides.account}", f"{app}-name:{sender_key(sides.other)}"):
                if person := roster.by_handle(handle):
                    return person
        name = given or sides.other
        if not name:
            raise QuestionError(f"{self._job.source.name} does not name the other person. Who is it with?", "with")
        fitting = [each for each in roster.by_ids(roster.names.exact(name)) if not _has_other_account(each, sides)]
        if len(fitting) > 1:
            question = f"Several people are called {one_line(name, 60)}. Who is this chat with?"
            raise QuestionError(question, "with", [each.name for each in fitting])
        if not fitting and _PHONE.fullmatch(name):
            fitting = roster.by_phone_or_email(name)
        return fitting[0] if len(fitting) == 1 else None

    def _started(self, sides: Participants) -> Person:
        roster, name = self._roster, self._job.options.with_ or sides.other
        if not roster.by_name(name):
            person = roster.add_person(name, imported=True)
            return roster.people.update(person, phones=(name,)) if _PHONE.fullmatch(name) else person
        free = next(each for number in count(2) if not roster.by_name(each := f"{name} ({number})"))
        return roster.people.update(roster.add_person(free, imported=True), aliases=(name,))

    def _handles(self, sides: Participants, person: Person) -> list[str]:
        """How the next export of this chat finds the same person, without --with."""
        if sides.account:
            return [f"{sides.chat.app}:{sides.account}"]
        renamed = sides.other and sender_key(sides.other) not in map(sender_key, (person.name, *person.aliases))
        return [f"{sides.chat.app}-name:{sender_key(sides.other)}"] if renamed else []

    def _last(
        self, sides: Participants, shift: int, earlier: list[ChatSummary], *, grew: bool
    ) -> tuple[datetime | None, bool]:
        """When the last message was sent, and whether it was theirs."""
        chat, now, remarks = sides.chat, int(self._clock.utc().timestamp()), self._job.tally.remarks
        known = max(((each.last, each.theirs_last) for each in earlier if each.last), default=(None, False))
        times = chat.times
        at = max(times)
        if at > now + _MAX_ZONE_GAP:
            remarks.append("Some messages are dated in the future and set no last contact. Check --date-order.")
            at = max((each for each in times if each <= now + _MAX_ZONE_GAP), default=UNDATED)
        elif at == UNDATED:
            remarks.append("This copy has no dates, so the last contact is unchanged. `wechat touch NAME` sets it.")
        if at == UNDATED:
            return known
        # Of messages with one time the later in the file is the later, unless the file runs backwards.
        place = times.index(at) if times[0] > times[-1] else len(times) - 1 - times[::-1].index(at)
        theirs = list(chat.senders)[chat.writers[place]] not in sides.mine
        moment = datetime.fromtimestamp(min(at + shift, now), UTC)
        if known[0] is None:
            return moment, theirs
        # Some formats have no seconds, so within one minute only a new message changes who spoke last.
        minutes = int(moment.timestamp()) // 60 - int(known[0].timestamp()) // 60
        return (max(moment, known[0]), theirs) if grew and minutes >= 0 else known


def _has_other_account(person: Person, sides: Participants) -> bool:
    """Two accounts with one name are two people."""
    app = sides.chat.app
    chatted = any(each.app == app for each in person.chats)
    return bool(sides.account) and chatted and any(handle.startswith(f"{app}:") for handle in person.handles)
