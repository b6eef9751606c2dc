"""Offering a question about one's own days as the page that answers it."""

from collections.abc import Iterator

from ..plans.records import Reminder
from ..plans.rescheduling import Planned
from ..plans.schedule import current_time
from ..text.strings import one_line
from ..text.wording import dot_join, format_instant, long_day
from .cue import KindCue
from .named_plans import find_plans
from .offer import EXPLICIT, Offer
from .sentence import Sentence

_WHAT = (
    r"^(?:what(?:'?s| is| do i have| have i got| am i doing)|(?:do i have |is there )?anything|am i (?:free|busy)"
    r"|show(?: me)?(?: my)?|see|my)"
    r"(?: (?:on|due|planned|happening|coming up|up|left|to do|going on|agenda|schedule|plans?|the plan))*(?: for| in)?"
)
_HAN_WHAT = (
    r"我?(?:都?还?有(?:什么|啥|哪些)(?:安排|事情?|要做的)?|要[做干](?:什么|啥|嘛)|的?(?:安排|日程|行程))[吗呢啊]?\W*$"
)
_LIST = r"^(?:(?:what are|what(?:'?s| is) on|show(?: me)?|list)(?: all)? )?my "
_PAGES = {
    ("/today", "Today"): KindCue(
        rf"{_WHAT} to(?:day|night)\W*$|^what (?:should|do) i (?:need to |have to )?do(?: today| now)?\W*$",
        f"^我?今天{_HAN_WHAT}",
    ),
    ("/catch-up", "Catch-up"): KindCue(
        r"^(?:what(?: did| have) i miss(?:ed)?|(?:what(?:'?s| is)|anything) (?:overdue|late)|catch me up)\W*$"
        r"|^(?:move|push|postpone|reschedule) (?:everything|all overdue)\b",
        r"^我?(?:(?:落下|错过|漏掉?)了(?:什么|啥|哪些)|有?(?:什么|啥|哪些)事?(?:过期|逾期)了?)\W*$",
    ),
    ("/weekly", "Weekly review"): KindCue(
        r"^what (?:did|have) i (?:(?:get )?done|do|finish) (?:this|last) week\W*$",
        r"^我?[这本上]个?(?:周|星期|礼拜)我?都?(?:做|干|完成)了些?(?:什么|啥|哪些)\W*$",
    ),
    ("/wechat upcoming", "Birthdays"): KindCue(
        r"^(?:whose|any|upcoming) birthdays?\b(?! (?:gift|present|card|cake))",
        r"^(?:最近|这个?月|[这下]周)?有?谁(?:快|要)?过?生日了?\W*$",
    ),
    ("/todos", "To-dos"): KindCue(
        rf"(?:{_LIST}(?:to.?dos|tasks|(?:to.?do )?list)|^what(?:(?:'?s| is) left| do i need) to (?:do|buy))\W*$",
        r"^(?:我的待办|我?还有(?:什么|啥|哪些)事?(?:没做|要做|待办))\W*$",
    ),
    ("/goals", "Goals"): KindCue(rf"{_LIST}goals\W*$"),
    ("/reminders", "Reminders"): KindCue(rf"{_LIST}reminders\W*$"),
    ("/wechat followups", "Who has gone quiet"): KindCue(
        r"^who (?:should i (?:call|contact|write to)|(?:haven'?t i|have i not) (?:talked|spoken) to)(?: lately)?\W*$",
        r"^(?:我?[跟和]?谁[好很]久没联系了?|我?该联系谁了?)\W*$",
    ),
    ("/agenda", "Agenda"): KindCue(
        rf"(?=.*(?:week|on|up|due|next|agenda|schedule)\b){_WHAT}(?:(?: this| the(?: coming)?)? week| next)?\W*$"
    ),
}
_ON_A_DAY = KindCue(
    rf"{_WHAT} (?:tomorrow|tmrw|(?:this|next|the) (?:week(?:end)?|month|\w+day)|\w+day"
    r"|the next \w+ (?:days|weeks))\W*$",
    f"^我?(?:[明后]天|[这本下]?个?(?:周|星期|礼拜)[一二三四五六日天末]?|[这下]个月){_HAN_WHAT}",
)
_WHEN_IS = KindCue(r"^(?:when|what (?:time|day))(?:'?s| is| are| do i) (?P<what>.+?)(?: due| again)?\W*$")
_MOST_PLANS = 4


def offer_pages(sentence: Sentence) -> Iterator[Offer]:
    """Today, the agenda as far as the day that is asked about, another list, or the plan whose time is asked for."""
    if found := _WHEN_IS.search(sentence.plain):
        for plan in find_plans(sentence, found["what"])[:_MOST_PLANS]:
            yield Offer("search", f"/muse show {plan.id}", "Show", _describe_plan(sentence, plan), EXPLICIT + 1)
    if page := next((page for page, cue in _PAGES.items() if cue.search(sentence.plain)), None):
        yield Offer("search", *page, "", EXPLICIT + 3)
    elif _ON_A_DAY.search(sentence.plain):
        last = sentence.read_time().deadline
        days = (last - sentence.now.date()).days + 1 if last else 14
        yield Offer("search", f"/agenda {max(days, 1)}", "Agenda", f"the next {days} days", EXPLICIT + 3)


def _describe_plan(sentence: Sentence, plan: Planned) -> str:
    now = sentence.now
    if isinstance(plan, Reminder):
        return dot_join(format_instant(current_time(plan, now), now), one_line(plan.label))
    return dot_join(plan.deadline and f"by {long_day(plan.deadline, now.date())}", one_line(plan.label))
