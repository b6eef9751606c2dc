"""Offering words that ask for nothing: what was done, as a line in a goal's log, or a fact to look up, as a note."""

import re
from collections.abc import Iterator

from ..plans.records import Goal
from ..text.strings import one_line
from .cue import KindCue
from .named_plans import PRESENT_OF, find_holding, list_stems
from .offer import EXPLICIT, GUESSED, POSSIBLE, STRONG, Offer, format_line
from .people_cues import NOTE_LABEL
from .plan_cues import ERRAND, ERRAND_VERB
from .sentence import Sentence

_HAN_AIM = "[读看跑走游骑存攒背练写画学瘦减]"
# "Dried fruit" and "smoked salmon" are things to buy.
_DONE = KindCue(
    rf"^(?:i |we |just |finally |today )*(?:(?:parked|{'|'.join(PRESENT_OF)}) (?!to\b|i\b)|\w{{2,}}[a-df-z]ed "
    r"(?:\d|(?:an?|the|my|our|all|some|another|two|three|half|at|in|on|for|to|up|out|\w+ing)\b))",
    f"^(?:今天|昨天|刚|又|终于|我)*{_HAN_AIM}(?:完了?(?=[《第\\d一两])|完了|了)",
)
_DONE_ERRAND = KindCue("", "^(?:今天|昨天|刚|终于|我)*[买交缴寄修洗订换办]了(?![^ ,]*[寄发带送给])")
_REVISED_AIM = KindCue("", f"^{_HAN_AIM}.{{0,3}}目标改[成为到]")
_OWED = KindCue(
    rf"(?:[,;.]| -| so| and| but) (?:so |then )?{ERRAND_VERB}\b|\b(?:need|have to|must|gotta|still)\b",
    "[再就要得]|记得|提醒",
)
_FACT = KindCue(
    r"\b(?:code|password|passcode|pin|lockbox|combo|combination|plate|confirmation|serial|locker|size|number|policy)"
    r"(?: is\b|:| #?[a-z-]*\d)|\b(?:is|are) (?:in|under|behind|on top of) the (?!morning|afternoon|evening)\w+"
    r"|\b(?:is|are) at \d[\d,]{3}|^(?:[\w.]+ ){1,3}(?:said|says|recommends|recommended)\b|^(?:i'?m )?feeling\b",
    r"(?:密码|门禁|车牌|[账卡单工学]号|号码)[是: ]*[a-z\d]|^(?!把|.*[要得])[^ ,]{2,8}放在[^ ,]+$",
)
_MOST_GOALS = 2


def offer_statements(sentence: Sentence) -> Iterator[Offer]:
    """A line in the log of each goal that shares a word, and a note. Words about someone are a note about them."""
    start = sentence.skip(NOTE_LABEL)
    is_revised = sentence.find(_REVISED_AIM)
    if ERRAND.search(sentence.marked[start:]) and not (is_revised or sentence.find(_DONE_ERRAND)):
        return
    is_told = not sentence.find(_OWED)
    is_done = is_told and (is_revised or sentence.find(_DONE) or sentence.find(_DONE_ERRAND))
    if not (start or is_done or (is_told and sentence.find(_FACT))):
        return
    due, words = sentence.read_time().due, sentence.words[start:]
    is_ahead = due and sentence.muse.clock.day(due) > sentence.now.date()
    rating = EXPLICIT - 3 if start else STRONG + 1 if due else STRONG - 4
    rating = POSSIBLE if is_ahead else GUESSED + 1 if sentence.mentions else rating
    if is_done:
        stems = [stem for stem in list_stems(words) if stem.isalpha() and len(stem) > 2]
        plans = find_holding(sentence, *stems, *re.findall(_HAN_AIM, sentence.marked)[:1]).values()
        goals = sorted((each for each in plans if isinstance(each, Goal)), key=lambda goal: goal.number)
        for goal in goals[:_MOST_GOALS]:
            label = f"Log on {one_line(goal.title, 40)}"
            yield Offer(
                "note",
                format_line(f"muse log {goal.id}", words),
                label,
                one_line(words),
                EXPLICIT if is_revised else rating + 1,
            )
    yield Offer("note", format_line("mind remember", words), "Note", one_line(words), rating)
