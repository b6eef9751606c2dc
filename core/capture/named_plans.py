"""Finding the open goals, to-dos and reminders that a few words name."""

import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from datetime import date, timedelta
from difflib import SequenceMatcher
from functools import lru_cache

from ..errors import MuseError
from ..plans.records import Goal, Reminder, Todo
from ..plans.rescheduling import Planned, is_pending
from ..plans.schedule import current_time
from ..text.han import HAN, has_han
from ..text.strings import fold
from ..when import find_named_day
from .sentence import Sentence

_SMALL_WORD = (
    "an?|the|my|our|his|her|their|this|that|to|of|for|with|w|at|on|in|up|off|out|and|i|s|reminder|todo|task"
    "|appointment|appt|thing|is|are"
)
_HAN_SMALL_WORD = "已经?|终于|总算|刚刚?|[那这]个|的?提醒|的事|[出过]去|(?<=.)[完好到过掉上](?=了)|[的了把我都也 ]"
_IRREGULAR = (
    "ate:eat bought:buy brought:bring built:build drank:drink drew:draw drove:drive fed:feed found:find gave:give "
    "got:get hung:hang made:make paid:pay ran:run rang:ring rode:ride sent:send slept:sleep sold:sell spent:spend "
    "swam:swim swept:sweep threw:throw told:tell took:take wrote:write did:do lost:lose went:go"
    " met:meet saw:see spoke:speak"
)
PRESENT_OF = {past: present for past, _, present in (pair.partition(":") for pair in _IRREGULAR.split())}
JUST_NOW = timedelta(minutes=30)
PRONOUNS = ("", "it", "that", "那个", "刚才那个", "刚才那条")
_LEAST_MISSPELT, _ALIKE = 6, 0.85
_MOST_COMPARED = 500
_KINDS = (Reminder, Todo, Goal)

_Index = Mapping[str, Mapping[str | int, Planned]]


def list_stems(text: str) -> list[str]:
    """The words that matter, without their endings: "sent the boxes" and "send a box" give the same. No Chinese."""
    letters = r"\w+" if text.isascii() else rf"[^\W{HAN}]+"  # Han ranges are slow to compile
    return [stem for word in re.findall(letters, fold(text)) if (stem := _stem(word))]


@lru_cache(4096)
def _stem(word: str) -> str:
    if re.fullmatch(_SMALL_WORD, word):
        return ""
    bare = re.sub(r"(?<=\w{3})(?:ing|ed|es|s|e)$", "", PRESENT_OF.get(word, word))
    return re.sub(r"([a-z])\1$", r"\1", re.sub("i$", "y", bare))


def list_pairs(text: str) -> list[str]:
    """Each two Chinese characters that stand side by side, which take the place of words."""
    return re.findall(f"(?=([{HAN}]{{2}}))", text)


def strip_particles(words: str) -> str:
    """Chinese without the small words that a title need not have."""
    return re.sub(_HAN_SMALL_WORD, "", words)


def _list_word_keys(plan: Planned) -> Iterable[str]:
    return list_stems(plan.label) if is_pending(plan) else ()


def _list_han_keys(plan: Planned) -> Iterable[str]:
    if plan.label.isascii() or not is_pending(plan):
        return ()
    title = fold(plan.label)
    return {*title, *list_pairs(title.replace("的", ""))}


def _list_indexes(sentence: Sentence, *, han: bool = False) -> list[_Index]:
    """The open plans by each stem, or each character and pair, of their titles. A damaged file leaves none."""
    with suppress(MuseError):
        return [sentence.muse.store.table(kind).index(_list_han_keys if han else _list_word_keys) for kind in _KINDS]
    return []


def _select_pending(plans: Collection[Planned]) -> list[Planned]:
    return list(filter(is_pending, plans))


def list_pending(sentence: Sentence) -> list[Planned]:
    """Every open plan. A damaged file leaves none."""
    with suppress(MuseError):
        return [plan for kind in _KINDS for plan in sentence.muse.store.table(kind).cached(_select_pending)]
    return []


