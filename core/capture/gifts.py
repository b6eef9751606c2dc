"""Offering words as a gift, an idea for one, a loan, or a loan paid back."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ..errors import MuseError
from ..people.records import Person
from ..text.strings import one_line
from ..text.wording import dot_join
from .cue import KindCue
from .offer import EXPLICIT, STRONG, Offer, format_line
from .people import describe_day, find_past_day, offer_for_each
from .sentence import Sentence

_FESTIVE = r"(?:birthday|b-?day|christmas|xmas|wedding|anniversary|housewarming|graduation|(?:mother|father)'?s day)"
_NO_GIFT = (
    "(?! (?:an? |the |some |his |her |my )?(?:new )?(?:[a-z]{2,}ing(?= about| of|$)|call|ring|text|message|email"
    "|link|lift|ride|hand|advice|feedback|update|invoice|quote|draft|file|number|address|report|contract|heads|hug"
    r"|tip|cold|news|back|to|into|about)s?\b)"
)
_NO_HAN_GIFT = "(?!.{0,5}(?:电话|消息|微信|邮件|文件|资料|合同|建议|意见|报价|方案|医院|机场|车站))"
_SUM = r"[\d一二两三四五六七八九十百千万]"
# In order: the first that fits says which way it went.
_KINDS = {
    "repaid to me": KindCue(
        r"@ (?:has |just |finally )*(?:paid (?:me )?back|repaid|paid me|settled up)\b",
        rf"@(?:已经|今天|昨天|刚)?(?:还了?我|还了{_SUM}|还钱了|把.*还(?:给?我)?了)",
    ),
    "repaid by me": KindCue(r"\b(?:paid @ back|(?:paid back|repaid) @)", rf"还了@|还给?@{_SUM}+[块元]?了"),
    "borrowed": KindCue(
        r"(?:^|\bi )(?:still )?owe @|^(?:i )?borrowed @|\bborrowed\b.* (?:from|off) @|@ (?:lent|loaned|spotted"
        r"|fronted|covered) (?:me|us|my)\b",
        r"(?:^|[我天还])欠了?@|(?<![\x01\x02])[找跟向问管和从]@那?[里儿]?借(?:了|的)"
        r"|(?<![\x01\x02])[找跟向问管]@借[\d两三四五六七八九]|@借给我|@[帮替给]我[垫付]|@先?垫",
    ),
    "lent": KindCue(
        r"\b(?:lent|loaned|spotted|fronted) @|\b(?:lent|loaned)\b.* to @|@ (?:still )?(?:owes|borrowed)\b|\bcovered @"
        r"|\b(?:s?he|they) owes? me\b|\blet (?:@|him|her) borrow\b"
        r"|@(?: (?:still )?has|'?s (?:still )?got) (?:my|our)\b(?! back| number| vote)",
        "借给了?@|借了?.{1,8}给@|@还?欠|@[找跟向问管和]我借|@借走|[帮替给]@[垫代]|@借了我",
    ),
    "lent or borrowed": KindCue("", f"借了?@{_SUM}|@借我|@借了"),
    "received": KindCue(
        "@ (?:just )?(?:gave|got|bought|sent|brought|gifted|made|knitted) (?:me|us|the (?:kids|baby|boys"
        rf"|girls))\b{_NO_GIFT}|@ (?:gave|sent|brought|gifted)\b.*(?:[$£€]\d|\b(?:{_FESTIVE}|flowers|wine|gift|present"
        rf"|voucher|hamper|chocolates)\b)|^(?:i )?(?:got|received)(?: an?| some)?{_NO_GIFT} .* from @|\b(?:gift"
        "|present) from @"
        r"|\bfrom @ for (?:my|our|christmas|xmas)\b",
        "@[^ ,我]{0,4}?(?:送[了来给的我]|寄[了来]|带来|带了(?![个])|给了?我|包了"
        f"|[给帮][^ ,]{{1,3}}[买带包寄织]了){_NO_HAN_GIFT}|@给了?[^ ,]*(?:{_SUM}{{3}}|红包|压岁钱)|收到?了?@.*(?:红包"
        "|礼|[送寄]的)",
    ),
    "given": KindCue(
        rf"(?:^|\b(?:i|we) )(?:gave|got|bought|gifted) @(?!'s){_NO_GIFT} |(?:^|\b(?:i|we) )(?:gave|gifted|bought"
        rf"|got)\b.* (?:to|for) @|^sent @ .*(?:[$£€]\d|\b(?:{_FESTIVE}|flowers|gift|present|voucher)\b)",
        f"随[了礼份]|[包给封发]了.*(?:红包|礼金|利是|压岁钱)|[包给封]了?{_SUM}{{3,}}|包了{_SUM}"
        f"|送了?给?我?@.*[了{_SUM[1:]}|送了.*给@|送了@|给我?@[^ ,]{{0,4}}(?:[买送寄包带]了|红包|压岁钱){_NO_HAN_GIFT}"
        "|份子钱|礼金",
    ),
    "idea": KindCue(
        rf"\b(?:gift|present|{_FESTIVE}) ideas?\b|\b(?:ideas?|gift|present) for @ ?[:-]|^(?:gift|present)\b"
        r"|@(?:'?s)? (?:gift|present) ?[:-]|@(?: would| might| ?'d| (?:said|mentioned) s?he(?:'d| would)) "
        r"(?:really |probably )?(?:love|like)(?! to\b)"
        "|@ (?:really |said s?he )?(?:(?:mentioned s?he )?wants|is after|is eyeing|has been eyeing"
        r"|mentioned wanting) (?:an?|some|new|the new|those|that|one of)\b"
        r"(?! (?:new )?(?:job|career|baby|divorce|call|meeting|quote"
        r"|break|refund|word|.*\b(?:floor|bed(?:room)?s?|house|condo)\b))|\bwish ?list\b|\b(?:good|great"
        r"|possible|potential|perfect|nice) (?:gift|present)\b"
        r"|\b(?:could|maybe) (?:get|buy|give) (?:@|her|him)|^(?!(?:buy|order|book|plan|call|make|pick|wrap|bake"
        rf"|send)\b).* for (?:@'?s|her|his) {_FESTIVE}\W*$|@ .* for (?:christmas|xmas)\W*$|\bfor @'?s \d0th\b"
        r"|@ (?:has been (?:wanting|after|eyeing)|keeps (?:eyeing|looking at)) (?:an?|some|new|those|that|the)\b",
        "可以送|[想能]送|考虑送|适合送|送[她他]|当.{0,4}礼物|礼物(?:想法|灵感|点子|备选|可以|[: ])"
        "|@.{0,4}(?:想要|吵着要|种草|看[中上]了?)(?!去|辞|换工|孩子|二胎)|^送@(?!.*[去到回上])|生日送|想给我?@[买送]",
    ),
}
_LABELS = {
    "idea": "Gift idea for",
    "given": "Given to",
    "received": "Received from",
    "lent": "Lent to",
    "borrowed": "Borrowed from",
}
_AMOUNT = (
    r"[$£€¥] ?\d[\d,.]*k?|(?<![\d.a-z])\d[\d,.]*(?= ?(?:quid|bucks|dollars|pounds|euros)\b)"
    rf"|(?:\d[\d,.]*|{_SUM}+)[千万w]?(?:块钱?|元)"
)
_BARE_AMOUNT = (
    r"(?<![\d./a-z])(?:\d[\d,.]+[千万wk]?|\d[千万wk]|[一二两三四五六七八九十]+[百千万][一二两三四五六七八九十百千]*)"
    r"(?=$|[ ,。给的]|红包|礼金|压岁)(?! (?!for|at|to|from|on|yesterday|last|today)[a-z])"
)


def offer_gifts(sentence: Sentence) -> Iterator[Offer]:
    """A gift or a loan, for the person nearest to the words that say so. The whole sentence is its text."""
    for kind, cue in _KINDS.items() if sentence.mentions else ():
        if not (found := sentence.find(cue)):
            continue
        mention = (sentence.mentions_in(*found.span()) or sentence.mentions)[0]
        doubt = "借 can mean lent or borrowed." if " or " in kind else None
        for way in kind.split(" or "):
            for offer in offer_for_each(sentence, mention, lambda person, way=way: _offer_gift(sentence, person, way)):
                yield offer._replace(doubt=doubt or offer.doubt)
        return


def _offer_gift(sentence: Sentence, person: Person, kind: str) -> Offer:
    from ..people.money import parse_money
    from ..views.gifts import format_gift

    amount, day, timed = _find_amount(sentence), find_past_day(sentence), sentence.read_time()
    rating = STRONG - 2 if timed.every or (timed.has_time and kind == "idea") else EXPLICIT - 2
    if kind.startswith("repaid"):
        owed, kind = ("lent", "received") if kind.endswith("to me") else ("borrowed", "given")
        loans = [each for each in sentence.muse.gifts.list(person.id, kind=owed) if each.open]
        loans = [each for each in loans if not amount or each.amount == parse_money(amount).amount]
        if len(loans) == 1:
            return Offer("gift", format_line("wechat settle", loans[0].id), "Paid back", format_gift(loans[0]), rating)
    options = {"kind": kind, "amount": amount, "at": day and str(day)}
    line = format_line("wechat gift", sentence.words, person.name, **options)
    detail = dot_join(amount, describe_day(sentence, day), one_line(sentence.words))
    return Offer("gift", line, f"{_LABELS[kind]} {one_line(person.name, 60)}", detail, rating)


def _find_amount(sentence: Sentence) -> str:
    from ..people.money import parse_money

    found = re.search(_AMOUNT, sentence.marked) or re.search(_BARE_AMOUNT, sentence.marked)
    with suppress(MuseError):
        if found and parse_money(amount := found[0].rstrip(".,")):
            return amount
    return ""
