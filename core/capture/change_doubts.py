"""Doubt about a change whose words are all in a plan's title, and may still be about something else."""

import re

from ..plans.records import Goal, Reminder
from ..plans.rescheduling import Planned
from ..text.han import HAN, has_han
from ..text.strings import fold, one_line
from .change_cues import HAN_VERB
from .cue import KindCue
from .named_plans import PRONOUNS, list_stems, strip_particles
from .offer import Offer
from .plan_cues import ERRAND_VERB
from .sentence import Sentence

_SEVERAL = KindCue(r", | and | [&+] ", "[,、+]|.和.")
_OCCASION = KindCue(r"\b(?:for|about|re|before|after|if|whether)\b", "[问前后]|关于|准备")
_FINISHED = KindCue(r"\b(?:finished|completed)\b", "[写做弄]?完了|[做弄]好了")
_HANDING_OVER = KindCue(
    r"^(?:send|submit|e?mail|post|print|return|hand|upload|deliver|give|buy|order|get|replace|refill)\b",
    "[发交寄还买]|打印",
)
_CALLED_OFF = KindCue(r"\b(?:cancell?ed|called off)$", "取消了$")
_TOLD_OF_MOVE = KindCue(r"\b(?:is|was|moved|postponed|pushed|rescheduled|changed)\b|'s (?:now|actually)\b")
_IS_ERRAND = KindCue(rf"^{ERRAND_VERB} ", "^(?:[买订退]|给.*[买订])")
_STILL_TO_DO = KindCue(r"^(?:get|have) ", "^[把去](?!.*[已刚])")
_TICK = KindCue(r"\b(?:done|tick)\b", "完成|搞定|勾掉")
_NO_TIME = KindCue(r"(?: is|'s)(?: now| actually)? (?P<number>\d+)(?: now|,? not \d+)?$")
_ERRAND_FOR_A_DAY = KindCue(r"^(?:change|move|push|shift)\b.* for (?!an? |\d)")


def describe_weak_match(sentence: Sentence, what: str, plan: Planned, offer: Offer) -> str | None:
    """Why `what` may not mean `plan`, which `offer` would change."""
    if offer.kind != "change" or what.strip() in PRONOUNS:
        return None
    title, shown = fold(plan.label), f"“{one_line(plan.label, 60)}”"
    if _is_about_another(sentence, what, title, offer):
        return f"This may be about someone else, and not {shown}."
    if offer.label == "Done" and _is_part(what, sentence.plain, plan):
        return f"This may be only a part of {shown}."
    if _is_spelt_apart(what, title) or _names_occasion(what, title) or _is_other_event(sentence, what, plan, offer):
        return f"This could be about {shown}, or be something new."
    return None


def _is_about_another(sentence: Sentence, what: str, title: str, offer: Offer) -> bool:
    """“Her dentist is cancelled”; or “Tom paid”, when the plan is to pay Tom."""
    if set(re.findall(r"\b(?:his|her|their)\b", what)) - set(title.split()):
        return True
    first = next(iter(sentence.mentions), None)
    if not first or first.start or offer.label == "Move":
        return False
    return not (title.startswith(sentence.plain[: first.end]) or sentence.plain[first.end :].startswith(("'s", "的")))


def _is_part(what: str, words: str, plan: Planned) -> bool:
    """One thing of a list, a step towards a goal, or writing what is to be sent."""
    title = fold(plan.label)
    said, stems = set(list_stems(what)), list_stems(title)
    if said >= set(stems) and set(what) >= set(re.findall(f"[{HAN}]", strip_particles(title))):
        return False
    if isinstance(plan, Goal) or (_SEVERAL.search(title) and not _SEVERAL.search(words)):
        return True
    verb = _HANDING_OVER.search(title)
    return bool(verb and _FINISHED.search(words) and verb[0] not in what)


def _is_spelt_apart(what: str, title: str) -> bool:
    """“Contract” is not “contact”, nor 电费 电话费. Letters that only changed places are a slip."""
    if has_han(what):
        nouns = re.findall(f"[{HAN}]+", re.sub(HAN_VERB, " ", strip_particles(what)))
        return any(noun not in strip_particles(title) and set(noun) <= set(title) for noun in nouns)
    letters = [sorted(stem) for stem in list_stems(title)]
    return any(sorted(stem) not in letters for stem in list_stems(what))


def _names_occasion(what: str, title: str) -> bool:
    """“Dinner” in “buy wine for dinner” is what the plan is for, and not the plan."""
    if not (found := _OCCASION.search(title)):
        return False
    if has_han(found[0]):
        return found[0] not in what and not re.search(HAN_VERB, what)
    return not set(list_stems(what)) & set(list_stems(title[: found.start()]))


def _is_other_event(sentence: Sentence, what: str, plan: Planned, offer: Offer) -> bool:
    """Words about the thing itself, when the plan is an errand about it: a flight is called off, milk is bought."""
    title, words = fold(plan.label), sentence.plain.rstrip(" .!。")
    verb = _IS_ERRAND.search(title)
    is_verb_unsaid = bool(verb and verb[0].strip()[-1 if has_han(verb[0]) else 0 :] not in what)
    if offer.label == "Done":
        if _STILL_TO_DO.search(words) or (words.startswith("did ") and verb and not is_verb_unsaid):
            return True  # "did the plumber call"
        is_other_verb = verb and verb[0].isascii() and list_stems(verb[0])[0] not in list_stems(what)
        is_other_act = is_other_verb and not re.search(r"\b(?:did|finished|completed|sorted)\b", words)
        return bool(is_other_act or _stops_inside_name(what, title)) and not _TICK.search(words)
    if offer.label == "Drop":
        return bool(re.search("cancel|取消", title) or (is_verb_unsaid and _CALLED_OFF.search(words)))
    if offer.label != "Move":
        return False
    if (found := _NO_TIME.search(words)) and (len(found["number"]) > 2 or not isinstance(plan, Reminder)):
        return True  # "rent is now 1500"
    return is_verb_unsaid and bool(_TOLD_OF_MOVE.search(words) or _ERRAND_FOR_A_DAY.search(words))


def _stops_inside_name(what: str, title: str) -> bool:
    """Whether the title goes on to name another thing: “milk” of “buy milk frother”, 牛奶 of 买牛奶杯."""
    if has_han(what):
        noun = re.sub(HAN_VERB, "", strip_particles(what))
        after = re.search(f"{re.escape(noun)}的?([{HAN}])", title) if noun else None
        return bool(after and after[1] not in what and not re.match(f"{HAN_VERB}|[给到去和跟]", after[1]))
    said, words = set(list_stems(what)), [list_stems(word) for word in title.split()]
    last = max((at for at, stems in enumerate(words) if said & set(stems)), default=len(words))
    return any(words[last + 1 : last + 2]) and title.split()[last + 1] not in ("about", "from", "back", "re", "by")
