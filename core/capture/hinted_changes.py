"""Finding a change in words of any shape: a clause that hints at one, and the plans that share its words."""

import re
from collections import defaultdict
from contextlib import suppress
from typing import Literal, NamedTuple

from ..errors import MuseError
from ..plans.records import Goal, Reminder
from ..plans.rescheduling import Planned
from ..text.han import HAN
from ..text.strings import fold
from ..when import read_sentence
from ..when.vocabulary import blank_spans
from .change_cues import HAN_LENGTH, HAN_VERB, LENGTH
from .cue import KindCue
from .named_plans import PRESENT_OF, find_holding, list_kept_stems, list_pairs, list_stems
from .plan_cues import ERRAND_VERB
from .sentence import Sentence

_CLAUSE_END = r"[,;!。]+|\.(?= )| - | (?:so|but|because|cos) "
_HAN_CLAUSE_END = f"(?<=[{HAN}]) (?=[{HAN}])"
_UNDECIDED = KindCue(
    r"\b(?:might|may(?:be)? (?!\d)|if|whether|should|probably|idk|not sure|no change|unchanged|as is|did i)\b"
    r"|^(?:when|what|where|who|why|how|is|are|was|ask|tell|idea|note|todo|goal|keep|leave)\b|^(?:pls |please )?remind\b"
    r"|\b(?:don'?t|do not|not|never|didn'?t) (?:let me )?(?:forget|cancel|move|change|drop|skip|delete|resched)",
    "可能|也许|或许|搞不好|说不定|如果|要是|万一|是否|没定|不变|照旧|照常|照原|几点|哪一?天|记得|别忘|问问|^问"
    "|(?<![别再用要])提醒[我他她]|(?:别|不要?|不能|没有?)再?(?:取消|改|延|推|删|拖)",
)
_MOVE_BY = KindCue(
    rf"\b(?:back|postponed?|delayed|pushed|extended)(?: by)? (?P<by>{LENGTH})|(?P<late>{LENGTH}) (?:later|earlier)\b",
    f"(?:推迟?|延[期后迟]?|顺延|往后[推挪]?|提[前早]|(?<![今明昨每])晚)了?(?P<by>{HAN_LENGTH})(?!.*提醒)",
)
# The new time follows at once.
_MOVE_TO = KindCue(
    r"\b(?:mov(?:e|ed|ing)|push(?:ed|ing)?|bump(?:ed)?|shift(?:ed)?|chang(?:e|ed)|switch(?:ed)?|swap(?:ped)?"
    r"|delay(?:ed)?|extend(?:ed)?|put\b.*\b(?:back|off)|forward|wait)\b.*?\b(?:to|till?|until) "
    r"|\bmake (?:it|that) ",
    "(?:改|挪|延[期后]?|推迟?|换|调|移|提[前早])[到成在至为]|改|延",
)
_MOVE = KindCue(
    r"\b(?:resched\w*|postponed?|rebooked|extension|instead|brought forward|pushed back"
    r"|(?<!right )(?<!for )(?<!from )now)\b",
    "再(?=[去来说]|给.*打|.{1,2}(?:吧|好了)?$)|就(?:行|好|可以)|[来去]不了|(?:提前|推迟|延期|改期|改时间)了",
)
_NOT_THEN = KindCue(r"\b(?:can'?t|cannot|won'?t|no good)\b", "不了|不行|没|请假|有事")
_OLD_TIME = (
    r"\b(?:not(?! due)|instead of|rather than|was|from) [^,]*?(?= to |,|$)|\bsame (?:time|day)\b|\bnow\b|不是[^ ,]+"
)
_DROP = KindCue(
    r"^(?:(?:just|ok|pls|please) )?(?:nvm|never ?mind|forget|scrap|scratch|ditch|bin (?:the|that)|quit(?:ting)?)\b"
    r"|\b(?:cancell?ed|canned|scrapped|called off|no need|no longer|giv(?:e|ing) up|gave up|stop reminding)\b"
    r"|\b(?:not|won'?t) (?:going|gonna|doing|happening|bother\w*|be needing)\b"
    r"|\bdon'?t (?:need|have to|bother)\b"
    r"|(?:'s| is| are) off$|\b(?:delete|drop|remove|cancel|scrap|get rid of) (?:it|that(?: one)?)$"
    r"|^no .* (?:today|tonight|tomorrow)\b",
    "取消(?:[了吧]|掉|$)|不用[^ ,]{0,6}了|不用.$|不(?!了|[能见多少够行错早好在动起住下])[^ ,]{1,6}(?<!不)了(?:$|[ ,没])"
    "|算了|放弃|删[了掉]|别再?提醒|提醒[拿关去]掉|作罢",
)
_PAST = rf"(?:\w{{2,}}[a-df-z]ed|{'|'.join(PRESENT_OF)})"
_DONE = KindCue(
    r"\b(?:done|finished|completed?|sorted|all set|locked in|taken care of|went out)\b"
    r"|\b(?:check|tick|cross) (?:it|that) off\b"
    rf"|(?: is|'s| are) in$|^(?:(?:i|we|i'?ve|just|finally|already|ok) )*(?P<verb>{_PAST}) "
    r"|\b(?:paid|sent|bought|booked|ordered|returned|renewed|fixed|submitted|filed|signed|posted|collected|lodged)\b",
    f"搞定|完成|到手|[完好过][了啦咯啰喽]"
    f"|(?:{HAN_VERB}|[考看讲包存])(?:[完好到过掉上]|[出过回][去来])[^ ,]{{0,5}}[了啦]"
    f"|{HAN_VERB}了|已经?{HAN_VERB}|[看写做弄]完(?: |$)",
)
_UNFINISHED = KindCue(
    r"\b(?:ca|wo|do|does|did|have|has|had|is|are|was|were|could)n'?t\b"
    r"|\b(?:not?|never|yet|still|half(?:way)?|nearly|almost|only|part(?:ly)?|some|most(?:ly)?|left|to go|needs?"
    r"|started|tried|failed|must|gotta|will|be|get|have to|apparently|draft(?:ed)?|first|one of|so far)\b|%",
    "[没未才差剩半要得先等再]|快(?!递)|还[有在]|部分|大纲|初稿|第[\\d一二三四五六七八九十]|[用吃喝花卖]完|^把|[明后]天|下周|[前后]把",
)
_SOMEONE_ELSE = KindCue(
    r"^(?:@|s?he|they|my (?:wife|husband|partner|son|daughter|mum|mom|dad|sister|brother|boss))(?!'s) "
    r"|\b(?:his|her|their)\b(?! \w+$)",
    "^@(?!的)|[他她]",
)
_FILLER = frozenset(
    list_stems(
        "it its me we us you he she they so but just now not no all be was were been have has had will can cant dont t "
        "ve ll m d ill im got get go going gonna did do done from by about after before back til till until new one "
        "finally already today tomorrow tmrw tonight morning afternoon evening day week month year time same instead "
        "stuff ok lol anymore any more need finished sorted cancelled moved pm am thank god"
    )
)
_HAN_FILLER = (
    "已经|终于|总算|刚刚?|那[个顿通场]|这个|提醒|以后|时间|目标"
    "|[今明后昨][天晚早]|[上下中]午|[早晚]上|[了啦咯啰吧哈都也把]"
)
_NUMBER = r"\d+(?:[ap]m|st|nd|rd|th)?"
_LONGEST, _MOST_PLANS, _SHARED_LETTERS = 140, 2, 5
_NAME_OR_VERB = 0.4
"""What a person's name or an errand's verb counts for, where another shared word counts for 1."""


