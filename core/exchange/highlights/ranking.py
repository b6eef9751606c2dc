"""Scores each line of a chat by general signals of substance: what it speaks of, and how the other side answers."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from ...text.han import HAN
from ...text.strings import fold
from . import vocabulary as words

WEIGHTS = {
    # What it is about
    "health": 2.0, "milestone": 2.0, "taste": 2.0, "livelihood": 1.5, "money": 1.5, "family": 1.0, "favour": 1.5,
    # When
    "far time": 2.0, "next week": 1.0, "weekday": 0.75, "now": -0.75,
    # How it is said
    "length": 0.75, "self": 0.75, "change": 1.0, "announcement": 1.0, "promise": 1.0,
    "idle": -1.25, "doubt": -1.5, "question": -1.5, "about the reader": -1.5, "forwarded": -4.0,
    # What is said around it
    "reaction": 1.0, "asked": 0.75, "thanked": 1.25, "follows news": 1.0, "dates news": 2.0,
}  # fmt: skip
THRESHOLD = 4.0
SURE_MARGIN = 1.0
"""How far past the threshold a line must be to be proposed with nobody there to tick it."""

_READ_CHARS = 400
_FULL_LENGTH = 14
"""Words, past which a longer line is no likelier to matter."""
_REPLIES_READ = 2
_SAME_CONVERSATION = 6 * 3_600
_FIELDS = {
    "health": words.HEALTH,
    "milestone": words.MILESTONE,
    "livelihood": words.LIVELIHOOD,
    "money": words.MONEY,
    "taste": words.TASTE,
    "family": words.FAMILY,
    "far time": words.FAR_TIME,
    "next week": words.NEXT_WEEK,
    "now": words.NOW,
    "doubt": words.DOUBT,
    "change": words.CHANGE,
    "announcement": words.ANNOUNCEMENT,
    "self": words.SELF,
    "about the reader": words.ABOUT_THE_READER,
    "forwarded": words.FORWARDED,
}


class SpokenLine(NamedTuple):
    """A text message, as the ranking sees it."""

    speaker: str
    at: int
    text: str
    mine: bool


class LineScore(NamedTuple):
    """How much a line seems worth keeping. Above 0 it is likely."""

    score: float
    signals: dict[str, float]


def score_lines(lines: Sequence[SpokenLine]) -> list[LineScore]:
    """The score of each of one chat's lines, which come in order."""
    texts = [re.sub(r"\[\w{1,12}\]", "", fold(line.text[:_READ_CHARS])).replace("’", "'") for line in lines]
    scores: list[LineScore] = []
    for index, line in enumerate(lines):
        signals = _read_words(texts[index], mine=line.mine)
        if signals:
            signals |= _read_context(lines, texts, index, scores, is_promise="promise" in signals)
        scores.append(LineScore(sum(WEIGHTS[name] * each for name, each in signals.items()) - THRESHOLD, signals))
    return scores


def is_sure(text: str, score: float) -> bool:
    """Whether a line is well past likely and plainly stated: no wish, guess or denial, and not about the reader."""
    folded = fold(text[:_READ_CHARS]).replace("’", "'")
    if score <= 0 or words.DOUBT.search(folded) or words.UNSETTLED.search(folded):
        return False
    # An appointment is often too short to score well: 周五去复查.
    return score > SURE_MARGIN or bool(words.HEALTH.search(folded) and words.WEEKDAY.search(folded))


def _read_words(text: str, *, mine: bool) -> dict[str, float]:
    """The signals in a line's own words. Of the user's lines, only a promise has any."""
    # Three Chinese characters say about as much as two English words.
    length = len(re.findall(r"[a-z\d']+", text)) + len(re.findall(f"[{HAN}]", text)) / 1.5
    if words.ONLY_SECRECY.search(text):
        return {}
    if length < 2 or (mine and (not words.PROMISE.search(text) or words.QUESTION.search(text))):
        return {}
    signals = {name: 1.0 for name, pattern in _FIELDS.items() if pattern.search(text)}
    signals["length"] = math.log2(min(length, _FULL_LENGTH))
    if idle := len(set(words.IDLE.findall(text))):
        signals["idle"] = min(idle, 2)
    if signals.keys() & {"health", "milestone", "livelihood"} and "far time" not in signals:
        # Lunch on Friday is logistics, and a scan on Friday is news.
        signals.pop("now", None)
        if words.WEEKDAY.search(text):
            signals["weekday"] = 1
    if mine:
        signals["promise"] = 1
    elif words.FAVOUR.search(text):
        signals["favour"] = 1
    elif words.QUESTION.search(text):
        signals["question"] = 1
    if "family" in signals or "favour" in signals:
        signals.pop("about the reader", None)
    return signals


def _read_context(
    lines: Sequence[SpokenLine], texts: Sequence[str], index: int, scores: Sequence[LineScore], *, is_promise: bool
) -> dict[str, float]:
    line = lines[index]

    def find_others(places: range) -> list[int]:
        near = (at for at in places if 0 <= at < len(lines) and abs(lines[at].at - line.at) <= _SAME_CONVERSATION)
        return [at for at in near if lines[at].speaker != line.speaker]

    replies = [texts[at] for at in find_others(range(index + 1, index + 1 + _REPLIES_READ))]
    if is_promise:
        found = {
            "thanked": any(map(words.THANKS.search, replies)),
            "follows news": any(scores[at].score > 0 for at in find_others(range(index - 4, index))),
        }
    else:
        found = {
            "reaction": any(map(words.REACTION.search, replies)),
            "asked": any(words.ASKING_AFTER.search(texts[at]) for at in find_others(range(index - 1, index))),
            # 我日子定了 / 哪天 / 2月27
            "dates news": index > 1
            and lines[index - 2].speaker == line.speaker
            and scores[index - 2].score > 0
            and bool(words.ASKING_WHEN.search(texts[index - 1]) and words.FAR_TIME.search(texts[index])),
        }
    return {name: 1.0 for name, is_found in found.items() if is_found}
