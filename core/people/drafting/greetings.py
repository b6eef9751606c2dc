"""Greetings for festivals and birthdays, worded differently from one person to the next."""

import re
from datetime import date
from typing import NamedTuple

from ...errors import UsageError
from ...text.strings import fold, one_line
from .openers import GENTLE_BIRTHDAY, Situation, find_trouble
from .salutation import choose_salutation


class Occasion(NamedTuple):
    """A day for greetings. Its phrases are separated by `|`; a Chinese one may hold the year's `{animal}`."""

    name: str
    spellings: str
    english: str
    chinese: str
    english_wishes: str = ""
    chinese_wishes: str = ""


_YEAR_EN = "Wishing you a happy, healthy year ahead.|I hope the year brings you plenty to smile about."
_YEAR_ZH = "愿你新的一年平安顺遂，万事如意。|祝你和家人新的一年健健康康，顺顺利利。"
OCCASIONS = (
    Occasion(
        "birthday",
        r"b(?:irth)?days?|生日",
        "Happy birthday!|Many happy returns!|A very happy birthday to you!",
        "生日快乐！|祝你生日快乐！",
        _YEAR_EN,
        "愿你新的一岁平安顺遂，所愿皆成。|愿你年年有今日，岁岁都开心。",
    ),
    Occasion(
        "Spring Festival",
        r"spring festival|(?:chinese|lunar) new year|cny|chunjie|春节|过年|新春|拜年|除夕|农历新年|大年初一",
        "Happy Lunar New Year!|Happy Spring Festival!|Happy New Year of the {animal}!",
        "新年快乐！|过年好！|给你拜年啦！|春节快乐，{animal}年大吉！|新春快乐！",
        _YEAR_EN,
        _YEAR_ZH,
    ),
    Occasion(
        "New Year",
        r"new year(?:s|s day|s eve)?|元旦|新年|跨年",
        "Happy New Year!|A very happy New Year to you!",
        "新年快乐！|元旦快乐！|新年好！",
        _YEAR_EN,
        _YEAR_ZH,
    ),
    Occasion(
        "Lantern Festival",
        r"lantern(?: festival)?|元宵",
        "Happy Lantern Festival!",
        "元宵节快乐！|元宵快乐！",
        "",
        "愿你和家人团团圆圆，甜甜美美。",
    ),
    Occasion(
        "Dragon Boat Festival",
        r"dragon boat(?: festival)?|端午",
        "Happy Dragon Boat Festival!",
        "端午安康！|端午节安康！",
    ),
    Occasion(
        "Mid-Autumn Festival",
        r"mid ?autumn(?: festival)?|moon festival|中秋",
        "Happy Mid-Autumn Festival!|Happy Moon Festival!",
        "中秋快乐！|中秋节快乐！|中秋佳节到了！",
        "I hope you get a clear sky and a good mooncake.",
        "愿你月圆人团圆，阖家幸福。",
    ),
    Occasion("National Day", r"national day|国庆", "Happy National Day!", "国庆快乐！|国庆假期愉快！"),
    Occasion("Labour Day", r"labou?r day|may day|劳动|五一", "Happy holiday!", "五一快乐！|劳动节快乐！"),
    Occasion(
        "Double Ninth Festival",
        r"double ninth(?: festival)?|重阳",
        "Happy Double Ninth Festival!",
        "重阳安康！|重阳节快乐！",
    ),
    Occasion("Laba Festival", r"laba(?: festival)?|腊八", "Happy Laba Festival!", "腊八节快乐！|腊八快乐！"),
    Occasion(
        "Winter Solstice",
        r"(?:winter )?solstice|冬至",
        "Happy winter solstice!",
        "冬至安康！|冬至快乐！",
        "",
        "天冷了，注意保暖。",
    ),
    Occasion(
        "Christmas",
        r"christmas(?: eve| day)?|xmas|[圣耶]诞|平安夜",
        "Merry Christmas!|Happy Christmas!|A very merry Christmas to you!",
        "圣诞快乐！|圣诞节快乐！",
        "I hope you get a proper rest over the holidays.",
    ),
    Occasion(
        "Thanksgiving",
        r"thanksgiving|感恩",
        "Happy Thanksgiving!",
        "感恩节快乐！",
        "I'm grateful to know you.",
        "谢谢你一直以来的关照。",
    ),
    Occasion("Easter", r"easter|复活", "Happy Easter!", "复活节快乐！"),
    Occasion(
        "Mother's Day", r"mothers? day|母亲", "Happy Mother's Day!", "母亲节快乐！", "", "辛苦了，今天好好歇一歇。"
    ),
    Occasion(
        "Father's Day", r"fathers? day|父亲", "Happy Father's Day!", "父亲节快乐！", "", "辛苦了，今天好好歇一歇。"
    ),
    Occasion(
        "Teachers' Day",
        r"teachers? day|教师",
        "Happy Teachers' Day!",
        "教师节快乐！",
        "Thank you for all you have taught me.",
        "谢谢你一直以来的教导。",
    ),
    Occasion("Eid", r"eid(?: al \w+)?|开斋|古尔邦", "Eid Mubarak!", "节日吉庆！"),
    Occasion("Diwali", r"diwali|deepavali|排灯", "Happy Diwali!", "排灯节快乐！"),
    Occasion("Hanukkah", r"c?hanukk?ah?|光明", "Happy Hanukkah!", "光明节快乐！"),
)

