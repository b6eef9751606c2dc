"""Written Cantonese, respelled as the Mandarin that the cues know."""

import re

# Each is as long as what replaces it, so that positions carry over.
_MANDARIN = {
    "咗": "了", "嘅": "的", "喺": "在", "俾": "给", "畀": "给", "咩": "啥", "乜": "啥", "啲": "点", "佢": "他",
    "唔": "不", "冇": "没", "睇": "看", "搵": "找", "揾": "找", "倾咗": "聊了", "头先": "刚才", "几多": "多少",
    "记低": "记过", "钟意": "喜欢", "边度": "哪里", "边个": "哪个", "点样": "怎样", "储够": "存够", "储钱": "存钱",
    "食咗": "吃了", "饮咗": "喝了", "行晒": "走完",
}  # fmt: skip


def respell_cantonese(folded: str, typed: str) -> str:
    """`folded` with Mandarin for its Cantonese words. Only `typed` tells 係, "is", from the 系 that it folds to."""
    if folded.isascii():
        return folded
    for found in re.finditer("(?<![關关])係", typed[: len(folded)]):
        if folded[found.start()] in "系係":
            folded = f"{folded[: found.start()]}是{folded[found.end() :]}"
    return re.sub("|".join(sorted(_MANDARIN, key=len, reverse=True)), lambda each: _MANDARIN[each[0]], folded)
