"""Templates for the opening line of a draft, in English or Chinese."""

import re
from collections.abc import Sequence
from typing import Literal

from ..text.han import HAN, has_han, is_han
from ..text.strings import one_line

Occasion = Literal["birthday", "due", "reply", "ahead", "said", "met", "hello"]

# What a plan is about, and how one asks after it in each language. The first that fits is used.
_QUESTIONS = (
    (r"\b(?:surgery|operation)\b|手术|住院", "How are you feeling now?", "恢复得怎么样了？"),
    (r"\b(?:check-?up|scan|biopsy|doctor)\b|复查|体检|检查", "How were the results?", "结果怎么样？"),
    (r"\binterview|面试", "How did the interview go?", "面试还顺利吗？"),
    (r"\b(?:exams?|viva|defen[cs]e)\b|考试|高考|考研|答辩", "How did it go in the end?", "考得怎么样？"),
    (r"\b(?:mov(?:e|es|ing) (?:to|in|house)|relocat)|搬", "How did the move go?", "都安顿好了吗？"),
    (r"\b(?:wedding|married)\b|婚礼|结婚", "How was the wedding?", "婚礼怎么样？"),
    (r"\bnew job\b|入职|新工作", "How is the new job?", "新工作还适应吗？"),
    (r"\b(?:trip|holiday|vacation|travell?ing)\b|旅行|旅游|度假", "How was the trip?", "玩得怎么样？"),
    (r"", "How did it go?", "后来怎么样了？"),
)
_LINES: dict[Occasion, tuple[str, str]] = {
    "birthday": ("Happy birthday, {name}! I hope it's a lovely day.", "{name}，生日快乐！今天过得开心呀。"),
    "due": ("Hi {name}, you mentioned “{about}”. {question}", "{name}，上次你说{about}，{question}"),
    "reply": ("Hi {name}, sorry for the slow reply! How have you been?", "{name}，不好意思才回你！最近怎么样？"),
    "ahead": (
        "Hi {name}, you mentioned “{about}”. How is that coming along?",
        "{name}，上次你说{about}，准备得怎么样了？",
    ),
    "said": ("Hi {name}, last time you mentioned “{about}”. How are things?", "{name}，上次聊到{about}，最近怎么样？"),
    "met": (
        "Hi {name}, it was good to see you ({about}). How have you been?",
        "{name}，上次见面（{about}）很开心，最近怎么样？",
    ),
    "hello": ("Hi {name}, I was just thinking of you. How have you been?", "{name}，好久没联系了，最近怎么样？"),
}
_TITLES = ("mr", "mrs", "ms", "miss", "dr", "prof", "sir", "aunt", "auntie", "uncle", "grandma", "grandpa")


def speaks_chinese(name: str, notes: Sequence[str]) -> bool:
    """Whether most of these notes are Chinese. The name decides a tie."""
    lead = sum(1 if _is_chinese(note) else -1 for note in notes)
    return lead > 0 or (lead == 0 and _is_chinese(name))


def write_opener(name: str, occasion: Occasion, about: str = "", *, chinese: bool) -> str:
    """An opening message to `name` for `occasion`, quoting the note `about`."""
    about = _first_sentence(about, name)
    if not about and "{about}" in _LINES[occasion][0]:
        occasion = "hello"
    question = next(asks[chinese] for topic, *asks in _QUESTIONS if re.search(topic, about, re.IGNORECASE))
    return _LINES[occasion][chinese].format(name=_greeting_name(name), about=about, question=question)


def _is_chinese(text: str) -> bool:
    text = re.sub(r"\[\w{1,12}\]|https?://\S+", "", text[:400])
    if re.search("[\u3040-\u30ff]", text):  # kana: Japanese shares the characters
        return False
    return has_han(text) and sum(map(is_han, text)) >= len(re.findall("[A-Za-z]+", text))


def _greeting_name(name: str) -> str:
    """The name to greet them by: without a bracketed suffix or a Western surname."""
    name = re.split(r"\s*[(（]", name)[0] or name
    first = name.split()[0]
    return name if has_han(name) or first.rstrip(".").lower() in _TITLES or first.endswith(",") else first


def _first_sentence(note: str, name: str) -> str:
    """The first sentence of a note, without WeChat's bracketed emoji or the person's own name in front."""
    sentence = re.split(r"[。！？\n]|(?<=\w{4})[.!?]\s", re.sub(r"\[\w{1,12}\]", "", note[:400]).strip())[0]
    sentence = re.sub(rf"^{re.escape(name)}(?: is | will | |(?=[{HAN}]))", "", sentence)
    return one_line(sentence, 80).rstrip(" .!?,，")
