"""What the columns of a sheet of people mean, in the words of each program and of people who type their own."""

import re
from collections.abc import Mapping, Sequence

from ...people.tie_records import GIFT_KINDS

_MONEY = r"(?:金额|amount)?(?:\(.*\)|/?元)?"
# Patterns over headings as `normalize_heading` returns them, so in Simplified. The first whole match decides.
_FIELD_PATTERNS = {
    "name": r"(?:full|display|contact|friend)?name|contact|person|friend|who|姓名|名字|名称|联系人|联络人|称呼|朋友",
    "given": r"(?:first|given)(?:name)?|forename|名",
    "middle": r"(?:middle|additional)name|中间名",
    "family": r"(?:last|family)(?:name)?|surname|姓氏?",
    "aliases": r"nick(?:names?)?|alias(?:es)?|aka|昵称|别名|小名|外号|英文名",
    "phones": (
        r"phone\d+value|(?:business|home|mobile|cell|work|other|primary|car)?(?:(?:tele)?phone|tel\.?|mobile|cell)"
        r"(?:s|number|no\.?|#)?\d?|(?:移动|商务|住宅|联系|办公|家庭|工作|其他|主要)?(?:电话|手机)(?:号码?)?\d?"
    ),
    "emails": r"email\d+value|(?:work|home|personal)?e?mail\d?(?:s|address)?\d?|(?:电子)?(?:邮件|邮箱)\d?(?:地址)?\d?",
    "reach": r"contact(?:info|details)|联系方式",
    "birthday": (
        r"(?:birthday|birthdate|dateofbirth|dob|bday|born|(?:公历|阳历)?生日|出生日期|出生年月日?)"
        r"(?:\((?!农|阴|lunar).*\))?"
    ),
    "lunar_birthday": r"lunarbirthday|birthday\(lunar\)|[农阴]历生日|生日\([农阴]历\)",
    "calendar": r"lunar\??|calendar|(?:是否)?[农阴]历|历法",
    "tags": r"tags?|labels?|groups?|groupmembership|categor(?:y|ies)|relationship|circle|标签|分组|类别|分类|关系",
    "company": r"company|organi[sz]ation1?(?:name)?|employer|单位|工作单位|公司",
    "role": r"jobtitle|position|role|organization1?title|职务|职位",
    "about": r"notes?|comments?|remarks?|about|memo|description|附注|备注|描述|说明",
    "wechat": r"wechat(?:id)?|微信号?",
    "every": r"every(?:\(?days\)?)?|rhythm|联系(?:频率|周期)",
    "last_contact": r"last(?:contact(?:ed)?|talked|seen|spoke|met)|(?:上次|最近|最后)联系(?:时间|日期)?",
    "call": r"youcallthem",
    "polite": r"polite",
    "spouse": r"spouse|partner|配偶|爱人",
    "child": r"child(?:ren)?|kids|子女|孩子",
    "manager": r"manager(?:'?sname)?|经理姓名",
    "relations": r"relatedpeople|家人",
    "relation_label": r"relation\d+(?:label|type)",
    "relation_value": r"relation\d+value",
    "anniversary": r"(?:wedding)?anniversary|(?:结婚)?纪念日",
    "events": r"yearlydates",
    "event_label": r"event\d+(?:label|type)",
    "event_value": r"event\d+value",
    "gift_idea": r"giftideas?|礼物想法",
    "gift_given": rf"(?:gifts?(?:given)?|gave|[随送回还]礼|份子钱?|送出|礼物){_MONEY}",
    "gift_received": rf"(?:(?:gifts?)?received|收礼|收到|礼金){_MONEY}",
    "gift_lent": rf"(?:lent|借出){_MONEY}",
    "gift_borrowed": rf"(?:borrowed|借入){_MONEY}",
    "amount": r"(?:amount|金额)(?:\(.*\)|/?元)?",
    "direction": r"kind|direction|收/?送|送/?收|收/?支|往来|方向|类型",
    "occasion": r"occasion|what|事由|事项|事情|事件|缘由|场合",
    "gift_date": r"date|when|(?:[随送收]礼)?(?:日期|时间)",
    "settled": r"settled|(?:是否)?已?(?:还|还礼|还清|结清)\??",
}
_FIELD = re.compile("|".join(f"(?P<{meaning}>{pattern})" for meaning, pattern in _FIELD_PATTERNS.items()))
_NAME_FIELDS = {"name", "given", "family"}
_PERSON_FIELDS = {"phones", "emails", "reach", "birthday", "lunar_birthday", "wechat", "last_contact"}
_GIFT_FIELDS = {f"gift_{kind}" for kind in GIFT_KINDS}
_GIFT_DETAILS = {"amount", "direction", "occasion", "gift_date", "settled"}


def column_field(heading: str) -> str:
    """What a column holds, or nothing if Muse has no use for it."""
    found = _FIELD.fullmatch(heading)
    return (found and found.lastgroup) or ""


def list_column_fields(headings: Sequence[str], own: Mapping[str, str]) -> list[str]:
    """What each column holds, given a program's `own` meanings. Date or Amount counts only in a sheet of gifts."""
    fields = [own.get(heading, column_field(heading)) for heading in headings]
    return fields if has_gift_columns(fields) else ["" if field in _GIFT_DETAILS else field for field in fields]


def has_gift_columns(fields: Sequence[str]) -> bool:
    """Whether these are the columns of a sheet that keeps gifts or loans."""
    is_ledger = "amount" in fields and ("occasion" in fields or "direction" in fields)
    return is_ledger or not _GIFT_FIELDS.isdisjoint(fields)


def has_name_column(headings: Sequence[str]) -> bool:
    """Whether a header has a column of names."""
    return not _NAME_FIELDS.isdisjoint(map(column_field, headings))


def has_person_columns(headings: Sequence[str]) -> bool:
    """Whether a header has names and something that only people have, such as a phone or a birthday."""
    return has_name_column(headings) and not (_PERSON_FIELDS | _GIFT_FIELDS).isdisjoint(map(column_field, headings))
