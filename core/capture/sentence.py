"""What every kind needs to know of the words: their folded form, their tags, their people and their time."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial

from ..companion import Companion
from ..errors import MuseError
from ..text.chinese_script import fold_script
from ..when import Reading, Stretch, read_sentence, read_title
from ..when.vocabulary import blank_spans, normalize_phrase
from .cantonese import respell_cantonese
from .cue import NAME_REST, NAME_START, KindCue
from .names import Mention, find_mentions

# Not the # of "PR #12", "C#" or an address.
_TAG = r"(?<![!-+/-~])(?:#([a-z][a-z0-9_/-]*(?![à-ÿ])|[^\W\d][\w/-]*)#?|!(high|normal|low|[高中低])(?![a-z0-9]))"
_PRIORITIES = {"高": "high", "中": "normal", "低": "low"}
_SCANNED_CHARS = 400
_PRIVATE_USE = 0xF0000


class Sentence:
    """Typed words. Positions in `plain` and `marked` are positions in `words`."""

    def __init__(self, muse: Companion, words: str) -> None:
        self.muse, self.words = muse, words
        self.now, self.country = muse.clock.now(), muse.clock.country
        self.plain = fold_script(normalize_phrase(words))
        """The words in lower case, half width and Simplified."""
        self._marks = list(re.finditer(_TAG, self.plain)) if "#" in self.plain or "!" in self.plain else []
        self.tags = [words[slice(*mark.span(1))] for mark in self._marks if mark[1]]
        self.priority = next((_PRIORITIES.get(mark[2], mark[2]) for mark in self._marks if mark[2]), "")
        self._readings: dict[tuple[str, int], Reading] = {}

    @cached_property
    def mentions(self) -> list[Mention]:
        """The known people that it names. A damaged people file leaves none, and the other kinds still stand."""
        with suppress(MuseError):
            return find_mentions(self.muse.people.roster, self.words, self.plain[:_SCANNED_CHARS])
        return []

    @cached_property
    def marked(self) -> str:
        """The opening of `plain` without its tags, and with each name replaced by what a cue's `@` matches."""
        text = blank_spans(self.plain[:_SCANNED_CHARS], (mark.span() for mark in self._marks))
        for start, end, _ in self.mentions:
            text = text[:start] + NAME_START.ljust(end - start, NAME_REST) + text[end:]
        return respell_cantonese(text.rstrip(), self.words)

    @cached_property
    def nameless(self) -> str:
        """The words with each name blanked, for reading a day in a sentence about June or 周一鸣."""
        return blank_spans(self.words, (mention[:2] for mention in self.mentions))

    @cached_property
    def untagged(self) -> str:
        """The words without their tags and priority."""
        return " ".join(blank_spans(self.words, (mark.span() for mark in self._marks)).split())

    def find(self, cue: KindCue) -> re.Match[str] | None:
        """Where `cue` is in the sentence."""
        return cue.search(self.marked)

    def skip(self, opening: KindCue) -> int:
        """Where the words go on after an opening such as "I want to"; 0 without it, or if nothing follows."""
        found = self.find(opening)
        rest = self.plain[found.end() :].lstrip(" ,:-") if found and not found.start() else ""
        return len(self.plain) - len(rest) if re.search(r"\w", rest) else 0

    def mentions_in(self, start: int, end: int) -> list[Mention]:
        """The mentions that begin between two positions."""
        return [mention for mention in self.mentions if start <= mention.start < end]

    def read_time(self, start: int = 0) -> Reading:
        """The words from `start` on, read as a reminder's."""
        return self._read("time", read_sentence, start)

    def read_deadline(self, start: int = 0, *, is_errand: bool = False) -> Reading:
        """The words from `start` on, read as the title of a goal or a to-do."""
        return self._read(f"deadline {is_errand}", partial(read_title, is_errand=is_errand), start)

    def _read(self, how: str, read: Callable[..., Reading], start: int) -> Reading:
        if (how, start) not in self._readings:
            self._readings[how, start] = self._read_around_marks(read, start)
        return self._readings[how, start]

    def _read_around_marks(self, read: Callable[..., Reading], start: int) -> Reading:
        """Tags leave the title, and names such as June or 周一鸣 stay in it without being taken for a time."""
        spans = [mark.span() for mark in self._marks if mark.start() >= start]
        if not blank_spans(self.words, spans)[start:].strip():
            spans = []
        text = blank_spans(self.words, spans)
        start = len(text) - len(text[start:].lstrip())
        reading = self._try_reading(read, text[start:])
        timelike = [
            at
            for mention in self.mentions
            if any(one.start + start < mention.end and mention.start < one.end + start for one in reading.stretches)
            for at in range(mention.start, mention.end)
        ]
        if timelike:
            hidden = "".join(chr(_PRIVATE_USE + at) if at in timelike else char for at, char in enumerate(text))
            reading = self._try_reading(read, hidden[start:])
        shown = {_PRIVATE_USE + at: text[at] for at in timelike}

        def restore(one: Reading) -> Reading:
            title = one.text.translate(shown)
            return one._replace(text=re.sub(" {2,}", " ", title).strip() if spans else title)

        stretches = [one._replace(start=one.start + start, end=one.end + start) for one in reading.stretches]
        stretches += [Stretch(*span, "filler") for span in [(0, start)] * bool(start) + spans]
        return restore(reading)._replace(stretches=tuple(sorted(stretches)), others=tuple(map(restore, reading.others)))

    def _try_reading(self, read: Callable[..., Reading], text: str) -> Reading:
        try:
            return read(text, self.now, self.country)
        except MuseError as error:
            return Reading(text.strip(), doubt=error.problem)