_ENGLISH_WISHES = (
    "I hope you have a lovely day.|Sending warm wishes to you and yours.|Wishing you health and happiness."
    "|I hope you get to celebrate properly.|I hope it's full of good food and good company."
)
_CHINESE_WISHES = (
    "祝你和家人平安喜乐。|愿你事事顺心，天天开心。|愿你身体健康，一切顺利。|愿你心想事成，好事连连。"
    "|愿你吃好睡好，烦恼少少。"
)
_RESPECTFUL_WISHES = (
    "祝你身体健康，万事如意。|祝你和家人平安健康，阖家幸福。|愿你诸事顺遂，笑口常开。"
    "|感谢你一直以来的关心，祝你一切安好。"
)
# One's own elders: their family is the writer's, and they are not thanked like a colleague.
_WISHES_FOR_ELDERS = (
    "祝你身体健康，天天开心。|祝你身体棒棒的，吃得香睡得好。|祝你平平安安，笑口常开。|祝你健健康康，事事顺心。"
)
_GENTLE = (
    "I'm thinking of you at this time of year. Take good care of yourself.",
    "过节了，惦记着你。愿你和家人平安，多保重。",
)
_ANIMALS = (
    ("Monkey", "Rooster", "Dog", "Pig", "Rat", "Ox", "Tiger", "Rabbit", "Dragon", "Snake", "Horse", "Goat"),
    "猴鸡狗猪鼠牛虎兔龙蛇马羊",
)


def find_occasion(typed: str) -> Occasion:
    """The occasion that `typed` names, in English or Chinese."""
    key = re.sub(r"['’]|^(?:the|happy) |节?快乐$| 20\d\d$", "", re.sub("[-_]", " ", fold(typed)))
    for occasion in OCCASIONS:
        if re.fullmatch(f"(?:{occasion.spellings})节?", key):
            return occasion
    names = ", ".join(each.name for each in OCCASIONS)
    raise UsageError(
        f"Muse has no greetings for “{one_line(typed, 40)}”. Name one of these, or its Chinese name: {names}."
    )


class GreetingWriter:
    """Writes one occasion's greetings. People who are written to alike get each wording in turn.

    The turns go on from the number `written` before, so that people who are greeted one by one get other words too.
    """

    def __init__(self, occasion: Occasion, today: date, written: int = 0) -> None:
        self._occasion = occasion
        # A greeting written in the autumn is for the coming lunar year.
        self._year = today.year + (today.month > 6)
        self._written = written
        self._turns: dict[tuple[bool, bool, bool], int] = {}

    def write(self, situation: Situation) -> str:
        """The greeting for one person. After a death or in a hard time, it does not celebrate."""
        occasion, salutation = self._occasion, choose_salutation(situation.person, situation.notes)
        chinese = salutation.is_chinese
        if chinese and salutation.is_senior and not salutation.is_family:  # a greeting is more formal than a chat
            salutation = salutation._replace(polite=True)
        if find_trouble(situation):
            return salutation.address((GENTLE_BIRTHDAY if occasion.name == "birthday" else _GENTLE)[chinese])
        senior = chinese and salutation.is_senior
        # Starting from the year gives a person other words than last time.
        manner = chinese, senior, salutation.is_family
        turn = self._turns[manner] = self._turns.get(manner, self._year + self._written) + 1
        respectful = _WISHES_FOR_ELDERS if salutation.is_family else _RESPECTFUL_WISHES
        general = respectful if senior else _CHINESE_WISHES if chinese else _ENGLISH_WISHES
        starts = (occasion.chinese if chinese else occasion.english).split("|")
        wishes = f"{occasion.chinese_wishes if chinese else occasion.english_wishes}|{general}".strip("|").split("|")
        if chinese and salutation.is_family:
            wishes = [each for each in wishes if not re.search("家人|阖家|关照", each)]
        wish = wishes[turn % len(wishes)]
        start = starts[(turn % len(wishes) + turn // len(wishes)) % len(starts)]
        start = start.format(animal=_ANIMALS[chinese][self._year % 12])
        if senior:  # 愿你 is said to an equal or a junior
            return salutation.address(start.removeprefix("祝你") + wish.replace("愿你", "祝你"))
        if chinese:
            return salutation.address(start + (wish.replace("祝你", "愿你") if "祝你" in start else wish))
        return salutation.address(f"{start} {wish}")
