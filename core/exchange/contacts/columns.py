"""What the columns of a sheet of people mean, in the words of each program and of people who type their own."""

import re
from collections.abc import Sequence

# Patterns over headings as `normalize_heading` returns them. The first that fits a whole heading decides.
_FIELD_PATTERNS = {
    "name": r"(?:full|display|contact|friend)?name|contact|person|friend|who|姓名|名字|名称|联系人|聯絡人|称呼|朋友",
    "given": r"(?:first|given)(?:name)?|forename|名",
    "middle": r"(?:middle|additional)name|中间名",
    "family": r"(?:last|family)(?:name)?|surname|姓氏?",
    "aliases": r"nick(?:names?)?|alias(?:es)?|aka|昵称|暱稱|别名|小名|外号|英文名",
    "phones": (
        r"phone\d+value|(?:business|home|mobile|cell|work|other|primary|car)?(?:(?:tele)?phone|tel\.?|mobile|cell)"
        r"(?:s|number|no\.?|#)?\d?|(?:移动|商务|住宅|联系|办公|家庭|工作|其他|主要)?(?:电话|電話|手机|手機)(?:号码?|號碼)?\d?"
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
    "about": r"notes?|comments?|remarks?|about|memo|description|附注|备注|備註|描述|说明",
    "wechat": r"wechat(?:id)?|微信号?",
    "every": r"every(?:\(?days\)?)?|rhythm|联系(?:频率|周期)",
    "last_contact": r"last(?:contact(?:ed)?|talked|seen|spoke|met)|(?:上次|最近|最后)联系(?:时间|日期)?",
}
_FIELD = re.compile("|".join(f"(?P<{meaning}>{pattern})" for meaning, pattern in _FIELD_PATTERNS.items()))
_NAME_FIELDS = {"name", "given", "family"}
_PERSON_FIELDS = {"phones", "emails", "reach", "birthday", "lunar_birthday", "wechat", "last_contact"}


def column_field(heading: str) -> str:
    """What a column holds, or nothing if Muse has no use for it."""
    found = _FIELD.fullmatch(heading)
    return (found and found.lastgroup) or ""


def has_name_column(headings: Sequence[str]) -> bool:
    """Whether a header has a column of names."""
    return not _NAME_FIELDS.isdisjoint(map(column_field, headings))


def has_person_columns(headings: Sequence[str]) -> bool:
    """Whether a header has names and something that only people have, such as a phone or a birthday."""
    return has_name_column(headings) and not _PERSON_FIELDS.isdisjoint(map(column_field, headings))
