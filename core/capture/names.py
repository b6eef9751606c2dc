"""Finding known people in a sentence as it is typed in a hurry: in lower case, by a given name, or by part of a name.

`people.mentions` is stricter, since nobody is shown a preview of what it finds.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from ..people.kin import CHINESE_KIN, DOUBLE_SURNAMES
from ..people.mentions import NAMES_THAT_ARE_WORDS
from ..people.pinyin import strip_accents
from ..people.records import Person
from ..people.roster import Roster
from ..text.han import is_han
from ..text.strings import fold
from .strangers import find_strangers

_LONGEST_NAME = 40
_TITLES = "dr|doctor|mr|mrs|ms|miss|prof|professor|coach|aunt|auntie|aunty|uncle|cousin|pastor|fr|father|rev|the"
_SAME_KIN = (
    "mum mom mam mother mummy mommy mama",
    "妈 妈妈 老妈 母亲 阿妈",
    "dad father daddy papa",
    "爸 爸爸 老爸 父亲 阿爸 老豆",
    "nan nana gran granny grandma grandmother",
    "grandad granddad grandpa grandfather",
    "外婆 姥姥",
    "外公 姥爷",
)
_HAN_TITLE = ".(?:总|老师|老板|医生|师傅|经理|律师|教练|主任|教授|阿姨|叔叔|姐|哥|工)$"
_NICKNAMES = (
    "alex:alexander,alexandra andy:andrew ben:benjamin beth:elizabeth bob:robert chris:christopher,christine "
    "dan:daniel dave:david ed:edward greg:gregory jen:jennifer jess:jessica jim:james joe:joseph jon:jonathan "
    "josh:joshua kate:katherine,catherine liz:elizabeth matt:matthew meg:megan mike:michael nick:nicholas "
    "pete:peter phil:philip sam:samuel,samantha steph:stephanie steve:stephen,steven tom:thomas tony:anthony"
)
_GRAMMAR = "do|an|so|to|no|not|my|me|he|new|old|work|home|call|don'?t"
_BEFORE_NAME = (
    r"\b(?:with|w/?|lent|owe|call(?:ed)?|rang|ring|text(?:ed)?|msg|message|email|ask|tell|told|saw|met|give|gave|paid"
    r"|into|(?:spoke|talked) to|brief me on|know about) $"
)
_AFTER_NAME = (
    r"'s\b| (?:is|has|had|was|got|and|just|said|says|likes|loves|hates|wants|owes|gave|lent|sent|turns|works|lives"
    r"|b-?day|birthday|(?!need|feed)[a-z]{2,}ed)\b"
)


class Mention(NamedTuple):
    """Characters `start` to `end` of a sentence, and the people whom they could name."""

    start: int
    end: int
    people: tuple[Person, ...]

    @property
    def is_known(self) -> bool:
        """Whether Muse has them. Someone new is a `Person` with a name and no id."""
        return bool(self.people[0].id)


def find_mentions(roster: Roster, words: str, plain: str) -> list[Mention]:
    """The names in `words`, from left to right, each the longest that fits. `plain` is `words` folded."""
    index, mentions = roster.people.cached(_index_names), list[Mention]()
    # Each character as `h` for Chinese, `w` for one of a spaced word, or itself: classes of Han are slow to compile.
    shape = "".join("h" if is_han(char) else "w" if char.isalnum() else char for char in plain)
    strangers = {start: rest for start, *rest in find_strangers(plain)}
    for start in (each.start() for each in re.finditer("h|w+", shape)):
        if mentions and start < mentions[-1].end:
            continue
        for end, key in _list_candidates(plain, shape, start):
            if key in index and _is_used_as_name(words, plain, start, end, mentions):
                mentions.append(Mention(start, end, tuple(roster.by_ids(index[key]))))
                break
        else:
            if start in strangers:
                at, end = strangers[start]
                if _is_used_as_name(words, plain, start, end, mentions):
                    known = roster.by_ids(index.get(plain[at:end], ()))
                    mentions.append(Mention(start, end, tuple(known) or (_name_stranger(words[at:end]),)))
    return mentions


def _name_stranger(typed: str) -> Person:
    """我爸 is kept as 爸爸, which is what a greeting would call him."""
    return Person(name=typed * 2 if len(typed) == 1 else typed)


def _list_candidates(plain: str, shape: str, start: int) -> Iterator[tuple[int, str]]:
    """Each place at which a name could end, the farthest first, with its key. "Toms" may be "Tom's"."""
    piece = plain[start : start + _LONGEST_NAME]
    ends = [each.end() for each in re.finditer("[h)]|w(?!-?w)", shape[start : start + _LONGEST_NAME])]
    for end in reversed(ends[:10]):
        key = _simplify(piece[:end])
        yield start + end, key
        if piece[end - 1] == "s" and end > 3:
            yield start + end - 1, key[:-1]
        if pet := re.fullmatch("([a-z]{4})(?:ie|y)", key):
            yield start + end, f"{pet[1]}-"


def _is_used_as_name(words: str, plain: str, start: int, end: int, earlier: list[Mention]) -> bool:
    name, before, after = plain[start:end], plain[max(0, start - 20) : start], plain[end : end + 16]
    if any(name in kin.split() for kin in _SAME_KIN) or (is_han(name[0]) and re.fullmatch(CHINESE_KIN, name)):
        # Neither Mother's Day nor somebody else's mother is the user's.
        if re.match(r"'?s?'? ?(?:day|节)|的[又真,]", after):
            return False
        if name == "妈" and before.endswith("爸") and earlier and earlier[-1].end == start:  # 爸妈 is both
            return True
        follows_name = earlier and re.fullmatch("s? ?|家", plain[earlier[-1].end : start])
        if follows_name or re.search(r"(?:'s|\b(?:his|her|their|a)) $|(?<![我咱])[的嘅]$|[他她佢]$", before):
            return False
    if len(name) == 1:
        return bool(re.search(r"(?:^|[ -~。、]|[我咱给跟和帮陪带问叫让同与欠了])$", before)) and after[:1] != "祖"
    if re.fullmatch(_GRAMMAR, name):  # a card may be called DO NOT ANSWER
        return words[start].isupper() and bool(re.search(_BEFORE_NAME, before) or re.match(_AFTER_NAME, after))
    if name not in NAMES_THAT_ARE_WORDS.split():
        return True
    if re.search(r"(?:\d(?:st|nd|rd|th)?|\b(?:in|of|by|until|before|next|mid|early|late|the)) $", before):
        return False
    is_capital = words[start].isupper() and bool(before) and not re.match(r" \d", after)
    is_owner = re.match(r"s (?:\w+friend|wife|husband|b-?day|birthday|mum|mom|dad|sister|brother|new)\b", after)
    return bool(is_capital or is_owner or not before + after or re.search(_BEFORE_NAME, before)) or (
        bool(re.match(_AFTER_NAME, after)) and not before
    )


def _index_names(people: Iterable[Person]) -> dict[str, list[str]]:
    """Ids by each name and alias, then by each part of a name that is nobody's whole name, then by looser forms."""
    tiers: tuple[dict[str, list[str]], ...] = ({}, {}, {})
    nicknames = {full: pair.split(":")[0] for pair in _NICKNAMES.split() for full in pair.split(":")[1].split(",")}
    kin = {word: group.split() for group in _SAME_KIN for word in group.split()}
    for person in people:
        name = _simplify(fold(person.name))
        whole, parts = (
            {name, *(_simplify(fold(alias)) for alias in person.aliases)},
            _split_name(name.partition(" (")[0]),
        )
        loose = {word for each in whole for word in kin.get(each, ())}
        if parts and parts[0].isascii():
            loose |= {nicknames.get(parts[0], ""), f"{parts[0][:4]}-" * (len(parts[0]) > 5)}
        for tier, keys in zip(tiers, (whole, set(parts), loose), strict=True):
            for key in keys:
                if len(key) > 1 or key in kin:
                    tier.setdefault(key, []).append(person.id)
    return tiers[2] | tiers[1] | tiers[0]


