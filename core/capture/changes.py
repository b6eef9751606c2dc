"""Offering words as a change to a plan that is already kept: to move, tick, skip or drop it."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from ..errors import MuseError
from ..people.records import Note
from ..plans.records import Goal, Reminder, Todo
from ..plans.rescheduling import Planned, find_alarm, names_time, parse_new_time
from ..plans.schedule import current_time, list_times
from ..text.strings import fold, one_line
from ..text.wording import dot_join, format_instant, long_day
from ..when import begin_series, parse_deadline, parse_due, parse_repeat
from ..when.times import DEFAULT_TIME
from .cue import KindCue
from .named_plans import JUST_NOW, PRESENT_OF, find_plans, list_pending, list_stems
from .offer import CERTAIN, Offer, format_line
from .sentence import Sentence

# These are matched against `Sentence.plain`. `what` names the plan, and `when` its new time or `by` how much later.
_PLEASE = r"^(?:(?:please|pls|can you|actually|oops|sorry|no|wait|ok)[ ,]+)*"
_LATER = r"(?:move|postpone|push|reschedule|shift|bump|delay|put off|snooze|change)"
_LENGTH = r"(?:an?|\d+|one|two|three|half an) ?(?:min(?:ute)?|h(?:ou)?r|day|week|month)s?"
_HAN_PLEASE = "^(?:请|帮我|麻烦)?把?"
_HAN_LATER = "(?:改|推迟?|挪|延[期后]?|顺延|提前|往后[推挪])"
_HAN_LENGTH = r"(?:[\d一两二三四五六七八九十]+个?半?|半个?)(?:分钟|小时|钟头|天|周|星期|礼拜|月)"
_HAN_VERB = "[发交缴买寄取打订还付做写改换拿抢办送修洗签报约]"
_MOVES = (
    KindCue("", f"{_HAN_PLEASE}(?P<what>.*?) ?(?:推迟|往后[推挪]|延[期后]|顺延|推)(?P<by>{_HAN_LENGTH})[吧了]?$"),
    KindCue("", f"{_HAN_PLEASE}(?P<what>.*?)(?:的?时间)? ?{_HAN_LATER}[到成在至为] ?(?P<when>.+?)[吧了]?$"),
    KindCue(
        rf"{_PLEASE}(?:{_LATER}|(?:bring|make)(?=.*(?:forward|earlier|later)))(?: back)? "
        r"(?P<what>.+?)(?<! in)(?<! after)(?<! every)(?<! within)(?: back| out| up| forward)?(?: by| for)? "
        rf"(?P<by>{_LENGTH})(?: later| earlier| sooner)?$"
    ),
    KindCue(r"^(?P<what>.+?) ?(?:→|->) ?(?P<when>.+)$"),
    KindCue(rf"{_PLEASE}{_LATER}(?: back)? (?P<what>.+)(?<! back)(?: back)? (?:to|until|till|for) (?P<when>.+)$"),
    KindCue(
        rf"{_PLEASE}(?P<what>.+?)(?:'s| is| was| got| has| has been)? (?:moved|postponed|pushed(?: back)?|rescheduled"
        r"|changed) (?:to|until|till|for) (?P<when>.+)$"
    ),
    KindCue(rf"{_PLEASE}(?P<what>.+?)(?: is|'s) (?:now|actually) (?P<when>.+?)(?:,? not .+)?$"),
    KindCue(rf"{_PLEASE}(?P<what>.+?)(?: is|'s) (?P<when>.+?),? (?:not .+|now|instead(?: of .+)?)$"),
    KindCue(rf"{_PLEASE}(?:make (?:it|that)|i meant)(?P<what>) (?P<when>.+?)(?:,? not .+| instead)?$"),
    KindCue(rf"{_PLEASE}(?:can we |let'?s )?do (?P<what>.+?) (?P<when>(?:on|at|next|tomorrow|\w+day)\b.*) instead$"),
    KindCue(rf"{_PLEASE}(?:snooze(?: for)?|remind me again in)(?P<what>) (?P<by>{_LENGTH})$"),
    KindCue(rf"{_PLEASE}(?:snooze (?:until|till|to)|remind me again)(?P<what>) (?P<when>.+)$"),
)
_MAY_MOVE = KindCue(r"^(?P<what>.+?)(?: is|'s) (?P<when>.+)$")
_RENAME = KindCue(rf"{_PLEASE}rename (?P<what>.+?) (?:to|as) (?P<title>.+)$")
_AHEAD = rf"(?:the (?P<eve>day|night|evening)|(?P<by>{_LENGTH})) (?:before|ahead of|ahead)"
_AHEAD_OF_IT = KindCue(rf"^(?P<errand>remind me|.*\b(?:her|him|them)\b.*?) {_AHEAD}$")
_EARLY_REMINDERS = (
    KindCue(rf"{_PLEASE}(?:also )?remind me (?:(?:about|of) (?P<what>.+) )?{_AHEAD}(?: too)?$"),
    KindCue(rf"{_PLEASE}(?:also )?remind me {_AHEAD} (?P<what>.+)$"),
)
_TICKS = (
    KindCue("", "^(?P<what>.+?) ?(?:已经?)?(?:(?:搞定|完成)了?|[做弄办][完好]了)$"),
    KindCue("", f"{_HAN_PLEASE}(?:勾掉|完成了?|搞定了?|做完了?)[: ]?(?P<what>.+)$"),
    KindCue("", f"^(?P<what>(?:.+{_HAN_VERB}(?:完|好|到|过|掉|出去)?了|.*{_HAN_VERB}[完好]?了[^ ,]+))$"),
    KindCue(r"^(?:ok,? )?(?:all done|done|did it|did that|done that)(?P<what>)$"),
    KindCue(rf"{_PLEASE}(?:i'?m |i )?(?:done(?: with)?|finished|completed|did|tick(?: off)?)[: ]+(?P<what>.+)$"),
    KindCue(rf"{_PLEASE}(?:mark )?(?P<what>.+?)(?: is| are| as| -|:)? (?:all )?(?:done|finished|sorted|achieved)$"),
    KindCue(r"^(?P<what>.+ (?:paid|sent|bought|booked|ordered|returned|renewed|fixed|submitted))$"),
    KindCue(rf"^(?:i |just |already )*(?P<what>(?:\w{{2,}}[a-df-z]ed|{'|'.join(PRESENT_OF)}) .+)$"),
)
_DROPS = (
    KindCue("", "^(?P<what>.+?)[ ,]?(?:取消|不用.?|不去|不办)了$"),
    KindCue("", f"{_HAN_PLEASE}(?:取消|删掉|删除)(?P<what>.+?)的?(?:提醒|待办)$"),
    KindCue("", "^(?:别再?|不用再?|不要再?)提醒我?(?P<what>.+?)了?$"),
    KindCue(rf"{_PLEASE}(?P<what>.+?)(?:'s| is| was| got| has been)? (?:cancell?ed|called off)$"),
    KindCue(
        rf"{_PLEASE}(?:never ?mind|forget about|give up on|(?:i )?cancell?ed|stop reminding me (?:about|to|of)) "
        r"(?P<what>.+)$"
    ),
    KindCue(rf"{_PLEASE}(?:cancel|delete|remove|drop|stop) (?P<what>.+) (?:reminders?|to-?do|task|goal)$"),
    KindCue(rf"{_PLEASE}(?:i )?(?:don'?t|no longer) need (?P<what>.+?) (?:any ?more|after all)$"),
)
_MAY_DROP = KindCue(
    rf"{_PLEASE}(?:cancel|delete|remove|drop|scrap|stop) (?!off )(?P<what>.+)$", "^(?:取消|删掉|删除)(?P<what>.+)$"
)
_SKIP = KindCue(
    rf"{_PLEASE}(?:skip|pause) (?:the )?(?:(?P<next>next)(?: (?P<count>[1-9]|two|three|four))? |today'?s "
    r"|this week'?s )?(?P<what>.+?)(?: today| tonight| this (?:week|month|time)| (?:until|till) (?P<when>.+))?$"
)
_TAKE_BACK = KindCue(
    rf"{_PLEASE}(?:(?:undo|delete|scratch|cancel|forget|remove) (?:that|it)|never ?mind)$",
    "^(?:撤[销消回]|(?:撤[销消回]|删掉|删除|取消)(?:刚才|刚刚|上一)的?那?[条个]?|(?:刚才|刚刚)那[条个](?:删[了掉]|不要了))$",
)
CORRECTION = KindCue(
    r"^(?:oops|whoops|no wait|i meant|sorry,? (?:i meant|that|it))\b", "^(?:[打说写记搞弄]错了|不对[ ,])"
)
_QUESTION = KindCue(r"^(?:did|have|has) (?:i|we|you|s?he|they)\b|^(?!can (?:you|we)).*\?$")
_EVENING = time(19)
_COUNTS = {"two": 2, "three": 3, "four": 4}
_MOST_PLANS = 4
_SURE = CERTAIN + 1
"""Above a new reminder, which "remind me again tomorrow" would otherwise be."""

_Build = Callable[[Planned], Offer | None]


def offer_changes(sentence: Sentence) -> list[Offer]:
    """The changes that the words ask for. There are none unless they name an open plan."""
    text = sentence.plain.rstrip(" .!。")
    if _QUESTION.search(text):
        return []
    text = text.rstrip("?")
    if _TAKE_BACK.search(text):
        return [_offer("/muse undo", "Undo", "your last change")]
    if offer := _offer_ahead_of_note(sentence, text):
        return [offer]
    for what, build in _list_requests(sentence, text):
        if offers := _offer_for_each(sentence, what, build):
            return offers
    return []


def _list_requests(sentence: Sentence, text: str) -> Iterator[tuple[str, _Build]]:
    for found in filter(None, (cue.search(text) for cue in _MOVES)):
        yield found["what"], lambda plan, found=found: _offer_move(sentence, plan, found.groupdict())
    for found in filter(None, (cue.search(text) for cue in _TICKS)):
        yield found["what"], lambda plan: _offer_tick(sentence, plan)
    for found in filter(None, (cue.search(text) for cue in _DROPS)):
        yield found["what"], _offer_drop
    if skip := _SKIP.search(re.sub(r"^no (?=.* (?:today|tonight|this \w+)$)", "skip ", text)):
        yield skip["what"], lambda plan: _offer_skip(sentence, plan, skip)
    for found in filter(None, (cue.search(text) for cue in _EARLY_REMINDERS)):
        yield found["what"] or "", lambda plan, found=found: _offer_early_reminder(sentence, plan, found)
    if rename := _RENAME.search(text):
        yield rename["what"], lambda plan: _offer_rename(plan, sentence.words[rename.start("title") :])
    if move := _MAY_MOVE.search(text):
        yield move["what"], lambda plan: _offer_unsure_move(sentence, plan, move.groupdict())
    if found := _MAY_DROP.search(text):
        yield found["what"], lambda plan: _offer_unsure_drop(sentence, plan)


def _offer_for_each(sentence: Sentence, what: str, build: _Build) -> list[Offer]:
    offers: list[Offer] = []
    for plan in find_plans(sentence, what):
        if (title := fold(plan.label)) in fold(sentence.words) and what and title not in what:
            continue  # "move the car in 45 min" says the errand "move the car" again
        with suppress(MuseError, OverflowError):  # "move the couch to the garage" names no time
            offers += filter(None, [build(plan)])
    doubt = f"“{what or 'That'}” fits {len(offers):,} things that you keep." if offers[1:] else None
    return [offer._replace(doubt=doubt or offer.doubt) for offer in offers[:_MOST_PLANS]]


def _offer(line: str, label: str, *details: str) -> Offer:
    return Offer("change", line, label, dot_join(*details), _SURE)


def _offer_move(sentence: Sentence, plan: Planned, asked: dict[str, str]) -> Offer:
    clock = sentence.muse.clock
    when = re.sub(r",? (?:at the )?same time$", "", asked.get("when", ""))
    when = f"at {when}" if re.fullmatch(r"\d\d?", when) else when
    alarm = plan if isinstance(plan, Reminder) else isinstance(plan, Todo) and find_alarm(sentence.muse.store, plan)
    if isinstance(plan, Reminder) and plan.every and re.match(r"every |\w+days\b", when):
        return _offer_rule(sentence, plan, when)
    new: date
    if "by" in asked:
        new = _add_length(sentence, plan, asked["by"])
    elif isinstance(plan, Reminder) or (isinstance(plan, Todo) and names_time(when, clock)):
        new = parse_new_time(alarm, when, clock) if alarm else parse_due(when, sentence.now, sentence.country)
    else:
        new = parse_deadline(when, sentence.now, sentence.country)
    if isinstance(new, datetime):
        exact, shown = new.isoformat(timespec="minutes"), format_instant(new, sentence.now)
    else:
        exact, shown = str(new), long_day(new, sentence.now.date())
    return _offer(f"/muse reschedule {plan.id} {exact}", "Move", f"to {shown}", one_line(plan.label))


def _offer_rule(sentence: Sentence, repeat: Reminder, words: str) -> Offer:
    """The new rule starts at its first turn from now, at the old hour unless it names one."""
    now, country = sentence.now, sentence.country
    since = datetime.combine(now.date(), current_time(repeat, now).astimezone(now.tzinfo).timetz())
    since = None if parse_repeat(words, now, country).times else since + timedelta(since <= now)
    rule, due = begin_series(words, now, since, country)
    line = format_line("muse edit", repeat.id, every=rule, due=due.isoformat(timespec="minutes"))
    return _offer(line, "Repeat", rule, f"next {format_instant(due, now)}", one_line(repeat.label))


def _offer_unsure_move(sentence: Sentence, plan: Planned, asked: dict[str, str]) -> Offer:
    doubt = f"This could move “{one_line(plan.label, 60)}”, or be something new."
    return _offer_move(sentence, plan, asked)._replace(doubt=doubt)


def _offer_rename(plan: Planned, title: str) -> Offer:
    line = format_line("muse edit", plan.id, **{"title" if isinstance(plan, Goal) else "text": title})
    return _offer(line, "Rename", one_line(plan.label, 40), f"to {one_line(title)}")


def _offer_early_reminder(sentence: Sentence, plan: Planned, asked: re.Match[str]) -> Offer | None:
    """A second reminder, ahead of the plan. Its words say when the plan itself is."""
    now = sentence.now
    if isinstance(plan, Reminder):
        at = current_time(plan, now).astimezone(now.tzinfo)
        named = format_instant(at, now)
    elif plan.deadline:
        at, named = datetime.combine(plan.deadline, DEFAULT_TIME, now.tzinfo), long_day(plan.deadline, now.date())
    else:
        return None
    return _offer_ahead(sentence, f"{plan.label} ({named})", at, asked)


def _offer_ahead_of_note(sentence: Sentence, text: str) -> Offer | None:
    """“Wish her luck the night before”, straight after a note of someone's plan."""
    if not (asked := _AHEAD_OF_IT.search(text)) or sentence.read_time().due:
        return None
    with suppress(MuseError):  # a damaged people file
        note = max(sentence.muse.store.table(Note).all(), key=lambda each: (each.created, each.id), default=None)
        is_newest = note and not any(each.created > note.created for each in list_pending(sentence))
        if note and note.day and is_newest and sentence.now - note.created < JUST_NOW:
            name = sentence.muse.people.roster.by_ids([note.person_id])[0].name
            errand = note.text if asked["errand"] == "remind me" else sentence.words[: asked.end("errand")]
            at = datetime.combine(note.day, DEFAULT_TIME, sentence.now.tzinfo)
            return _offer_ahead(sentence, f"{errand} ({name}, {long_day(note.day, sentence.now.date())})", at, asked)
    return None


