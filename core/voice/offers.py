"""A recording's words, written as the user would type them, and offered as what they could be kept as."""

import re

from ..capture.offer import EXPLICIT, FAIR, Offer, format_line
from ..capture.offers import offer_readings
from ..companion import Companion
from ..people.records import Person
from ..plans.records import Reminder, Todo
from ..text.chinese_script import is_traditional, to_simplified, to_traditional
from ..text.han import HAN, has_han
from ..text.strings import one_line
from .audio import Recording
from .transcription import transcribe

SILENCE = "Nothing was kept: the recording holds no speech."

# Past this many words, two Chinese characters to one, a date or a name in the speech says little about its kind.
_RAMBLE_WORDS = 45
_BEFORE_WHISPER = 3
"""A phone shows only the first few readings, and the whisper is always among them."""
_TRADITIONAL_COUNTRIES = ("TW", "HK", "MO")
_SAMPLED_RECORDS = 200


def hear(muse: Companion, recording: Recording) -> str:
    """The words of `recording`, in the user's own Chinese script; empty for silence."""
    words = transcribe(muse.settings.voice, recording)
    if has_han(words):
        # Whisper writes Mandarin in either script, and sometimes in both.
        words = to_traditional(to_simplified(words)) if _reads_traditional(muse) else to_simplified(words)
    return words


def format_transcript(words: str) -> str:
    """The words as they are shown back."""
    return f"Heard: “{words}”"


def offer_speech(muse: Companion, words: str, *, fetches: bool = True) -> list[Offer]:
    """The offers for typed words, and a whisper in the mind. The whisper is first if they fit no kind."""
    offers = offer_readings(muse, _drop_full_stop(words), fetches=fetches)
    whisper = Offer("whisper", format_line("mind remember", words, whisper=True), "Whisper", one_line(words), FAIR)
    is_ramble = len(words.split()) + len(re.findall(f"[{HAN}]", words)) / 2 > _RAMBLE_WORDS
    # "It was lovely this morning" names a time, and asks for nothing.
    is_past = bool(offers and offers[0].due and offers[0].due <= muse.clock.now())
    if not offers or offers[0].is_guess or ((is_ramble or is_past) and offers[0].rating < EXPLICIT):
        return [whisper, *offers]
    if not offers[0].keeps:
        return [offers[0], whisper, *offers[1:]]
    return [*offers[:_BEFORE_WHISPER], whisper, *offers[_BEFORE_WHISPER:]]


def _drop_full_stop(words: str) -> str:
    return re.sub(r"(?<!\.\w)(?<!\.)[.。]$", "", words)


def _reads_traditional(muse: Companion) -> bool:
    """By `voice.language`, else by the user's own latest records, else by their country."""
    if variant := re.fullmatch("ZH[-_](.+)", muse.settings.voice.language.strip().upper()):
        return variant[1] in ("HANT", *_TRADITIONAL_COUNTRIES)
    tables = (list(muse.store.table(kind).all())[-_SAMPLED_RECORDS:] for kind in (Person, Reminder, Todo))
    written = "".join(record.label for records in tables for record in records)
    if len(re.findall(f"[{HAN}]", written)) >= 10:
        return is_traditional(written)
    return muse.clock.country in _TRADITIONAL_COUNTRIES
