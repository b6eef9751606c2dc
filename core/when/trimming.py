"""Taking the phrases that were read out of a sentence, to leave its title."""

import re

from ..text.han import is_han
from .roles import LEAD, TRAIL
from .vocabulary import Span, blank_spans

_ASKING = (
    r"(?:(?:please|pls|can (?:you|u)) )?remind me\b(?:[ \x01,:]*(?:to|that|about|abt|of)\b)?|(?:me )?to\b(?= )"
    r"|请?(?:记得)?提醒我一?下?(?<!我一)(?<!我下)|都"
)
_CLOSING = r"(?:(?:记得)?提醒我?一?下?|(?<=[,\x01-] )(?:pls |please )?remind me)(?=[ \x01.。!]*$)"
# Around a time, at \0: what would be left says nothing, as in 方案交, 剩下的 and 再说：.
_STUMP = r"[^ -~。、;]\0[^ -~。、;]?(?:[ ,。;!]|$)(?<!\0[ ,。;!])(?<!\0)|[的到至成]\0(?:[ ,。;!]|$)|\0再说[,:]"
_EDGES = " ,，、:：\u3000"


def widen_span(plain: str, span: Span) -> Span:
    """The span with the small words that tie it in: "by", "at", 之前."""
    lead = re.compile(LEAD).search(plain, max(0, span[0] - 32), span[0])
    return lead.start() if lead else span[0], span[1] + len(re.findall(f"^{TRAIL}", plain[span[1] :][:24])[0])


def is_needed(plain: str, span: Span, cuts: list[Span]) -> bool:
    """Whether the title would be broken without it, as in "the surgery is April 7, be there early"."""
    if _leaves_stump(plain, span):
        return True
    rest = blank_spans(plain, cuts, "\x01")
    before, after = rest[: span[0]].rstrip("\x01 "), rest[span[1] :].lstrip("\x01 ")
    is_subject = re.search(r"(?:^|[.!,;])$", before) and before and re.match(r"(?:is|will|was)\b", after)
    is_complement = re.search(r"\b(?:is|are)$", before) and re.match(r"\W*$|[,;.] *\w|not\b|and\b|so\b|but\b", after)
    return bool(is_subject or is_complement or re.search(r"\w (?<!me )to$", before))


def _leaves_stump(plain: str, span: Span) -> bool:
    """Whether a Chinese clause needs the time in `span` to make sense."""
    if plain.isascii() or plain[span[1] - 1] in "次遍回":  # 跑三次步 leaves 跑步
        return False
    return bool(re.search(_STUMP, f"{plain[: span[0]][-1:]}\0{plain[span[1] :][:3]}"))


def find_filler(plain: str, cuts: list[Span]) -> list[Span]:
    """The words that mean nothing once `cuts` are gone: "remind me to", 提醒我, and an "and" between two times."""
    rest = blank_spans(plain, cuts, "\x01")
    opening = re.match(rf"[ \x01,:]*({_ASKING})", rest)
    found = [opening.span(1)] if opening else []
    found += [match.span() for match in re.finditer(rf"(?<=\x01)[ ,]*(?:and|和)[ ,]*(?=\x01|$)|{_CLOSING}", rest)]
    # "Remind me tomorrow to" lies around a cut.
    return [
        (start + piece.start(), start + piece.end())
        for start, end in found
        for piece in re.finditer(r"[^\x01 ,:](?:[^\x01]*[^\x01 ,:])?", rest[start:end])
    ]


def remove_spans(text: str, cuts: list[Span]) -> str:
    """`text` less the spans, with its spaces and brackets mended. Empty if no word is left."""
    kept: list[str] = []
    at = 0
    for start, end in sorted(cuts):
        kept.append(text[at : max(at, start)])
        at = max(at, end)
    rest = gap = ""
    for whole in (*kept, text[at:]):
        part = whole.strip(_EDGES)
        gap += whole[: len(whole) - len(whole.lstrip(_EDGES))]
        if part in ("", "-"):
            continue
        # The comma of "clocks change tonight, fix the stove" still divides its two halves.
        rest += "," * bool("," in gap and rest[-1:].isalnum() and part[0].isalnum())
        if rest.endswith(("(", "（")) and part[0] in ")）":
            rest, part = rest[:-1].rstrip(), part[1:]
        spaced = rest and part and part[0] not in ".!?;。！？ " and (rest[-1].isascii() or part[0].isascii())
        # Chinese has no spaces between words, so only its own comma or space keeps two clauses apart.
        is_chinese = rest and part and (is_han(rest[-1]) or is_han(part[0])) and part[0] not in "。！？"
        pause = "，" if "，" in gap else " " * bool(gap)
        rest += (pause if is_chinese and pause else " " if spaced and " " in text else "") + part
        gap = whole[len(whole.rstrip(_EDGES)) :]
    rest = re.sub("^- | -$", "", rest)
    return rest if rest.strip(" .!?。！？") else ""