def _offer_ahead(sentence: Sentence, text: str, at: datetime, asked: re.Match[str]) -> Offer | None:
    now, due = sentence.now, _subtract_length(at, asked["by"] or "a day")
    due = datetime.combine(due.date(), _EVENING, now.tzinfo) if asked["eve"] in ("night", "evening") else due
    if due <= now:
        return None
    line = format_line("muse remind", text, due=due.isoformat(timespec="minutes"))
    return Offer("reminder", line, "Reminder", dot_join(format_instant(due, now), one_line(text)), _SURE, due=due)


def _add_length(sentence: Sentence, plan: Planned, length: str) -> date:
    """Later by `length` than its own time, or than now if that has passed. "Up" and "forward" mean earlier."""
    now, zone = sentence.now, sentence.muse.clock.zone
    later = f"in {length}" if length.isascii() else f"{length}后"
    if isinstance(plan, Reminder):
        since = max(now, current_time(plan, now).astimezone(zone))
    else:
        since = max(now, datetime.combine(plan.deadline or now.date(), now.timetz()))
    is_earlier = re.search(rf"(?:earlier|sooner)\W*$|\b(?:up|forward)(?: by)? {length}", sentence.plain)
    new = _subtract_length(since, length) if is_earlier else parse_due(later, since, sentence.country)
    return new if isinstance(plan, Reminder) else new.date()


