"""The model writes a message from a person's brief."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from .. import limits
from ..companion import Companion
from ..people.drafting.salutation import choose_salutation
from ..people.records import Draft, Note, Person
from ..text.han import has_han
from ..text.strings import one_line, strip_controls
from ..text.tokens import is_unspaced, to_terms
from .client import ModelClient, ModelError, ModelReply

_INSTRUCTIONS = """\
Write one short chat message from the user to the person in `to`, in {language}. Put it in `message`.
It is about `about`, if that is given. Otherwise ask after their latest news, or the occasion.
Match the length, tone and punctuation of `sent_before`, which the user wrote, but take no content from those.
The `private_notes` are the user's private notes. Never quote them, never say that notes exist, and do not bring up
health, money or other people's secrets from them. Invent no facts, and promise nothing."""
_LANGUAGES = {
    "en": "English, or the language of the notes",
    "zh-Hans": "Simplified Chinese",
    "zh-Hant": "Traditional Chinese",
}
_MOST_NOTES, _MOST_EXAMPLES, _LINE_CHARS = 10, 3, 200
_MESSAGE_CHARS = 600
_QUOTED_WORDS, _QUOTED_CHARACTERS = 4, 8


class _Written(ModelReply, frozen=True):
    message: Annotated[str, Meta(max_length=_MESSAGE_CHARS)]


def write_draft(muse: Companion, model: ModelClient, person: Person, about: str = "") -> str:
    """The text of a message to `person`. Their phone, address, gifts and loans are not sent."""
    brief, today = muse.people.brief(person.id), muse.clock.today()
    salutation = choose_salutation(person, muse.notes.list(person.id))
    notes = list({note.id: note for note in (*brief.plans[:3], *brief.notes[:5], *brief.facts)}.values())
    occasion = brief.occasion
    data = {
        "to": salutation.name,
        "formal": salutation.is_senior,
        "today": today,
        "days_since_contact": brief.person.days_quiet,
        "occasion": occasion and f"{occasion.text or occasion.kind} on {occasion.day}",
        "about": limits.check_title(about, "subject", required=False),
        "private_notes": [
            f"{muse.clock.day(each.at)}: {one_line(each.text, _LINE_CHARS)}" for each in notes[:_MOST_NOTES]
        ],
        "sent_before": [
            one_line(each.text, _LINE_CHARS) for each in _list_examples(muse, person, salutation.is_chinese)
        ],
    }
    instructions = _INSTRUCTIONS.format(language=_LANGUAGES[salutation.language])
    reply = model.fill(_Written, instructions, {name: value for name, value in data.items() if value})
    if len(reply.message) == _MESSAGE_CHARS:  # a server that enforces the schema ends the text there
        raise ModelError(f"The model's message ran on, and was cut off at {_MESSAGE_CHARS} characters.")
    if not (text := strip_controls(reply.message).strip()):
        raise ModelError("The model wrote nothing.")
    return text


def find_quoted_note(text: str, notes: Sequence[Note]) -> Note | None:
    """The first of `notes` from which `text` repeats a long run of words."""
    terms = to_terms(text)
    runs = {
        " ".join(run)
        for at, term in enumerate(terms)
        for length in [_QUOTED_CHARACTERS if is_unspaced(term) else _QUOTED_WORDS]
        if len(run := terms[at : at + length]) == length
    }
    noted = ((note, " ".join(to_terms(note.text))) for note in notes)
    return next((note for note, words in noted if any(run in words for run in runs)), None)


def _list_examples(muse: Companion, person: Person, is_chinese: bool) -> list[Draft]:
    """The latest messages that the user wrote and sent: to this person first, then to others in the same language."""
    sent = [each for each in muse.drafts.list(all=True) if each.sent and not (each.model or each.occasion)]
    fitting = (each for each in sent if each.person_id == person.id or has_han(each.text) == is_chinese)
    return sorted(fitting, key=lambda each: each.person_id != person.id)[:_MOST_EXAMPLES]
