"""Offering words as a gift, an idea for one, a loan, or a loan paid back."""

import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from functools import partial

from ..people.records import Person
from ..text.strings import one_line
from ..text.wording import dot_join, format_instant
from .amounts import NUMERAL, find_amounts
from .cue import KindCue
from .ledger import offer_repayment
from .offer import EXPLICIT, STRONG, Offer, format_line
from .people import describe_day, describe_person, find_past_day, offer_for_each
from .sentence import Sentence

_FESTIVE = r"(?:birthday|b-?day|christmas|xmas|wedding|anniversary|housewarming|graduation|(?:mother|father)'?s day)"
_NO_GIFT = (
    "(?! (?:an? |the |some |his |her |my )?(?:new )?(?:[a-z]{2,}ing(?= about| of|$)|call|ring|text|message|email"
    "|link|lift|ride|hand|advice|feedback|update|invoice|quote|draft|file|number|address|report|contract|heads|hug"
    r"|tip|cold|news|back|to|into|about)s?\b)"
)
_NO_HAN_GIFT = "(?!.{0,5}(?:电话|消息|微信|邮件|文件|资料|合同|建议|意见|报价|方案|医院|机场|车站))"
# In order: the first that fits says which way it went.
_KINDS = {
    "repaid to me": KindCue(
        r"@ (?:has |just |finally )*(?:paid (?:me )?back|repaid|paid me|settled up)\b",
        rf"@(?:已经|今天|昨天|刚)?(?:还了?我|还了{NUMERAL}|还钱了|把.*还(?:给?我)?了)",
    ),
    "repaid by me": KindCue(r"\b(?:paid @ back|(?:paid back|repaid) @)", rf"还了@|还给?@{NUMERAL}+[块元]?了"),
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
    "lent or borrowed": KindCue("", f"借了?@{NUMERAL}|@借我|@借了"),
    "received": KindCue(
        "@ (?:just )?(?:gave|got|bought|sent|brought|gifted|made|knitted) (?:me|us|the (?:kids|baby|boys"
        rf"|girls))\b{_NO_GIFT}|@ (?:gave|sent|brought|gifted)\b.*(?:[$£€]\d|\b(?:{_FESTIVE}|flowers|wine|gift|present"
        rf"|voucher|hamper|chocolates)\b)|^(?:i )?(?:got|received)(?: an?| some)?{_NO_GIFT} .* from @|\b(?:gift"
        "|present) from @"
        r"|\bfrom @ for (?:my|our|christmas|xmas)\b",
        "@[^ ,我]{0,4}?(?:送[了来给的我]|寄[了来]|带来|带了(?![个])|给了?我|包了|塞了"
        f"|[给帮][^ ,]{{1,3}}[买带包寄织]了){_NO_HAN_GIFT}|@给了?[^ ,]*(?:{NUMERAL}{{3}}|红包|压岁钱)"
        "|收到?了?@.*(?:红包|礼|[送寄]的)|(?:红包|压岁钱|利是|🧧).*@[发给包]的|@[发给包]的(?:红包|压岁钱|利是)",
    ),
    "given": KindCue(
        rf"(?:^|\b(?:i|we) )(?:gave|got|bought|gifted) @(?!'s){_NO_GIFT} |(?:^|\b(?:i|we) )(?:gave|gifted|bought"
        rf"|got)\b.* (?:to|for) @|^sent @ .*(?:[$£€]\d|\b(?:{_FESTIVE}|flowers|gift|present|voucher)\b)",
        f"随[了礼份]|[包给封发]了.*(?:红包|礼金|利是|压岁钱)|[包给封]了?{NUMERAL}{{3,}}|包了{NUMERAL}"
        f"|送了?给?我?@.*[了{NUMERAL[1:]}|送了.*给@|送了@"
        f"|给我?@[^ ,]{{0,4}}(?:[买送寄包带]了|红包|压岁钱){_NO_HAN_GIFT}"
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
_ENVELOPE = "(?:红包|压岁钱|利是|🧧|礼金|份子钱?|随礼|[寿贺]礼)"
# A page of a ledger, with no verb: 压岁钱 朵朵600 乐乐600.
_ENTRY = KindCue(
    "", f"{_ENVELOPE}.*@ ?{NUMERAL}{{2}}|@.*{_ENVELOPE}[各每人 ]*{NUMERAL}{{2}}|给@+[各每人]+{NUMERAL}{{2}}"
)
# Money from someone is a repayment only while they owe some.
_PAID = KindCue(
    r"^@ (?:just )?(?:paid|sent|venmoed|zelled|transferred)(?: me)? [$£€¥]?\d",
    f"^@先?(?:转|还)了?(?:给?我)?了?{NUMERAL}",
)
_PROMISE_TO_REPAY = KindCue(
    r"\b(?:(?:'ll|will|to|must|should) (?:re)?pay|pay(?:s|ing)? (?:\w+ )?back|due|back (?:by|on|in))\b",
    "还(?:[我他她钱给清]|[ ,。]|$)",
)
_NOT_PAST = KindCue("", "^(?!.*(?:了|过(?![年节生])))")
_INTENDED = KindCue("", "记得|别忘|准备|提醒|[要得该][给包发随]")
_SOON = timedelta(60)
_LATELY = timedelta(7)
_LAST_YEARS = {"去年": 1, "前年": 2}


def offer_gifts(sentence: Sentence) -> Iterator[Offer]:
    """A gift or a loan, for the person nearest to the words that say so. The whole sentence is its text.

    A loan with a day to pay it back is offered again with a reminder.
    """
    if (paid := sentence.find(_PAID)) and (amounts := find_amounts(sentence)):
        person, *namesakes = sentence.mentions_in(*paid.span())[0].people
        if not namesakes and (repayment := offer_repayment(sentence, person, "lent", amounts[0].value)):
            yield repayment
            return
    for kind, cue in (*_KINDS.items(), ("given", _ENTRY)) if sentence.mentions else ():
        if not (found := sentence.find(cue)):
            continue
        if kind == "given" and _is_still_to_give(sentence):
            return
        mention = (sentence.mentions_in(*found.span()) or sentence.mentions)[0]
        doubt = "借 can mean lent or borrowed." if " or " in kind else None
        for way in kind.split(" or "):
            if shares := _list_shares(sentence, way):
                yield from _offer_several(sentence, way, shares)
                continue
            repayment = _find_repayment_time(sentence) if way in ("lent", "borrowed") else None
            for due in dict.fromkeys((None, repayment)):
                for offer in offer_for_each(sentence, mention, partial(_offer_gift, sentence, kind=way, due=due)):
                    yield offer._replace(doubt=doubt or offer.doubt)
        return


def _is_still_to_give(sentence: Sentence) -> bool:
    """Chinese has no tense: 给妈妈红包2000 is an entry in the ledger, and with 明天 or 记得 an errand."""
    due = sentence.read_time().due
    is_ahead = due and timedelta(0) < due.date() - sentence.now.date() < _SOON
    return bool(sentence.find(_NOT_PAST) and (is_ahead or sentence.find(_INTENDED)))


def _offer_gift(sentence: Sentence, person: Person, kind: str, due: datetime | None) -> Offer:
    amount = next(iter(find_amounts(sentence)), None)
    if kind.startswith("repaid"):
        owed, kind = ("lent", "received") if kind.endswith("to me") else ("borrowed", "given")
        if repayment := offer_repayment(sentence, person, owed, amount.value if amount else None):
            return repayment._replace(rating=_rate(sentence, kind))
    return _offer_shares(sentence, kind, [(person, amount.typed if amount else "")], due)


def _list_shares(sentence: Sentence, kind: str) -> list[tuple[Person, str]]:
    """Several people, each with a sum: the one after the name, or the one that 各 gives to all."""
    mentions, amounts = sentence.mentions, find_amounts(sentence)
    if kind not in ("given", "received") or not amounts or any(each.people[1:] for each in mentions):
        return []
    if len(amounts) == 1 and re.search("各|每人|一人", sentence.marked):
        shares = [(each.people[0], amounts[0].typed) for each in mentions if each.end <= amounts[0].start]
    else:
        nearest = ((sentence.mentions_in(0, amount.start)[-1:], amount) for amount in amounts)
        shares = [
            (one.people[0], amount.typed) for each, amount in nearest for one in each if amount.start - one.end < 4
        ]
        if len(re.findall("给了?我", sentence.marked)) not in (0, len(shares)):  # some went the other way
            return []
    return shares if len({person.name for person, _ in shares}) == len(shares) > 1 else []


def _offer_several(sentence: Sentence, kind: str, shares: list[tuple[Person, str]]) -> Iterator[Offer]:
    """All the shares; and before that, if some are kept already, the rest."""
    everyone = _offer_shares(sentence, kind, shares)
    if everyone.doubt and (rest := [each for each in shares if not _describe_repeat(sentence, kind, [each])]):
        yield _offer_shares(sentence, kind, rest)._replace(doubt=everyone.doubt)
    yield everyone


def _offer_shares(
    sentence: Sentence, kind: str, shares: list[tuple[Person, str]], due: datetime | None = None
) -> Offer:
    (person, amount), day = shares[0], _find_day(sentence)
    others = [f"{other.name}={share}" for other, share in shares[1:]]
    options = {"kind": kind, "amount": amount, "at": day and str(day), "with": others, "new": not person.id}
    line = format_line("wechat gift", sentence.words, person.name, **options, remind=due and due.isoformat())
    who = ", ".join(one_line(other.name, 40) for other, _ in shares) if others else describe_person(person)
    detail = dot_join(
        " + ".join(share for _, share in shares),
        describe_day(sentence, day),
        due and f"reminds {format_instant(due, sentence.now)}",
        one_line(sentence.words),
    )
    doubt = _describe_repeat(sentence, kind, shares)
    return Offer("gift", line, f"{_LABELS[kind]} {who}", detail, _rate(sentence, kind), doubt, due)


def _find_repayment_time(sentence: Sentence) -> datetime | None:
    """When a loan is to be paid back, if the words say so and the time is sure."""
    timed = sentence.read_time()
    is_sure = timed.due and timed.due > sentence.now and not (timed.doubt or timed.every)
    return timed.due if is_sure and sentence.find(_PROMISE_TO_REPAY) else None


def _describe_repeat(sentence: Sentence, kind: str, shares: list[tuple[Person, str]]) -> str | None:
    """The doubt of a sum that was kept for the same person lately, since a gift is often jotted down twice."""
    from ..people.money import parse_money

    for person, amount in shares:
        for gift in sentence.muse.gifts.list(person.id, kind=kind) if person.id and amount else ():
            if gift.amount == parse_money(amount).amount and gift.at and abs(sentence.now - gift.at) < _LATELY:
                return f"{gift.money} for {one_line(person.name, 40)} is kept already, as {gift.id}."
    return None


def _rate(sentence: Sentence, kind: str) -> int:
    timed = sentence.read_time()
    return STRONG - 2 if timed.every or (timed.has_time and kind == "idea") else EXPLICIT - 2


def _find_day(sentence: Sentence) -> date | None:
    """The day on which it passed. After an opening 去年 it is this day of that year."""
    years = next((count for word, count in _LAST_YEARS.items() if sentence.marked.startswith(word)), 0)
    return sentence.now.date() - timedelta(365 * years) if years else find_past_day(sentence)