def _subtract_length(at: datetime, length: str) -> datetime:
    return at - (parse_due(f"in {length}", at) - at)


def _offer_tick(sentence: Sentence, plan: Planned) -> Offer | None:
    """Doing a thing once finishes no goal, and may not be meant for a reminder that is still days away."""
    if isinstance(plan, Goal) and not re.search(r"\b(?:done|achieved|finished|completed)\b|完成|搞定", sentence.plain):
        return None
    offer = _offer(f"/muse done {plan.id}", "Done", one_line(plan.label))
    is_asked = re.search(r"\b(?:done|tick)\b|完成|搞定|勾掉", sentence.plain)
    if isinstance(plan, Reminder) and (plan.every or not is_asked):
        days = 0 if plan.every or sentence.mentions else 1
        if doubt := _describe_early(sentence, plan, days):
            return None if sentence.mentions else offer._replace(doubt=doubt)
    if not is_asked and re.search(", | and ", plan.label) and not re.search(", | and ", sentence.plain):
        return offer._replace(doubt=f"This may be only a part of “{one_line(plan.label, 60)}”.")
    return offer


def _describe_early(sentence: Sentence, reminder: Reminder, days: int) -> str | None:
    """The doubt about a turn that is more than `days` away."""
    turn = current_time(reminder, sentence.now)
    is_far = (sentence.muse.clock.day(turn) - sentence.now.date()).days > days
    return f"It is not due until {format_instant(turn, sentence.now)}." if is_far else None


