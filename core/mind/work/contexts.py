"""Saved conversation contexts, the decisions and deadlines found in them, and recall contracts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Literal

import msgspec

from ... import limits
from ...errors import MuseError
from ...review.records import Proposal
from ...text.strings import fold, one_line
from ..identity.consent import EMOTIONAL_TRACKING
from ..list_fields import MAX_LIST_ITEMS, parse_line_list
from ..proposals import ProposalDraft
from ..service import Mind
from .records import Context, Contract, Priority

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?![a-z0-9])|[。！？；;\n]")
_DECIDED = re.compile(
    r"\b(?:decided|decision|agreed|chose|chosen|settled on|opted|going with)\b"
    r"|\bwe(?: will|'ll) (?:use|go with|keep|drop|adopt|switch|stick|move|ship|launch|build)\b"
    r"|决定|同意|选定|说好|商定|敲定",
    re.IGNORECASE,
)
_UNDECIDED = re.compile(
    r"(?:\b(?:not|no|never)|n't) (?:\w+ ){0,2}(?:decid|decis|agree|chos)|[没未不]有?(?:决定|同意)|\?$", re.I
)
_DEADLINE = re.compile(
    r"\b(?:by|due|deadline|before|no later than)\b|之前|以前|[日号天一二三四五六底末]前|截止", re.IGNORECASE
)


class ContractTerms(msgspec.Struct, frozen=True, kw_only=True):
    """A request for a recall contract."""

    title: str
    recall_after_hours: float = 24
    scope: Literal["task", "proposal"] = "task"
    note: str = ""
    priority: Priority = "normal"


def set_context(
    mind: Mind,
    summary: str,
    *,
    partner: str = "",
    key_points: Sequence[str] = (),
    open_threads: Sequence[str] = (),
    emotional_state: str = "",
    extract_facts: bool = False,
    contracts: Sequence[ContractTerms] = (),
) -> tuple[Context, list[Contract], list[Proposal]]:
    """Keep where a conversation stands, with its contracts and, if asked, proposals for what it decided and dated."""
    context = Context(
        summary=limits.check_text(summary, "summary"),
        partner=limits.check_title(partner, "partner", required=False),
        key_points=parse_line_list(key_points, "key_points"),
        open_threads=parse_line_list(open_threads, "open_threads"),
        emotional_state=limits.check_title(emotional_state, "emotional state", required=False),
    )
    if len(contracts) > MAX_LIST_ITEMS:
        raise MuseError(f"That is {len(contracts):,} recall contracts and the limit is {MAX_LIST_ITEMS}. Give fewer.")
    wanted = [_build_contract(mind, terms) for terms in contracts]
    facts = list(_extract_facts(mind, context)) if extract_facts else []
    if context.emotional_state:
        mind.require_consent(EMOTIONAL_TRACKING, "the emotional state of a conversation")
    table = mind.store.table(Contract, mind.name)
    with mind.store.change("context"):
        # An agent repeats its contracts each time that it saves the same conversation.
        kept = {fold(each.title): each for each in waiting_contracts(mind)}
        made = [kept.get(key := fold(each.title)) or kept.setdefault(key, table.add(each)) for each in wanted]
        context = mind.store.table(Context, mind.name).add(context)
    proposed = mind.proposals.offer("fact", [replace(fact, about=[context.id]) for fact in facts])
    return context, made, proposed


def latest_context(mind: Mind, partner: str = "") -> Context | None:
    """The last one that was set, or the last with `partner`."""
    contexts = reversed(list(mind.store.table(Context, mind.name).all()))
    return next((each for each in contexts if fold(partner) in ("", fold(each.partner))), None)


def waiting_contracts(mind: Mind) -> list[Contract]:
    """The contracts that have not come back yet, soonest first."""
    found = (each for each in mind.store.table(Contract, mind.name).all() if not each.returned)
    return sorted(found, key=lambda each: each.due)


def return_due_contracts(mind: Mind) -> int:
    """Bring back each contract that is due, once. Return how many."""
    now = mind.store.clock.utc()
    if not any(each.due <= now for each in waiting_contracts(mind)):
        return 0
    with mind.store.unrecorded():
        due = [each for each in waiting_contracts(mind) if each.due <= now]
        for each in due:
            mind.store.table(Contract, mind.name).update(each, returned=now)
            if each.scope == "task":
                mind.tasks.create(each.title, description=each.note, priority=each.priority, recorded=False)
                continue
            mind.review.propose(
                "recall",
                f"Take this up again: {each.title}",
                "open_loop",
                {"content": each.title},
                key=f"{each.id} {each.due}",
                why=each.note or f"{mind.name} asked to be brought back to it.",
                editable="content",
                about=[each.id],
                mind=mind.name,
            )
    return len(due)


def _build_contract(mind: Mind, terms: ContractTerms) -> Contract:
    if not 0 <= terms.recall_after_hours <= limits.DAYS * 24:
        raise MuseError(f"recall_after_hours must be from 0 to {limits.DAYS * 24:,}, not {terms.recall_after_hours:g}.")
    return Contract(
        title=limits.check_title(terms.title, "title of a recall contract"),
        note=limits.check_text(terms.note, "note", required=False),
        due=mind.store.clock.utc() + timedelta(seconds=round(terms.recall_after_hours * 3600)),
        scope=terms.scope,
        priority=terms.priority,
    )


def _extract_facts(mind: Mind, context: Context) -> Iterator[ProposalDraft]:
    from ...when import find_named_day, read_title

    now, why = mind.store.clock.now(), f"{mind.name} noted it from a conversation."
    parts = (context.summary, *context.key_points, *context.open_threads)
    sentences = (sentence.strip(" .") for part in parts for sentence in _SENTENCE_END.split(part))
    for words in list(dict.fromkeys(filter(None, sentences)))[:200]:
        words, key = words[: limits.TITLE_CHARS], fold(words)
        if _DECIDED.search(words) and not _UNDECIDED.search(words):
            title = f"Remember the decision: {one_line(words)}"
            yield ProposalDraft(
                title, "add_memory", {"content": words, "tags": ["decision"]}, key, why, editable="content"
            )
        day = find_named_day(words, now)
        if day and day >= now.date() and _DEADLINE.search(words):
            goal = {"title": read_title(words, now).text, "deadline": day.isoformat()}
            title = f"Keep the deadline of {day.day} {day:%b} as a goal: {one_line(words)}"
            yield ProposalDraft(title, "add_goal", goal, f"{day} {key}", why, editable="title")
