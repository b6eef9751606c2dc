"""The model splits plain words into records. It only points at the words: Muse's own rules read each part."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from .. import limits
from ..capture.offer import Offer
from ..capture.offers import offer_readings
from ..companion import Companion
from ..text.strings import fold, one_line
from ..text.tokens import keywords
from ..text.wording import format_count
from .client import STRING_CHOICE, ModelClient, ModelError, ModelReply, split_pieces

_INSTRUCTIONS = """\
The user typed or spoke these words to keep them. List each separate thing to keep in `records`; often there is one.
`kind` is reminder (to do at a time), todo (a task), goal (a longer aim), interest (a subject to read about), idea,
note (news about a person), touch (only that they talked to someone), birthday, or gift (a gift or a loan).
`words` is the stretch that says it, without filler. `when` is the words that give its time, and `person` the name of
whom it is about; either may be empty. Copy all three exactly from the text. Never reword, and never work out a date."""
# Openings that make the rules offer a kind, for words that do not suggest it themselves.
_OPENINGS = {
    "reminder": "remind me to ",
    "todo": "todo: ",
    "goal": "goal: ",
    "interest": "interest: ",
    "idea": "idea: ",
}
_SENTENCE = r"(?s).{1,600}?(?:[。！？；\n]|[.!?;](?=\s)|$)|.{1,600}"

_KindName = Literal["reminder", "todo", "goal", "interest", "idea", "note", "touch", "birthday", "gift"]
_Words = Annotated[str, Meta(max_length=300)]


class _Part(ModelReply, frozen=True):
    kind: Annotated[_KindName, STRING_CHOICE]
    words: _Words
    when: _Words
    person: _Words


class _Parts(ModelReply, frozen=True):
    records: Annotated[list[_Part], Meta(max_length=20)]


def split_records(muse: Companion, model: ModelClient, text: str) -> tuple[list[list[Offer]], str | None]:
    """The offers for each record in `text`, the model's choice first, and a warning about what it left out."""
    limits.check_text(text, "text for the model", most=limits.MODEL_CAPTURE_CHARS)
    sentences = re.findall(_SENTENCE, text)
    records, used, invented = dict[str, list[Offer]](), list[str](), 0
    for piece in map("".join, split_pieces(sentences, len)):
        for part in model.fill(_Parts, _INSTRUCTIONS, piece).records:
            words = _compose(part, piece)
            if offers := words and _offer_as(muse, words, part.kind):
                records.setdefault(offers[0].line, [each._replace(model=model.name) for each in offers])
                used.append(words or "")
            else:
                invented += 1
    if not records:
        raise ModelError(
            "The model's records are not in your words." if invented else "The model found nothing to keep."
        )
    warnings = [f"Left out {format_count(invented, 'record')} of the model's: not in your words."] * bool(invented)
    if passed := _list_passed_over(sentences, used):
        warnings.append(f"The model made nothing of “{one_line(' … '.join(passed), 300)}”")
    return list(records.values()), " ".join(warnings) or None


def list_choices(records: Sequence[Sequence[Offer]]) -> list[Offer]:
    """The first offer of each record that keeps something, with none twice."""
    choices: dict[str, Offer] = {}
    for offers in records:
        if first := next((each for each in offers if each.keeps), None):
            choices.setdefault(first.line, first)
    return list(choices.values())


def _find_stretch(quote: str, text: str) -> str | None:
    """`quote` as it stands in `text`, whatever its case and spaces."""
    found = re.search(r"\s*".join(map(re.escape, quote.strip(" .,;。，；").split())), text, re.IGNORECASE)
    return found and " ".join(found[0].split())


def _compose(part: _Part, text: str) -> str | None:
    """The user's own words for one record, with its person and its time. None if any of them is not in `text`."""
    words, when, person = (_find_stretch(each, text) for each in (part.words, part.when, part.person))
    if not words or when is None or person is None:
        return None
    words = words if fold(when) in fold(words) else f"{words} {when}"
    if part.kind == "note" and person:
        return f"{person}: {words.removeprefix(person).lstrip(' :：,，') or words}"
    return words if part.kind in _OPENINGS or fold(person) in fold(words) else f"{person} {words}"


def _offer_as(muse: Companion, words: str, kind: str) -> list[Offer]:
    """The rules' offers for `words`, those of `kind` first. None of them fetches anything."""
    offers = offer_readings(muse, words, fetches=False)
    if kind in _OPENINGS and all(offer.kind != kind for offer in offers):
        offers = [
            *(each for each in offer_readings(muse, _OPENINGS[kind] + words, fetches=False) if each.kind == kind),
            *offers,
        ]
    return sorted((each for each in offers if each.keeps), key=lambda each: each.kind != kind)


def _list_passed_over(sentences: Sequence[str], used: Sequence[str]) -> list[str]:
    """The sentences that say something and share next to nothing with any record."""
    kept = {word for words in used for word in keywords(words)}
    return [each.strip() for each in sentences if len(said := keywords(each)) > 1 and 4 * len(said & kept) < len(said)]