class ChangeHint(NamedTuple):
    """What the words may do, and to which plans."""

    verb: Literal["move", "tick off", "drop"]
    plans: list[Planned]
    is_likely: bool
    """Whether that is likelier than keeping the words as something new."""
    time: dict[str, str]
    """For a move, the words for `when` it is now, or `by` how much it shifts."""


def find_hint(sentence: Sentence, text: str) -> ChangeHint | None:
    """The change that `text` hints at. There is none in a question, a maybe, or an errand that is not done yet."""
    if len(text) > _LONGEST or _UNDECIDED.search(text):
        return None
    end = _CLAUSE_END if text.isascii() else f"{_CLAUSE_END}|{_HAN_CLAUSE_END}"  # Han ranges are slow to compile
    clauses = [clause.strip() for clause in re.split(end, text) if clause.strip()]
    may_move = any(cue.search(clause) for cue in (_MOVE_BY, _MOVE_TO, _MOVE) for clause in clauses)
    dropped = next(filter(_DROP.search, clauses), None)
    done = None if _UNFINISHED.search(text) else next(filter(_DONE.search, clauses), None)
    if not (may_move or dropped or done):
        return None
    plans, score = _find_nearest(sentence, text)
    if not plans or text in fold(plans[0].label):  # the plan is only said again
        return None
    is_own = not _is_about_another(sentence, plans[0])
    if may_move and (time := _find_new_time(sentence, clauses)):
        return ChangeHint("move", plans, is_own and (score >= 1 or _has_name(sentence, plans[0])), time)
    is_likely = is_own and score >= 1 and not _names_another_thing(text, plans[0])
    if dropped:
        return ChangeHint("drop", plans, is_likely and not re.search(r"\b(?:his|her|their)\b|[他她]的", dropped), {})
    if not done or _SOMEONE_ELSE.search(sentence.marked if done == clauses[0] else done):
        return ChangeHint("tick off", plans, False, {}) if done else None
    return ChangeHint("tick off", plans, is_likely and _is_whole(sentence, text, done, plans[0]), {})


def _list_terms(text: str) -> set[str]:
    words = (stem for stem in list_stems(text) if stem not in _FILLER and not re.fullmatch(_NUMBER, stem))
    return {*words, *list_pairs(re.sub(_HAN_FILLER, " ", text.replace("的", "")))}


