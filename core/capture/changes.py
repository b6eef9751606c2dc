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
from . import change_cues as cues
from .change_doubts import describe_weak_match
from .cue import KindCue
from .hinted_changes import ChangeHint, find_hint
from .named_plans import JUST_NOW, find_plans, list_pending, list_stems
from .offer import CERTAIN, EXPLICIT, POSSIBLE, Offer, format_line
from .sentence import Sentence

CORRECTION = KindCue(
    r"^(?:oops|whoops|no wait|i meant|sorry,? (?:i meant|that|it))\b", "^(?:[打说写记搞弄]错了|不对[ ,])"
)
_EVENING = time(19)
_COUNTS = {"two": 2, "three": 3, "four": 4}
_MOST_PLANS, _MOST_TRIED = 4, 8
_SURE = CERTAIN + 1
"""Above a new reminder, which "remind me again tomorrow" would otherwise be."""

_Build = Callable[[Planned], Offer | None]


def offer_changes(sentence: Sentence) -> list[Offer]:
    """The changes that the words ask for. There are none unless they name an open plan."""
    text = re.sub("(?<=[完好掉上])[啦咯啰喽]$|了[啦哈哦喔]$", "了", sentence.plain.rstrip(" .!。"))
    if cues.QUESTION.search(text):
        return []
    text = text.rstrip("?")
    if cues.TAKE_BACK.search(text):
        return [_offer_undo(sentence, text)]
    if offer := _offer_ahead_of_note(sentence, text):
        return [offer]
    for what, build in _list_requests(sentence, text):
        if offers := _offer_for_each(sentence, what, build):
            return offers
    return _offer_hinted(sentence, hint) if (hint := find_hint(sentence, text)) else []


def _offer_undo(sentence: Sentence, text: str) -> Offer:
    """“Forget it” is about the last change only while that is fresh."""
    offer, history = _offer("/muse undo", "Undo", "your last change"), sentence.muse.store.history
    last = None if re.search("undo|撤", text) else history.read(history.next_id() - 1)
    if last and sentence.now - last.at > JUST_NOW:
        return offer._replace(doubt="Nothing was changed just now, so this would take back something older.")
    return offer


def _offer_hinted(sentence: Sentence, hint: ChangeHint) -> list[Offer]:
    """These are always in doubt, and come after the ordinary readings unless the words fit the plan well."""
    offers: list[Offer] = []
    # "Stop reminding me" would otherwise be a reminder.
    rating = POSSIBLE if not hint.is_likely else _SURE if hint.verb == "drop" else EXPLICIT - 1
    for plan in hint.plans:
        title = one_line(plan.label)
        with suppress(MuseError, OverflowError):
            if hint.verb == "move":
                offer = _offer_move(sentence, plan, hint.time)
            elif hint.verb == "tick off":
                offer = _offer(f"/muse done {plan.id}", "Done", title)
            else:
                offer = _offer_drop(plan)
            doubt = offer.doubt or f"This could {hint.verb} “{one_line(title, 60)}”, or be something new."
            offers.append(offer._replace(doubt=doubt, rating=rating))
    return offers


def _list_requests(sentence: Sentence, text: str) -> Iterator[tuple[str, _Build]]:
    for found in filter(None, (cue.search(text) for cue in cues.MOVES)):
        yield found["what"], lambda plan, found=found: _offer_move(sentence, plan, found.groupdict())
    for found in filter(None, (cue.search(text) for cue in cues.TICKS)):
        yield found["what"], lambda plan: _offer_tick(sentence, plan)
    for found in filter(None, (cue.search(text) for cue in cues.DROPS)):
        yield found["what"], _offer_drop
    if skip := cues.SKIP.search(re.sub(r"^no (?=.* (?:today|tonight|this \w+)$)", "skip ", text)):
        yield skip["what"], lambda plan: _offer_skip(sentence, plan, skip)
    for found in filter(None, (cue.search(text) for cue in cues.EARLY_REMINDERS)):
        yield found["what"] or "", lambda plan, found=found: _offer_early_reminder(sentence, plan, found)
    if rename := cues.RENAME.search(text):
        yield rename["what"], lambda plan: _offer_rename(plan, sentence.words[rename.start("title") :])
    if move := cues.MAY_MOVE.search(text):
        yield move["what"], lambda plan: _offer_unsure_move(sentence, plan, move.groupdict())
    if found := cues.MAY_DROP.search(text):
        yield found["what"], lambda plan: _offer_unsure_drop(sentence, plan)


def _offer_for_each(sentence: Sentence, what: str, build: _Build) -> list[Offer]:
    offers: list[Offer] = []
    plans = find_plans(sentence, what)
    for plan in plans[:_MOST_TRIED]:
        if (title := fold(plan.label)) in fold(sentence.words) and what and title not in what:
            continue  # "move the car in 45 min" says the errand "move the car" again
        with suppress(MuseError, OverflowError):  # "move the couch to the garage" names no time
            if offer := build(plan):
                offers.append(offer._replace(doubt=offer.doubt or describe_weak_match(sentence, what, plan, offer)))
    count = len(offers) + len(plans[_MOST_TRIED:])
    doubt = f"“{what or 'That'}” fits {count:,} things that you keep." if count > 1 else None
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
    if not (asked := cues.AHEAD_OF_IT.search(text)) or sentence.read_time().due:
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
    if isinstance(plan, Reminder):
        since = max(now, current_time(plan, now).astimezone(zone))
    else:
        since = max(now, datetime.combine(plan.deadline or now.date(), now.timetz()))
    is_earlier = re.search(
        rf"(?:提前|提早|早){length}|(?:earlier|sooner)\W*$|\b(?:up|forward)(?: by)? {length}", sentence.plain
    )
    new = _subtract_length(since, length) if is_earlier else parse_due(_say_later(length), since, sentence.country)
    return new if isinstance(plan, Reminder) else new.date()


def _subtract_length(at: datetime, length: str) -> datetime:
    return at - (parse_due(_say_later(length), at) - at)


def _say_later(length: str) -> str:
    return f"in {length}" if length.isascii() else f"{length}后"


def _offer_tick(sentence: Sentence, plan: Planned) -> Offer | None:
    """Doing a thing once finishes no goal, and may not be meant for a reminder that is still days away."""
    if isinstance(plan, Goal) and not re.search(
        r"\b(?:done|achieved|finished|completed)\b|完[成了]|搞定", sentence.plain
    ):
        return None
    offer = _offer(f"/muse done {plan.id}", "Done", one_line(plan.label))
    is_asked = re.search(r"\b(?:done|tick)\b|完成|搞定|勾掉", sentence.plain)
    if isinstance(plan, Reminder) and (plan.every or not is_asked):
        days = 0 if plan.every or sentence.mentions else 1
        if doubt := _describe_early(sentence, plan, days):
            return None if sentence.mentions else offer._replace(doubt=doubt)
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