def find_holding(sentence: Sentence, *terms: str) -> dict[str | int, Planned]:
    """The open plans, by id, whose titles hold any of `terms`: stems, Chinese characters or pairs of them."""
    found: dict[str | int, Planned] = {}
    for term in terms:
        for index in _list_indexes(sentence, han=has_han(term)):
            found.update(index.get(term, {}))
    return found


def list_kept_stems(sentence: Sentence, opening: str) -> set[str]:
    """The stems in the titles of open plans that begin with `opening`."""
    return {stem for index in _list_indexes(sentence) for stem in index if stem.startswith(opening)}


def _find_holding_all(sentence: Sentence, terms: Iterable[Iterable[str]]) -> list[Planned]:
    """The open plans that hold one spelling of every term: reminders, to-dos and then goals, each by number."""
    plans: dict[str | int, Planned] | None = None
    for spellings in terms:
        found = find_holding(sentence, *spellings)
        plans = found if plans is None else {key: plan for key, plan in plans.items() if key in found}
        if not plans:
            break
    return sorted((plans or {}).values(), key=lambda plan: (_KINDS.index(type(plan)), plan.number))


def find_plans(sentence: Sentence, words: str) -> list[Planned]:
    """The open plans whose titles hold all of `words`. "It" names the one that was just kept or came due."""
    if words.strip() in PRONOUNS:
        return _find_latest(sentence)
    if has_han(words):
        return _find_by_characters(sentence, words)
    wanted = list_stems(words)
    if found := _find_holding_all(sentence, ([stem] for stem in wanted)):
        return [each for each in found[:_MOST_COMPARED] if list_stems(each.label) == wanted] or found
    return _find_holding_all(sentence, ([stem, *_list_misspelt(sentence, stem)] for stem in wanted))


def _find_by_characters(sentence: Sentence, words: str) -> list[Planned]:
    """Chinese shortens and reorders a title: 票抢到了 names 抢31号回衡阳的票. The title's own day may be said too."""
    if len(bare := strip_particles(words)) < 2:
        return []
    if found := _find_holding_all(sentence, _split_terms(bare)):
        titles = [(each, fold(each.label)) for each in found[:_MOST_COMPARED]]
        # A title that holds 快没了 is not finished by saying so again.
        if "了" in words:
            titles = [one for one in titles if not ("了" in one[1] and (words in one[1] or one[1] in words))]
        return [each for each, title in titles if bare in title] or [each for each, _ in titles]
    day, _, rest = words.partition("的")
    if not rest or "把" in day:  # 明天把小王的书还了 is an errand
        return []
    if not (named := find_named_day(day, sentence.now, sentence.country)):
        return []
    found = _find_holding_all(sentence, _split_terms(strip_particles(rest) or rest))
    return [each for each in found if _find_day(sentence, each) == named]


def _split_terms(words: str) -> list[list[str]]:
    return [[term] for term in (*re.findall(f"[{HAN}]", words), *list_stems(words))]


def _find_day(sentence: Sentence, plan: Planned) -> date | None:
    return sentence.muse.clock.day(plan.due) if isinstance(plan, Reminder) else plan.deadline


def _find_latest(sentence: Sentence) -> list[Planned]:
    """The plan that was just kept or just came due; or else all that have come due, the latest first."""
    now, plans = sentence.now, {each.id: each for each in list_pending(sentence)}
    reminders = sentence.muse.reminders.list() if plans else []
    turns = [(current_time(each, now), each.todo_id or each.id) for each in reminders if each.due <= now]
    came = {key: at for at, key in sorted(turns, reverse=True) if key in plans}
    times = {key: max(came.get(key, plan.created), plan.created) for key, plan in plans.items()}
    if not times or now - (last := max(times.values())) > JUST_NOW:
        return [plans[key] for key in came]
    latest = [plans[key] for key, at in times.items() if at == last]
    return [each for each in latest if each.id in came] or [max(latest, key=lambda each: each.number)]


def _list_misspelt(sentence: Sentence, word: str) -> list[str]:
    stems = list_kept_stems(sentence, word[:2]) if len(word) >= _LEAST_MISSPELT else ()
    return [stem for stem in stems if SequenceMatcher(None, word, stem).ratio() >= _ALIKE]