def _find_nearest(sentence: Sentence, text: str) -> tuple[list[Planned], float]:
    """The plans that share the most with `text`, and how much. Single characters only part those that tie."""
    names = _list_terms(" ".join(sentence.plain[start:end] for start, end, _ in sentence.mentions))
    scores, plans = defaultdict[str | int, float](float), dict[str | int, Planned]()
    for term in _list_terms(text):
        # "Groomer" finds "grooming".
        is_long = term.isascii() and len(term) >= _SHARED_LETTERS
        found = find_holding(sentence, *(list_kept_stems(sentence, term[:_SHARED_LETTERS]) if is_long else [term]))
        is_verb = _is_verb(term)
        plans |= found
        for key, plan in found.items():
            is_slight = term in names or (is_verb and plan.label.lower().startswith(term))
            scores[key] += _NAME_OR_VERB if is_slight else 1
    for char in set(re.findall(f"[{HAN}]", re.sub(_HAN_FILLER, "", text))):
        for key in find_holding(sentence, char).keys() & scores.keys():
            scores[key] += 0.01
    best = max(scores.values(), default=0)
    nearest = sorted(key for key, score in scores.items() if score > best - 0.005)
    return [plans[key] for key in nearest[:_MOST_PLANS]], best


def _is_verb(stem: str) -> bool:
    return any(re.fullmatch(ERRAND_VERB, word) for word in (stem, f"{stem}e", stem + stem[-1:]))


def _has_name(sentence: Sentence, plan: Planned) -> bool:
    """Whether it is an appointment with someone whom the words name."""
    title = fold(plan.label)
    return isinstance(plan, Reminder) and any(sentence.plain[start:end] in title for start, end, _ in sentence.mentions)


def _is_about_another(sentence: Sentence, plan: Planned) -> bool:
    """Whether the words open with something of a person's, or with what they did, and the plan is not about them."""
    opening = re.match(r"\x01\x02*(?:'?s |的|[把不他她]|.{0,6}(?:取消|改|延))", sentence.marked)
    return bool(opening) and sentence.plain[: sentence.mentions[0].end] not in fold(plan.label)


def _names_another_thing(text: str, plan: Planned) -> bool:
    """“The water bill” is not “the gas bill”, though they share a word."""
    said, kept = _map_word_before(text), _map_word_before(fold(plan.label))
    shared = said.keys() & kept.keys()
    return bool(shared) and all(
        said[word] not in kept and kept[word] not in said and said[word] and kept[word] for word in shared
    )


def _map_word_before(text: str) -> dict[str, str]:
    """Each word that is no opening verb and no filler, with such a word just before it, if there is one."""
    stems = ["".join(list_stems(word)[:1]) for word in text.split()]
    nouns = ["" if stem in _FILLER or (not at and _is_verb(stem)) else stem for at, stem in enumerate(stems)]
    return {noun: before for before, noun in zip(["", *nouns], nouns, strict=False) if noun}


def _is_whole(sentence: Sentence, text: str, clause: str, plan: Planned) -> bool:
    """Whether what was done is the plan itself, and not a step of it or something else with the same thing."""
    title = fold(plan.label)
    said, kept = _list_terms(clause), _list_terms(title)
    if isinstance(plan, Goal):
        return said <= kept and not re.search(r"\d", text) and len(said) > 1
    if isinstance(plan, Reminder) and (sentence.muse.clock.day(plan.due) - sentence.now.date()).days > 1:
        return False
    found = _DONE.search(clause)
    if found and (verb := found.groupdict().get("verb")) and verb not in ("did", "finished", "completed"):
        return list_stems(verb)[0] in list_stems(title) or len(said & kept) > 1 or 2 * len(said & kept) >= len(said)
    return 3 * len(said & kept) >= len(said)


def _find_new_time(sentence: Sentence, clauses: list[str]) -> dict[str, str] | None:
    """The time after a word such as "to", or else the last one from the hint on that is not ruled out."""
    if shift := next(filter(None, map(_MOVE_BY.search, clauses)), None):
        return {"by": shift["by"] or shift["late"]}
    for at, clause in enumerate(clauses):
        found = _MOVE_TO.search(clause)
        if found and (when := _read_time(sentence, " ".join([clause[found.end() :], *clauses[at + 1 :]]), opens=True)):
            return {"when": when}
    first = next((at for at, clause in enumerate(clauses) if _MOVE.search(clause)), len(clauses))
    for clause in reversed(clauses[first:]):
        if not _NOT_THEN.search(clause) and (when := _read_time(sentence, clause)):
            return {"when": when}
    return None


def _read_time(sentence: Sentence, words: str, *, opens: bool = False) -> str:
    """The words that give a time. With `opens`, only if they come first."""
    words = blank_spans(words, (found.span() for found in re.finditer(_OLD_TIME, words))).strip()
    words = re.sub(r"\b(?:till?|until)\b", "by", words)
    words = re.sub(r"^(?=\d\d?(?:[.:]\d\d)?(?:$| (?:tomorrow|today|tonight|on)\b))", "at ", words)
    with suppress(MuseError):
        read = [one for one in read_sentence(words, sentence.now, sentence.country).stretches if one.role == "read"]
        if read and not (opens and words[: read[0].start].strip() not in ("", "the")):
            return " ".join(words[one.start : one.end] for one in read)
    return ""