def _offer_drop(plan: Planned) -> Offer:
    """One turn of a repeat is called off more often than all of them, so that is asked."""
    offer = _offer(f"/muse cancel {plan.id}", "Drop", one_line(plan.label))
    if isinstance(plan, Reminder) and plan.every:
        return offer._replace(doubt=f"This ends the repeat, {plan.every}. “Skip” and its name leaves out one turn.")
    return offer


def _offer_unsure_drop(sentence: Sentence, plan: Planned) -> Offer | None:
    """“Cancel the gym” is as likely an errand."""
    if list_stems(sentence.plain)[0] in list_stems(plan.label):
        return None
    return _offer_drop(plan)._replace(doubt=f"This could drop “{one_line(plan.label, 60)}”, or be a new to-do.")


def _offer_skip(sentence: Sentence, plan: Planned, asked: re.Match[str]) -> Offer | None:
    if not (isinstance(plan, Reminder) and plan.every):
        return None
    now, title = sentence.now, one_line(plan.label)
    if not (asked["next"] or asked["when"]):
        turn = format_instant(current_time(plan, now), now)
        days = 0 if re.search("today|tonight", asked[0]) else 6 if "week" in asked[0] else 31
        offer = _offer(f"/muse resolve {plan.id} dismissed", "Skip", turn, title)
        return offer._replace(doubt=_describe_early(sentence, plan, days))
    ahead: Sequence[datetime] = list_times(plan, now, now, now + timedelta(400))
    if asked["when"]:
        day = parse_due(asked["when"], now, sentence.country).date()
        ahead = [at for at in ahead if sentence.muse.clock.day(at) >= day]
    else:
        ahead = ahead[_COUNTS.get(asked["count"]) or int(asked["count"] or 1) :]
    if not ahead:
        return None
    line = format_line("muse edit", plan.id, due=ahead[0].astimezone(now.tzinfo).isoformat(timespec="minutes"))
    return _offer(line, "Skip", f"next {format_instant(ahead[0], now)}", title)
