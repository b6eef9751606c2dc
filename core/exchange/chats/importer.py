"""Imports chats as a summary on each person: how many messages, when, and who spoke last."""

import re
from datetime import UTC, datetime
from itertools import count
from typing import cast

from tinydb import where

from ...errors import MuseError, QuestionError
from ...people.records import ChatSummary, Person
from ...text.language import Language, detect_language
from ...text.strings import one_line
from ...text.wording import format_count
from ..format import ImportJob
from ..records import OwnName
from .chat import UNDATED, Chat, ChatFile
from .closings import awaits_reply
from .message_counts import MessageCounts
from .participants import Participants, find_own_group_senders, identify_participants, is_group, sender_key
from .proposals import STEP_NAME, ChatProposer, ImportedChat

_PHONE = re.compile(r"\+?[\d ()\u2011-]{7,}")
_LINES_FOR_A_LANGUAGE = 3
_MAX_ZONE_GAP = 26 * 3_600


def import_chats(file: ChatFile, job: ImportJob) -> None:
    """Count the private chats of `file` towards their people, and report the rest."""
    result, options, source = job.result, job.options, job.source.name
    chats = [chat for chat in file.chats.values() if chat.times]
    if file.unreadable > 20:
        result.skip(source, f"{format_count(file.unreadable - 20, 'more message')} could not be read")
    if not chats and (file.unreadable or options.format):
        raise MuseError(f"No message in {source} could be read. Check that it is the whole export, unchanged.")
    if not chats:
        result.skip(source, "it holds no messages")
    own_names = job.muse.store.table(OwnName)
    remembered = [own.name for own in own_names.all()]
    proposer = cast(ChatProposer, job.batch.final_steps.setdefault(STEP_NAME, ChatProposer(job.muse, options)))
    private: list[Participants] = []
    for chat in chats:
        if is_group(chat, options):
            size = f"{format_count(len(chat.times), 'message')} from {format_count(len(chat.senders), 'sender')}"
            result.skip(_chat_label(chat, source), f"a group, channel or service ({size}); it counts as no contact")
            proposer.add_group(chat, find_own_group_senders(chat, [*options.me, *remembered]), result)
        else:
            private.append(identify_participants(chat, options, remembered, source))
    importer = _ChatImporter(job, proposer, several=len(private) > 1)
    for participants in private:
        importer.import_chat(participants)
    if options.me and private:
        # Naming oneself also corrects an earlier answer that named the other side.
        others = {sender_key(participants.other) for participants in private} - set(map(sender_key, options.me))
        for own in own_names.search(where("name").map(sender_key).one_of(list(others))):
            own_names.remove(own)
    for name in options.me if chats else ():
        if not own_names.first(where("name").map(sender_key) == sender_key(name)):
            own_names.add(OwnName(name=name))


def _chat_label(chat: Chat, source: str) -> str:
    return one_line(chat.name, 60) or source


