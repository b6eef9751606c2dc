"""What one message or one press from the owner does, and what is said back."""

import re
from collections.abc import Callable, Generator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from datetime import datetime, timedelta
from typing import cast

from msgspec.structs import replace

from .. import limits
from ..capture.offer import EXPLICIT, POSSIBLE, Offer, format_line
from ..capture.offers import offer_lines, offer_readings
from ..clock import rewind_clock
from ..commands import Answer, quote, run_request
from ..commands.offers import keep_offers
from ..companion import Companion
from ..errors import MuseError, QuestionError, StoreError
from ..exchange.importing import is_chat
from ..people.records import Draft
from ..store.receipts import Receipts
from ..text.strings import one_line
from ..text.wording import dot_join
from ..views.chat_text import ChatLine, format_page
from ..voice.offers import offer_speech
from .commands import help_page, is_command, normalize_typed, parse_remote, run_remote
from .prompts import ButtonAction, Prompts, Upload
from .reminder_buttons import press_reminder_button
from .replies import ChatReply, StalePressError, format_refusal
from .uploads import import_upload

_MOST_READINGS, _MOST_CHOICES, _MOST_DRAFTS = 4, 10, 10
_LEAST_LIKELY = POSSIBLE - 5
# A messenger holds a message for a day. An older date is a wrong clock.
_LEAST_DELAY, _MOST_DELAY = timedelta(minutes=1), timedelta(days=2)
_SMALL_TALK = (
    r"(?:(?:hi|hello|hey|good (?:morning|night)|ok(?:ay)?|k|yes|no|thanks|thank you|thx|great|cool|got it"
    r"|你好|谢谢|好的?|嗯+|收到|👍)[ ,.!。！，]*){1,2}"
)
_NOTHING = ButtonAction("Keep nothing")


