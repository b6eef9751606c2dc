"""Commands for the review queue."""

from collections.abc import Sequence

from ... import limits
from ...companion import Companion
from ...errors import MuseError, Remedy, StoreError, UsageError
from ...review.records import Proposal
from ...text.strings import one_line
from ...text.wording import dot_join, format_count
from ...views.review import review_page
from ..declaration import LIMIT, Answer, command, option, switch, words

IDS = words("ids", "ID", required=False, completes=("proposal",))
EVERY = switch("every", flag="all", help="Every proposal that waits")


@command("muse review", switch("decided", flag="all", help="Accepted and rejected ones too"), LIMIT, remote=True)
def review(muse: Companion, decided: bool = False, limit: int | None = None) -> Answer:
    """List what Muse or an agent proposes."""
    from ...exchange.merge_proposals import propose_script_merges

    propose_script_merges(muse)
    listed = muse.review.list(decided=decided)
    proposals = limits.take_first(listed, limit)
    is_whole_queue = len(proposals) == len(listed) > 0 and all(each.status == "pending" for each in proposals)
    return Answer(proposals, page=lambda: review_page(proposals), view="review" if is_whole_queue else "page")


def _select_ids(muse: Companion, ids: Sequence[str], every: bool) -> Sequence[str]:
    if every == bool(ids):
        raise UsageError("Give the ids of proposals, or --all.", Remedy("review", "lists them"))
    if every:
        return [proposal.id for proposal in muse.review.list()]
    return ids if all(each.rpartition("-")[2].isdecimal() for each in ids) else [" ".join(ids)]


def _decision_answer(verb: str, proposals: list[Proposal], every: bool) -> Answer:
    if len(proposals) == 1 and not every:
        return Answer(proposals[0], dot_join(verb, one_line(proposals[0].title)))
    return Answer(proposals, f"{verb} {format_count(len(proposals), 'proposal')}")


@command("muse accept", IDS, EVERY, option("text", help="Your own words for it"), remote=True)
def accept(muse: Companion, ids: Sequence[str] = (), every: bool = False, text: str | None = None) -> Answer:
    """Carry out proposals, as one change. `--all` leaves requests for consent, and what cannot be carried out."""
    if every and text is not None:
        raise UsageError("--text rewords one proposal. Give its id instead of --all.")
    from ..inbox_words import open_review

    accepted: list[Proposal] = []
    with muse.store.change("accept"):
        chosen = _select_ids(muse, ids, every)
        for each in chosen:
            try:
                if not every or muse.review.get(each).kind != "consent":
                    accepted.append(open_review(muse).accept(each, text=text))
            except MuseError as error:
                if not every or isinstance(error, StoreError):
                    raise
    answer, left = _decision_answer("Accepted", accepted, every), len(chosen) - len(accepted)
    return Answer(answer.value, dot_join(answer.say, left and f"{left:,} left for you to accept by id or reject"))


@command("muse reject", IDS, EVERY, preview=True, remote=True)
def reject(muse: Companion, ids: Sequence[str] = (), every: bool = False) -> Answer:
    """Turn proposals down. They never return."""
    with muse.store.change("reject"):
        return _decision_answer("Rejected", [muse.review.reject(each) for each in _select_ids(muse, ids, every)], every)
