"""How to address someone: by which name, in which language and script, and whether with 您."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...text.chinese_script import fold_script, to_traditional
from ...text.han import HAN, has_han
from ...text.language import Language, detect_language
from ..kin import CHINESE_ELDERS, CHINESE_KIN, DOUBLE_SURNAMES, ENGLISH_KIN, SURNAMES
from ..records import Note, Person

_LANGUAGE_NOTES = 20
_TITLE = (
    r"(?:总|老师|教授|医生|大夫|律师|经理|主任|[院校局处科部]长|博士|师傅|先生|女士|老板|教练|阿姨|叔叔"
    r"|[哥姐叔姨工导董])"
)
_TITLED = re.compile(
    rf"(?:[老小]?[{SURNAMES}]|[A-Za-z]+ ?){_TITLE}(?![{HAN}])|^[{HAN}]{{1,3}}(?:老师|教授|医生|学[姊长妹弟]|[哥姐总])$"
)
# 林小满妈妈 is somebody else's mother, and 台北姑姑 the user's own aunt.
_SOMEONES_RELATIVE = re.compile(
    rf".{{2,}}(?:[爸妈]{{1,2}}|老[公婆]|媳妇|太太|儿子|女儿|[男女]朋?友|家长)$|的{CHINESE_KIN}"
)
_RELATIVE = re.compile(
    rf"(?:{CHINESE_ELDERS}|[表堂大二三][哥姐姊弟妹]|哥哥|姐姐|弟弟|妹妹|嫂子|[姐妹]夫|老[公婆]|儿子|闺女)$"
)
_NICKNAME = re.compile(rf"[小老阿大][{HAN}]|([{HAN}])\1|小[{HAN}]{{2}}")
_FULL_NAME = re.compile(rf"(?:{'|'.join(DOUBLE_SURNAMES)}|[{SURNAMES}])([{HAN}]{{1,2}})")
_CHINESE_LABEL = re.compile(
    "同[事学]|房东|中介|客[户服]|快递|物业|司机|保[险洁姆安]|装修|[银招建工]行|公司|代购|前[任妻夫男女]|相亲|邻居|领导"
    "|老板|老[乡家]|[高初]中|[大小]学|小区|大哥大|金融|成都|[苏温常兰郑]州|武汉|宁波|[店群厂]$"
)
_CHEER = re.compile(r"(?:Happy|Merry|Many|A very|Eid) [^.!]+(?=!)")
_HONORIFIC = re.compile(r"(?:mrs?|ms|miss|dr|prof(?:essor)?|sir|rev|coach|aunt(?:ie|y)?|uncle|grand[mp]a)\.?", re.I)
_ENGLISH_LABEL = re.compile(
    r"the|my|old|new|work|ex|boss|landl(?:ord|ady)|plumber|dentist|doctor|electrician|cleaner|builder|neighbou?r|client"
    r"|recruiter|gym|tinder|hinge|bumble|uber|agent|wife|husband|partner|son|daughter|sister|brother|cousin|wxid\w*",
    re.IGNORECASE,
)


class Salutation(NamedTuple):
    """The way in which the user writes to one person."""

    name: str
    """Empty where the saved name is a label or a number, which nobody would be greeted by."""
    language: Language
    polite: bool

    @property
    def is_chinese(self) -> bool:
        """Whether the message is in Chinese, of either script."""
        return self.language != "en"

    @property
    def is_senior(self) -> bool:
        """Whether they are written to with respect: with 您, by a title, or as an elder."""
        return self.polite or bool(
            re.search(rf"(?:{CHINESE_ELDERS}|总|老师|教授|主任|经理|医生|律师|长)$", fold_script(self.name))
        )

    @property
    def is_family(self) -> bool:
        """Whether they are called by a word for a relative, with no surname before it."""
        return bool(_RELATIVE.fullmatch(fold_script(self.name)))

    def address(self, text: str) -> str:
        """`text`, which is English or Simplified with 你, as a whole message to them."""
        if not self.is_chinese and (cheer := _CHEER.match(text)):
            return f"{cheer[0]}, {self.name}{text[cheer.end() :]}" if self.name else text
        if not self.is_chinese:
            hello = "Hello" if self.polite else "Hi"
            start = text if re.match(r"I\b", text) else text[0].lower() + text[1:]
            return f"{hello} {self.name}, {start}" if self.name else f"{hello}, {start}"
        if self.polite:
            text = re.sub("[呀啦](?=[！？。，])", "", re.sub("你(?!们)", "您", text)).replace("你们", "您和家人")
            text = text if "您" in text else f"您好！{text}"
        elif self.is_senior and not self.is_family:  # 你 would be rude and 您 was not asked for
            text = re.sub("(?<=[祝谢候？])你(?![们和])", "", text)
        text = to_traditional(text) if self.language == "zh-Hant" else text
        return f"{self.name}，{text}" if self.name else text


def choose_salutation(person: Person, notes: Sequence[Note]) -> Salutation:
    """The salutation for `person`, whose `notes` come newest first."""
    language = _choose_language(person, notes[:_LANGUAGE_NOTES])
    name = person.call or _find_pet_name(person) or shorten_name(person.plain_name, polite=person.polite)
    return Salutation(name, language, person.polite)


def _find_pet_name(person: Person) -> str:
    """An alias that is a form of their name: Danny, Beth, Aunt Basia, 悦悦. Any other may be a handle."""
    first = person.plain_name.partition(" ")[0].lower()
    for alias in () if person.polite else person.aliases:
        title, _, rest = alias.partition(" ")
        if has_han(alias):
            found = re.fullmatch(r"[小阿](.)|(.)\2", alias)
            if found and (found[1] or found[2]) in first[1:] and not _TITLED.search(fold_script(first)):
                return alias
        is_short = alias.isalpha() and alias.istitle() and 2 < len(alias) < len(first) and alias[:3].lower() in first
        if is_short or (rest.isalpha() and _HONORIFIC.fullmatch(title)):
            return alias
    return ""


def _choose_language(person: Person, notes: Sequence[Note]) -> Language:
    """Their own messages say most. Then what the user calls them, the notes, and their name."""
    chats = sorted((chat for chat in person.chats if chat.language), key=lambda chat: chat.messages)
    if chats and (language := chats[-1].language):
        return language
    name, texts = person.call or person.plain_name, [note.text for note in notes]
    language = detect_language(texts) or detect_language([name]) or "en"
    if language == "en" and not has_han(person.call):
        return "en"
    # The user's own notes may be Simplified, about someone whose name or words are not.
    theirs = [note.text for note in notes if note.source == "seen"]
    scripts = (language, detect_language(theirs), detect_language([name]), detect_language([person.plain_name]))
    return "zh-Hant" if "zh-Hant" in scripts else "zh-Hans"


def shorten_name(saved: str, *, polite: bool = False) -> str:
    """What to call someone, from the name under which they are saved. The labels that people add are left out."""
    name = re.split(r"\s*[(（【\[]", saved)[0]
    return (_shorten_chinese(name, polite) if has_han(name) else "") or _shorten_western(re.sub(f"[{HAN}]+", " ", name))


def _shorten_chinese(name: str, polite: bool) -> str:
    # Folding keeps the length, so a match in the folded name can be cut from the name as it was written.
    plain = fold_script(name)
    if _SOMEONES_RELATIVE.search(plain) and not _RELATIVE.fullmatch(plain):
        return name if re.fullmatch(f"[{HAN}]{{2,3}}[爸妈]{{2}}", plain) else ""
    if found := _TITLED.search(plain) or _RELATIVE.search(plain):
        return name[found.start() : found.end()]
    unlabelled = _CHINESE_LABEL.sub(lambda label: " " * len(label[0]), plain)
    for word in re.finditer(f"[{HAN}]+", unlabelled):
        if full := _FULL_NAME.fullmatch(word[0]):
            is_given_name_enough = len(full[1]) == 2 and not polite
            return name[word.end() - 2 if is_given_name_enough else word.start() : word.end()]
        if _NICKNAME.fullmatch(word[0]) or (word[0] == plain and len(plain) == 2):
            return name[word.start() : word.end()]
    found = re.search(rf"[老小][{SURNAMES}]$", plain)
    return name[found.start() :] if found else ""


def _shorten_western(name: str) -> str:
    if "@" in name or re.search(rf"['’]s {ENGLISH_KIN}\b|\b(?:ltd|inc|llc|gmbh)\b", name, re.IGNORECASE):
        return ""
    last, comma, rest = name.partition(",")
    if comma and len(last.split()) == 1 and not re.fullmatch(r"\s*(?:[JS]r|PhD|MD)\.?", rest):
        name = rest
    words = [word for word in re.findall(r"\w[\w.'’-]*", name) if not re.search(r"[\d_]", word)]
    if len(words) > 1 and _HONORIFIC.fullmatch(words[0]):
        return f"{words[0]} {words[1] if words[0][0] in 'AaUuGg' else words[-1]}"
    first = next((word for word in words if not _ENGLISH_LABEL.fullmatch(word) and len(word.rstrip(".")) > 1), "")
    return first.capitalize() if first.islower() or (first.isupper() and len(first) > 3) else first