class OwnerConversation:
    """The handling of one event, which `key` identifies. It makes at most one change, with the user's rights.

    `sent` is when the owner wrote it, and `download` gives a file's content. A refusal is raised as a MuseError.
    """

    def __init__(
        self, muse: Companion, messenger: str, key: str, download: Callable[[str], bytes], sent: datetime | None = None
    ) -> None:
        self._muse = muse
        self._messenger = messenger
        self._keys = [key]
        self._download = download
        self._sent = sent
        self._receipts = open_receipts(muse, messenger)
        self._prompts = Prompts(muse.store)

    def recall(self) -> list[ChatReply] | None:
        """The replies still owed for an event that took effect before a crash. None if it has not taken effect."""
        change = self._receipts.find(self._keys[0])
        if not change:
            return None if change is None else []
        entry = self._muse.store.history.read(change)
        return self._reply(Answer(None, dot_join("Done", entry and entry.change.summary)))

    def take_text(self, text: str) -> list[ChatReply]:
        """Run a command, import a pasted chat, or capture plain words."""
        if text.strip().casefold().partition("@")[0] in ("/", "/start", "/help", "help") or text.startswith("/start "):
            return [ChatReply(format_page(help_page()))]
        if re.fullmatch(_SMALL_TALK, text.strip().casefold()):
            return [ChatReply.of("Nothing was kept. /today shows your day.")]
        if is_command(text):
            request = parse_remote(normalize_typed(text))
            with self._acting(as_sent=request.command.preview) as muse:
                return self._reply(run_request(muse, request))
        return self.take_upload(Upload("pasted text", text=text)) if is_chat(text) else self.take_words(text)

    def take_words(self, words: str, *, spoken: bool = False) -> list[ChatReply]:
        """Keep each line as what it seems to be, and ask about those in doubt. Words are never run as a command."""
        with self._acting(as_sent=True) as muse:
            try:
                lines = [offer_speech(muse, words)] if spoken else offer_lines(muse, words)
            except StoreError:
                raise
            except MuseError as error:  # a line is too long, or there are too many
                return [self._ask(f"{error}\nOr keep it whole, as a note?", [_to_mind_note(words)])]
            sure = [offers for offers in lines if offers and not offers[0].doubt]
            others = _list_readings(sure[0][1:], beside=sure[0][0]) if len(sure) == 1 else []
            try:
                replies = self._reply(keep_offers(muse, [offers[0] for offers in sure]), others) if sure else []
            except MuseError as error:
                if not others or isinstance(error, StoreError):
                    raise
                replies = [self._ask(f"{format_refusal(error)}\nKeep it as something else?", others)]
        for offers in (offers for offers in lines if offers and offers[0].doubt):
            choices = [ButtonAction(offer.preview, offer.line) for offer in offers[: _MOST_READINGS + 1]]
            replies.append(self._ask(f"{offers[0].doubt}\nNothing is kept yet. Which is it?", choices))
        return replies

    def take_forwarded(self, text: str, person: str, written: datetime | None) -> list[ChatReply]:
        """Offer someone else's words as a note about them. Nothing in them is run, or fetched unasked."""
        at = written.isoformat() if written and written <= self._muse.clock.utc() else None
        choices = [
            ButtonAction(
                f"Note about {name}{' (someone new)' * is_new}",
                format_line("wechat note", text, name, source="seen", at=at, new=is_new),
            )
            for name, is_new in (self._match_person(person.strip()) if person.strip() else ())
        ]
        choices.append(_to_mind_note(text))
        if len(text) <= limits.TITLE_CHARS:
            choices.append(ButtonAction("To-do", format_line("muse todo", text)))
        if link := next((each for each in offer_readings(self._muse, text) if each.label == "Save"), None):
            choices.append(ButtonAction("Save the link", link.line))
        return [self._ask(f"Keep this as a note?\n{one_line(text, 300)}", choices)]

    def take_upload(self, upload: Upload, *, forwarded: bool = False) -> list[ChatReply]:
        """Import a file, and ask what it does not say. One that was forwarded is only offered."""
        if forwarded:
            return [self._ask(f"Import {one_line(upload.name, 80)}?", [ButtonAction("Import", upload=upload)])]
        try:
            with self._acting() as muse:
                return self._reply(import_upload(muse, upload, self._download))
        except QuestionError as question:
            if not question.choices:
                how = f"Send it again as a file, with the caption: --{question.flag} NAME"
                return [ChatReply.of(f"{question.question}\n{how}")]
            flags = upload.flags if upload.flags.lstrip().startswith(("--", "—")) else ""
            choices = [
                ButtonAction(each, upload=replace(upload, flags=f"{flags} --{question.flag} {quote(each)}"))
                for each in question.choices[:_MOST_CHOICES]
            ]
            return [self._ask(question.question, choices)]

    def press(self, data: str) -> list[ChatReply]:
        """Do what a button says. The first reply takes the place of the message that the button is under."""
        verb, name, rest = (*data.split(":", 2), "", "")[:3]
        if verb != "pick":
            with self._acting() as muse:
                return self._reply(press_reminder_button(muse, verb, name, rest))
        action = self._prompts.read(name, rest)
        if self._receipts.find(name) is not None:
            raise StalePressError("That is settled already.")
        self._keys.append(name)
        replies = self._carry_out(action)
        self._receipts.close(name)
        return replies

    def _carry_out(self, action: ButtonAction) -> list[ChatReply]:
        if action.upload:
            return self.take_upload(action.upload)
        muse = self._muse
        # The undo has no receipt, so that after a crash the rest is still done. It is passed over then.
        with muse.acting_as(self._messenger, role="user"):
            in_effect = not any(each.id == action.undo and each.undone for each in muse.history())
            undone = muse.undo(action.undo) if action.undo and in_effect else None
        if not action.line:
            return [ChatReply.of(dot_join("Undone", undone and undone.summary) if action.undo else "Nothing was kept.")]
        try:
            with self._acting():
                answer = run_remote(muse, action.line)
        except MuseError:
            if undone:
                with muse.acting_as(self._messenger, role="user"):
                    muse.redo()
            raise
        return self._reply(answer)

    @contextmanager
    def _acting(self, *, as_sent: bool = False) -> Generator[Companion]:
        """The home to change. With `as_sent`, its clock reads the time of a message that waited for this machine."""
        muse, sent = self._muse, self._sent
        waited = as_sent and sent and _LEAST_DELAY < muse.clock.utc() - sent < _MOST_DELAY
        with (
            rewind_clock(sent) if sent and waited else nullcontext(),
            muse.acting_as(self._messenger, role="user"),
            self._receipts.recording(*self._keys),
        ):
            yield muse

    def _reply(self, answer: Answer, others: Sequence[ButtonAction] = ()) -> list[ChatReply]:
        """An answer with Undo and the `others` that would replace it, and then each draft as a message of its own."""
        lines = [ChatLine(text) for text in (answer.say, answer.warning) if text]
        lines += format_page(answer.page()) if answer.page else []
        change = self._receipts.find(self._keys[0])
        entry = self._muse.store.history.read(change) if change else None
        undo = [ButtonAction("Undo", undo=entry.id)] if entry and entry.reverts is None else []
        if others and not undo:
            lines += [ChatLine(""), ChatLine("Nothing was kept. Keep it as:")]
        actions = [*undo, *(replace(each, undo=undo[0].undo if undo else None) for each in others)]
        replies = [ChatReply(lines or [ChatLine("Done")], self._prompts.add(actions))]
        for draft in _list_open_drafts(answer.value)[:_MOST_DRAFTS]:
            sent = ButtonAction(f"I sent it to {draft.contact}", f"/wechat sent {draft.id}")
            replies.append(ChatReply.of(draft.text, self._prompts.add([sent])))
        return replies

    def _ask(self, question: str, choices: Sequence[ButtonAction]) -> ChatReply:
        return ChatReply.of(question, self._prompts.add([*choices, _NOTHING]))

    def _match_person(self, name: str) -> list[tuple[str, bool]]:
        """Whom a sender may be, each with whether they would be someone new."""
        roster = self._muse.people.roster
        if exact := roster.by_ids(roster.names.find_exact(name)):
            return [(person.name, False) for person in exact[:_MOST_READINGS]]
        opening = self._muse.people.match_prefix(name)
        with suppress(MuseError):
            return [(roster.look_up(opening.name if opening else name).name, False), (name, True)]
        return [(name, True)]


def open_receipts(muse: Companion, messenger: str) -> Receipts:
    """The record of which of a messenger's events have taken effect."""
    return Receipts(muse.store, muse.home / messenger / "receipts.json")


def _list_readings(offers: Sequence[Offer], beside: Offer) -> list[ButtonAction]:
    """A button for each that is at all likely, named by its kind alone where that tells it from the rest."""
    if not beside.keeps and beside.rating > EXPLICIT:  # a question that was answered, or a change
        offers = offers[:1] if beside.kind == "change" and beside.label != "Undo" else []
    likely = (each for each in offers if (each.keeps or not each.is_guess) and each.rating >= _LEAST_LIKELY)
    shown = list(offers if beside.is_guess else likely)[:_MOST_READINGS]
    labels = [offer.label for offer in (beside, *shown)]
    return [ButtonAction(each.label if labels.count(each.label) == 1 else each.preview, each.line) for each in shown]


def _to_mind_note(text: str) -> ButtonAction:
    return ButtonAction("Note in the mind", format_line("mind remember", text))


def _list_open_drafts(value: object) -> list[Draft]:
    values = cast("list[object]", value) if isinstance(value, list) else [value]
    return [each for each in values if isinstance(each, Draft) and each.status == "open"]
