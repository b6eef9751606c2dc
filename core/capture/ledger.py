"""Offering words as a change to the gifts and loans that are kept, or as a question about them."""

from collections.abc import Iterator

from ..people.records import Person
from ..people.tie_records import Gift, format_money
from ..text.strings import one_line
from ..text.wording import dot_join
from .amounts import NUMERAL, find_amounts
from .cue import KindCue
from .offer import EXPLICIT, Offer, format_line
from .people import offer_for_each
from .sentence import Sentence

_CORRECTION = KindCue(
    r"\d,? not [$£€¥]?\d", f"{NUMERAL}[块元]?[ ,]?不是{NUMERAL}|不是{NUMERAL}+[块元]?[ ,]?是{NUMERAL}"
)
_HOW_MUCH = "(?:多少|几多|几个|哪些|啥|什么)"
_QUESTIONS = {
    "lent": KindCue(
        r"^who (?:still )?owes me\b|^(?:how much|what) (?:does @ (?:still )?owe|am i (?:still )?owed|did i lend)\b",
        f"^还?有?谁还?(?:欠我|没还)|欠我{_HOW_MUCH}|借(?:出去|给@)了?{_HOW_MUCH}",
    ),
    "borrowed": KindCue(
        r"^(?:who|how much|what) do i (?:still )?owe\b", f"^我?还?欠(?:谁|(?:@|别人|人家)?{_HOW_MUCH})"
    ),
    "": KindCue(
        r"^(?:what|how much) did (?:i (?:give|get) @|@ (?:give|get) (?:me|us))\b",
        f"^(?!.*(?:问|商量|合适|要|该))(?:.*(?:红包|压岁钱|礼金|份子|随礼|利是).*{_HOW_MUCH}"
        f"|.*(?:[给随包送收][了过]|给过?我)@?我?{_HOW_MUCH})[^ ,]{{0,4}}$"
        "|^[查看一下和跟]*@?的?(?:人情(?:往来|账)|礼[账簿])$",
    ),
}


def offer_ledger(sentence: Sentence) -> Iterator[Offer]:
    """The list that answers "who owes me", and the correction in "Sam's was 80 not 60"."""
    if (kind := next((kind for kind, cue in _QUESTIONS.items() if sentence.find(cue)), None)) is not None:
        known = [each.people[0].name for each in sentence.mentions if each.is_known and not each.people[1:]]
        name, label = "".join(known[:1]), {"lent": "Owed to you", "borrowed": "What you owe"}.get(kind)
        line = format_line("wechat gifts", name, kind=kind)
        yield Offer("search", line, label or "Gifts and loans", one_line(name) or "everyone", EXPLICIT + 1)
    if sentence.mentions and sentence.mentions[0].is_known and (found := sentence.find(_CORRECTION)):
        amounts = find_amounts(sentence)
        if len(amounts) != 2:
            return
        right, wrong = amounts[::-1] if found[0].startswith("不是") else amounts
        mention = sentence.mentions[0]
        latest = {
            person.id: gift
            for person in mention.people
            for gift in reversed(sentence.muse.gifts.list(person.id))
            if gift.amount == wrong.value
        }

        def build(person: Person) -> Offer:
            gift = latest[person.id]
            return _offer_amount(sentence, gift, right.value, "Correct", f"{gift.money} becomes")

        if people := tuple(person for person in mention.people if person.id in latest):
            yield from offer_for_each(sentence, mention._replace(people=people), build)


def offer_repayment(sentence: Sentence, person: Person, kind: str, paid: float | None) -> Offer | None:
    """Settle the open loan of this `kind`, or lower it by what was `paid`. None unless one loan fits."""
    from ..views.gifts import format_gift

    loans = [each for each in sentence.muse.gifts.list(person.id, kind=kind) if each.open] if person.id else []
    if len(whole := [each for each in loans if paid in (None, each.amount)]) == 1:
        return Offer(
            "gift", format_line("wechat settle", whole[0].id), "Paid back", format_gift(whole[0]), EXPLICIT - 2
        )
    larger = [each for each in loans if paid and (each.amount or 0) > paid]
    if paid and len(larger) == 1:
        return _offer_amount(sentence, larger[0], (larger[0].amount or 0) - paid, "Paid back in part", "still owed:")
    return None


def _offer_amount(sentence: Sentence, gift: Gift, amount: float, label: str, lead: str) -> Offer:
    """A new amount for `gift`. The words join its text, which then tells why the amount is not the first one."""
    money = format_money(amount, gift.currency)
    line = format_line("muse edit", gift.id, amount=money, text=dot_join(gift.text, sentence.words))
    return Offer("gift", line, label, dot_join(one_line(gift.contact, 60), f"{lead} {money}"), EXPLICIT - 2)
