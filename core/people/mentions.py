"""Finding the people whom a sentence names, and splitting a typed list of names."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from ..text.chinese_script import fold_script
from ..text.han import HAN, has_han
from ..text.strings import fold, parse_list
from .records import Person
from .roster import Roster

_MAX_NAME_WORDS = 6
_LETTER = rf"[^\W{HAN}]"
# Names that are everyday words too. They need their capital, and do not count as a sentence's first word or in a date.
NAMES_THAT_ARE_WORDS = (
    "april art august bill chase dawn drew faith frank gene grace grant guy hope jan joy june long "
    "mark max may miles pat penny ray rich rob rose sky sue summer sun the will"
)


def find_mentioned(roster: Roster, text: str) -> list[Person]:
    """The people whom `text` names, in its order: by a name, an alias, or a given name that only one person has."""
    text = fold_script(" ".join(unicodedata.normalize("NFKC", text).split()))
    folded, ids_by_name = fold(text), roster.people.cached(_index_names)
    found: dict[str, int] = {}
    for name in sorted((name for name in ids_by_name if name in folded), key=len, reverse=True):
        before, after = ("" if has_han(edge) else _LETTER for edge in (name[0], name[-1]))
        pattern = f"{before and f'(?<!{before})'}{re.escape(name)}{after and f'(?!{after})'}"
        for match in re.finditer(pattern, text, re.IGNORECASE):
            if name not in NAMES_THAT_ARE_WORDS.split() or _is_used_as_name(match):
                if len(ids := ids_by_name[name]) == 1:
                    found.setdefault(next(iter(ids)), match.start())
                # 林小满妈妈 does not also name 林小满.
                text = text[: match.start()] + " " * len(match[0]) + text[match.end() :]
    return roster.by_ids(sorted(found, key=found.__getitem__))


def split_names(roster: Roster, words: Sequence[str]) -> list[str]:
    """The names among `words`. Commas separate names; without any, each run of words that is somebody's name is one."""
    if any(re.search("[,，、]", word) and not roster.names.find_exact(word) for word in words):
        line = " ".join(f",{word}," if " " in word.strip() else word for word in words)
        return [name.removeprefix("and ") for name in parse_list(line)]
    names: list[str] = []
    rest = [word for word in words if word.strip() and word not in ("and", "&", "和")]
    while rest:
        runs = range(min(len(rest), _MAX_NAME_WORDS), 1, -1)
        count = next((count for count in runs if roster.names.find_exact(" ".join(rest[:count]))), 1)
        names.append(" ".join(rest[:count]))
        del rest[:count]
    return names


def _index_names(people: Iterable[Person]) -> dict[str, set[str]]:
    """Ids by each folded name and alias, and by each given name that is nobody's whole name."""
    whole: dict[str, set[str]] = {}
    given: dict[str, set[str]] = {}
    for person in people:
        for name in map(fold, (person.name, *person.aliases)):
            whole.setdefault(name, set()).add(person.id)
        name = fold(person.plain_name)
        part = name[1:] if has_han(name) and len(name) == 3 else name.partition(" ")[0]
        if len(part) > (1 if has_han(part) else 2):
            given.setdefault(part, set()).add(person.id)
    return {name: ids for name, ids in (given | whole).items() if len(name) > 1}


def _is_used_as_name(match: re.Match[str]) -> bool:
    before, after = match.string[: match.start()], match.string[match.end() :]
    in_date = re.search(r"(?:\d|\b(?:in|of|by|until)) $", before) or re.match(r" \d", after)
    return match[0].istitle() and not in_date and (bool(before) or after.startswith(("'s", "’s")))