def _simplify(name: str) -> str:
    """A name without the accents and full stops that nobody types."""
    return (name if name.isascii() else strip_accents(name)).replace(".", "")


def _split_name(name: str) -> list[str]:
    """What someone is called for short: Ana for Ana Souza, Ruiz for Coach Ruiz, 晓彤 for 赵晓彤, 姑姑 for 台北姑姑."""
    if name.isascii():
        words = name.split() or [""]
        return words[1:2] + words[-1:] if re.fullmatch(_TITLES, words[0]) else words[:1]
    parts = [word for _, run in groupby(name, is_han) for word in re.findall(r"\w+", "".join(run))]
    for run in [part for part in parts if is_han(part[0]) and len(part) > 2]:
        if found := re.search(_HAN_TITLE, run):
            parts += [found[0], run[-2:]] if found[0].endswith("阿姨") else [found[0]]
        elif found := re.search(f"{CHINESE_KIN}$", run):
            parts += [found[0]] * (len(found[0]) > 1 and found[0] not in ("妈妈", "爸爸", "老公", "老婆"))
        elif len(run) == 3 or run.startswith(DOUBLE_SURNAMES):
            parts.append(run[-2:])
        elif len(run) == 4:  # 佐藤健太
            parts += [run[:2], run[2:]]
    return parts if any(is_han(part[0]) for part in parts) else parts[:1]
