"""Finding the open goals, to-dos and reminders that a few words name."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from difflib import SequenceMatcher

from ..errors import MuseError
from ..plans.records import Goal, Reminder, Todo
from ..plans.rescheduling import Planned, is_pending
from ..plans.schedule import current_time
from ..text.han import is_han
from ..text.strings import fold
from ..when import find_named_day
from .sentence import Sentence

_SMALL_WORD = (
    "an?|the|my|our|his|her|their|this|that|to|of|for|with|w|at|on|in|up|off|out|and|i|s|reminder|todo|task"
    "|appointment|appt|thing|is|are"
)
_HAN_SMALL_WORD = "已经|刚刚?|那个|这个|的?提醒|的事|出去|(?<=.)[完好到过掉](?=了)|[的了把我都也 ]"
_IRREGULAR = (
    "ate:eat bought:buy brought:bring built:build drank:drink drew:draw drove:drive fed:feed found:find gave:give "
    "got:get hung:hang made:make paid:pay ran:run rang:ring rode:ride sent:send slept:sleep sold:sell spent:spend "
    "swam:swim swept:sweep threw:throw told:tell took:take wrote:write did:do lost:lose went:go"
)
PRESENT_OF = {past: present for past, _, present in (pair.partition(":") for pair in _IRREGULAR.split())}
JUST_NOW = timedelta(minutes=30)
_LEAST_MISSPELT, _ALIKE = 6, 0.85


def list_stems(text: str) -> list[str]:
    """The words that matter, without their endings: "sent the boxes" and "send a box" give the same."""
    words = (PRESENT_OF.get(word[0], word[0]) for word in re.finditer(r"\w+", fold(text)))
    bare = (re.sub(r"(?<=\w{3})(?:ing|ed|es|s|e)$", "", word) for word in words if not _is_small(word))
    return [re.sub(r"([a-z])\1$", r"\1", re.sub("i$", "y", word)) for word in bare]


def _is_small(word: str) -> bool:
    return bool(re.fullmatch(_SMALL_WORD, word))


def list_pending(sentence: Sentence) -> list[Planned]:
    """Every open plan. A damaged file leaves none."""
    with suppress(MuseError):
        tables = [sentence.muse.store.table(kind) for kind in (Reminder, Todo, Goal)]
        return [record for table in tables for record in table.all() if is_pending(record)]
    return []


def find_plans(sentence: Sentence, words: str) -> list[Planned]:
    """The open plans whose titles hold all of `words`. "It" names the one that was just kept or came due."""
    if words.strip() in ("", "it", "that", "那个", "刚才那个", "刚才那条"):
        return _find_latest(sentence)
    if not (wanted := list_stems(words)):
        return []
    if all(map(is_han, "".join(wanted))):
        return _find_by_characters(sentence, words)
    # Most titles are ruled out by their first letters, before any word is taken apart.
    initials = [word[:2] for word in wanted if word not in PRESENT_OF.values()]
    near = [each for each in list_pending(sentence) if all(part in fold(each.label) for part in initials)]
    titles = [(each, list_stems(each.label)) for each in near]
    return (
        [each for each, stems in titles if stems == wanted]
        or [each for each, stems in titles if all(_holds(stems, word) for word in wanted)]
        or [each for each, stems in titles if all(_holds(stems, word) or _is_misspelt(stems, word) for word in wanted)]
    )


def _find_by_characters(sentence: Sentence, words: str) -> list[Planned]:
    """Chinese shortens and reorders a title: 票抢到了 names 抢31号回衡阳的票. The title's own day may be said too."""
    bare = re.sub(_HAN_SMALL_WORD, "", words)
    if len(bare) < 2:
        return []
    titles = [(each, fold(each.label)) for each in list_pending(sentence)]
    # A title that holds 快没了 is not finished by saying so again.
    said_again = {
        title for _, title in titles if "了" in title and "了" in words and (words in title or title in words)
    }
    titles = [(each, title) for each, title in titles if title not in said_again]
    if found := [each for each, title in titles if bare in title] or [
        each for each, title in titles if set(bare) <= set(title)
    ]:
        return found
    day, _, rest = words.partition("的")
    named = find_named_day(day, sentence.now, sentence.country) if rest else None
    if "把" in day:  # 明天把小王的书还了 is an errand
        return []
    on_day = [(each, title) for each, title in titles if named and _find_day(sentence, each) == named]
    return [each for each, title in on_day if set(re.sub(_HAN_SMALL_WORD, "", rest) or rest) <= set(title)]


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


def _holds(stems: list[str], word: str) -> bool:
    """Chinese has no spaces, so there a piece of a word will do."""
    return word in stems or (not word.isascii() and any(word in stem for stem in stems))


def _is_misspelt(stems: Iterable[str], word: str) -> bool:
    return len(word) >= _LEAST_MISSPELT and any(SequenceMatcher(None, word, stem).ratio() >= _ALIKE for stem in stems)