class _ChatImporter:
    def __init__(self, job: ImportJob, proposer: ChatProposer, *, several: bool) -> None:
        self._job = job
        self._roster = job.muse.people.roster
        self._clock = job.muse.clock
        self._several = several
        self._proposer = proposer

    def import_chat(self, participants: Participants) -> None:
        chat, result, roster = participants.chat, self._job.result, self._roster
        try:
            if not self._is_wanted(participants):
                return
            known = self._find_person(participants)
        except QuestionError as error:
            if not self._several:
                raise
            result.skip(_chat_label(chat, self._job.source.name), str(error))
            return
        person = known or self._create_person(participants)
        earlier = [each for each in person.chats if each.app == chat.app]
        counts = MessageCounts()
        for each in earlier:
            counts.merge(MessageCounts.unpack(each.ledger))
        before = counts.total()
        shift = counts.add(participants)
        total = counts.total()
        new = total - before
        last, theirs_last = self._find_last_message(participants, shift, earlier, has_new=new > 0)
        summary = ChatSummary(
            app=chat.app,
            messages=total,
            last=last,
            theirs_last=theirs_last,
            language=_detect_their_language(participants) or next((each.language for each in earlier), None),
            months=counts.months(self._clock.zone),
            ledger=counts.pack(),
        )
        last_changed = all(each.last != last for each in earlier)
        chats = (
            (*(each for each in person.chats if each.app != chat.app), summary) if new or last_changed else person.chats
        )
        handles = [handle for handle in self._build_handles(participants, person) if not roster.by_handle(handle)]
        person = roster.people.update(person, chats=chats, handles=(*person.handles, *handles))
        result.add("messages", new)
        if not known:
            result.add("people")
        elif new:
            result.update("people")
        sent, days = counts.total(mine=True), counts.days_written()
        imported = ImportedChat(person, participants, sent, days, not known, result)
        self._proposer.add(imported, has_news=bool(new or last_changed))

    def _is_wanted(self, participants: Participants) -> bool:
        """In a file of several chats, --with picks one."""
        wanted = self._job.options.with_
        if not wanted or not self._several:
            return True
        person = self._roster.find_exact(wanted)
        names = (wanted, *((person.name, *person.aliases) if person else ()))
        if sender_key(participants.other) not in map(sender_key, names) and participants.account != wanted:
            self._job.result.skip(one_line(participants.other, 60), f"it is not the chat with {one_line(wanted, 60)}")
            return False
        return True

    def _find_person(self, participants: Participants) -> Person | None:
        roster, app, given = self._roster, participants.chat.app, self._job.options.with_
        if given and (person := roster.find_exact(given)):
            return person
        if not given or sender_key(given) == sender_key(participants.other):
            for handle in (f"{app}:{participants.account}", f"{app}-name:{sender_key(participants.other)}"):
                if person := roster.by_handle(handle):
                    return person
        name = given or participants.other
        if not name:
            raise QuestionError(f"{self._job.source.name} does not name the other person. Who is it with?", "with")
        matches = [
            each for each in roster.by_ids(roster.names.find_exact(name)) if not _has_other_account(each, participants)
        ]
        if len(matches) > 1:
            question = f"Several people are called {one_line(name, 60)}. Who is this chat with?"
            raise QuestionError(question, "with", [each.name for each in matches])
        if not matches and _PHONE.fullmatch(name):
            matches = roster.by_phone_or_email(name)
        return matches[0] if len(matches) == 1 else None

    def _create_person(self, participants: Participants) -> Person:
        roster, name = self._roster, self._job.options.with_ or participants.other
        if not roster.by_name(name):
            person = roster.add_person(name, imported=True)
            return roster.people.update(person, phones=(name,)) if _PHONE.fullmatch(name) else person
        free = next(each for number in count(2) if not roster.by_name(each := f"{name} ({number})"))
        return roster.people.update(roster.add_person(free, imported=True), aliases=(name,))

    def _build_handles(self, participants: Participants, person: Person) -> list[str]:
        """How the next export of this chat finds the same person, without --with."""
        if participants.account:
            return [f"{participants.chat.app}:{participants.account}"]
        renamed = participants.other and sender_key(participants.other) not in map(
            sender_key, (person.name, *person.aliases)
        )
        return [f"{participants.chat.app}-name:{sender_key(participants.other)}"] if renamed else []

    def _find_last_message(
        self, participants: Participants, shift: int, earlier: list[ChatSummary], *, has_new: bool
    ) -> tuple[datetime | None, bool]:
        """When the last message was sent, and whether it awaits the user's reply."""
        chat, now, remarks = participants.chat, int(self._clock.utc().timestamp()), self._job.result.remarks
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
        index = times.index(at) if times[0] > times[-1] else len(times) - 1 - times[::-1].index(at)
        theirs = awaits_reply(chat, index, participants.mine)
        moment = datetime.fromtimestamp(min(at + shift, now), UTC)
        if known[0] is None:
            return moment, theirs
        # Some formats have no seconds, so within one minute only a new message changes who spoke last.
        minutes = int(moment.timestamp()) // 60 - int(known[0].timestamp()) // 60
        return (max(moment, known[0]), theirs) if has_new and minutes >= 0 else known


def _detect_their_language(participants: Participants) -> Language | None:
    theirs = [line.text for line in participants.chat.recent[-200:] if line.sender not in participants.mine]
    return detect_language(theirs) if len(theirs) >= _LINES_FOR_A_LANGUAGE else None


def _has_other_account(person: Person, participants: Participants) -> bool:
    """Two accounts with one name are two people."""
    app = participants.chat.app
    chatted = any(each.app == app for each in person.chats)
    return bool(participants.account) and chatted and any(handle.startswith(f"{app}:") for handle in person.handles)
