"""A mind's part of the review queue: what it may add, see and decide."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, cast

from tinydb import where

from ..errors import MuseError, NotFoundError, Remedy
from ..review.actions import ActionName, get_action
from ..review.records import CONFLICT, Proposal
from ..review.service import Review
from ..store import Store
from ..store.records import MIND
from ..text.strings import fold, one_line
from .access import AreaAccess
from .memory.records import Tuning

CONSENT = "consent"
"""The kind of proposal that no agent may decide."""
_MAX_PER_KIND = 4
_MAX_PENDING = 8
_REJECTION_COOLDOWN = timedelta(days=7)
_MAX_REQUESTED = {"fact": 12}  # an agent asks for these, so other kinds do not count against them
DEFAULT_THRESHOLD = 0.5


@dataclass(frozen=True)
class ProposalDraft:
    """A proposal before it is queued. No two of a kind with the same `key` are ever made."""

    title: str
    action: ActionName
    arguments: dict[str, Any]
    key: str
    why: str = ""
    about: Sequence[str] = ()
    editable: str = ""
    confidence: float | None = None


class MindProposals:
    """One mind's view of the review queue, with limits on how much it may propose."""

    def __init__(self, store: Store, mind: str, access: AreaAccess, review: Callable[[], Review]) -> None:
        self._store = store
        self._mind = mind
        self._access = access
        self._review = review
        self._table = store.table(Proposal)
        self._tunings = store.table(Tuning, mind)

    def own(self, kind: str = "") -> list[Proposal]:
        """This mind's proposals, decided or not, oldest first."""
        own = where("mind") == self._mind
        return self._table.search(own & (where("kind") == kind) if kind else own)

    def count_free_slots(self, kind: str) -> int:
        """How many more of `kind` may be proposed now.

        A proposal holds its slot while it waits, for its day if it is accepted, and for a week if it is rejected.
        Once many wait, a kind gets a slot only if it has none.
        """
        clock, made = self._store.clock, self.own()
        waiting = Counter(each.kind for each in made if each.status == "pending")
        if kind in _MAX_REQUESTED:
            return max(_MAX_REQUESTED[kind] - waiting[kind], 0)
        today, cooldown_start = clock.today(), clock.utc() - _REJECTION_COOLDOWN
        held = sum(
            each.decided is None
            or (each.decided > cooldown_start if each.status == "rejected" else clock.day(each.created) == today)
            for each in made
            if each.kind == kind
        )
        unrequested = sum(count for each, count in waiting.items() if each not in (*_MAX_REQUESTED, CONSENT))
        return max(min(_MAX_PER_KIND - held, max(_MAX_PENDING - unrequested, int(not waiting[kind]))), 0)

    def offer(self, kind: str, drafts: Iterable[ProposalDraft]) -> list[Proposal]:
        """Propose the first `drafts` that are new, as far as there is room. Find them before: this takes the lock."""
        listed, made = list(drafts), list[Proposal]()
        if not listed:
            return made
        with self._store.unrecorded():
            free = self.count_free_slots(kind)
            for each in listed:
                if len(made) < free and (
                    proposal := self._review().propose(
                        kind,
                        each.title,
                        each.action,
                        each.arguments,
                        key=each.key,
                        why=each.why,
                        editable=each.editable,
                        about=each.about,
                        mind=self._mind,
                        confidence=each.confidence,
                    )
                ):
                    made.append(proposal)
        return made

    def withdraw(self, gone: Collection[str]) -> int:
        """Drop, inside the open change, the waiting proposals about records of this mind that are gone."""
        stale = [each for each in self._table.search(where("status") == "pending") if is_about(each, self._mind, gone)]
        for proposal in stale:
            self._table.remove(proposal)
        return len(stale)

    def redirect(self, moved: Mapping[str, str]) -> None:
        """After a merge, point the pending proposals about each removed memory at the one that was kept."""
        for proposal in self.own():
            about = tuple(moved.get(each, each) for each in proposal.about)
            # One about both memories is the merge being accepted; otherwise upkeep withdraws it.
            if proposal.status == "pending" and about != proposal.about and len(set(about)) == len(about):
                arguments = {name: _replace_ids(value, moved) for name, value in proposal.arguments.items()}
                self._table.update(proposal, about=about, arguments=arguments)

    def visible(self, status: str | None = "pending", kind: str = "") -> list[Proposal]:
        """This mind's proposals and those common to all, without any that tell of an area closed to the caller."""
        found = self._table.search(where("status") == status) if status else self._table.all()
        return [each for each in found if kind in ("", each.kind) and self._is_visible(each)]

    def decide(self, reference: str, *, accept: bool, feedback: str = "") -> Proposal:
        """Accept or reject a proposal. Another mind's is answered as if there were none."""
        with self._store.change("accept" if accept else "reject"):
            wanted = fold(reference).removeprefix("#")
            proposal = self._table.get(wanted if "-" in wanted else f"proposal-{wanted}")
            if proposal is None or not self._is_visible(proposal):
                raise NotFoundError(f"No proposal has the id “{one_line(reference, 60)}”. Action `list` shows them.")
            action = get_action(proposal.action)
            user_only = action.user_only or proposal.kind == CONSENT or (action.area == MIND and not proposal.mind)
            if user_only and not self._store.is_user:
                raise MuseError(
                    "", Remedy("muse review", lead=f"Only the user can decide {proposal.id}, in the dashboard or with")
                )
            review = self._review()
            return (review.accept if accept else review.reject)(proposal.id, feedback=feedback)

    def stats(self) -> dict[str, Any]:
        """Counts by status and kind, the accept rate, and the threshold for links."""
        seen = self.visible(None)
        kinds = {
            kind: _count_by_status([each for each in seen if each.kind == kind]) for kind in {p.kind: 0 for p in seen}
        }
        return {**_count_by_status(seen), "by_kind": kinds, "threshold": self.threshold()}

    def threshold(self) -> float:
        """How alike two memories must be, from 0 to 1, for a link to be proposed."""
        return next((tuning.threshold for tuning in self._tunings.all()), DEFAULT_THRESHOLD)

    def set_threshold(self, threshold: float) -> None:
        """Store a tuned threshold."""
        with self._store.unrecorded():
            if tuning := next(iter(self._tunings.all()), None):
                self._tunings.update(tuning, threshold=threshold)
            else:
                self._tunings.add(Tuning(threshold=threshold))

    def _is_visible(self, proposal: Proposal) -> bool:
        if proposal.mind not in ("", self._mind) or (proposal.kind == CONFLICT and not self._store.is_user):
            return False
        areas = {get_action(proposal.action).area} - {"", MIND}
        if any(each.startswith("person-") for each in proposal.about):
            areas.add("people")
        if not (areas or proposal.mind):
            areas = {"plans", "feed", "people"}
        return all(map(self._access.allows, areas))


def is_about(proposal: Proposal, mind: str, ids: Collection[str]) -> bool:
    """Whether `proposal` speaks of any of `ids` in `mind`. Another mind's names them as mind/NAME/memory-1."""
    named = proposal.about if proposal.mind == mind else [each for each in proposal.about if "/" in each]
    return any(each.removeprefix(f"mind/{mind}/") in ids for each in named)


def _replace_ids(value: Any, moved: Mapping[str, str]) -> Any:
    if isinstance(value, list):
        return [moved.get(each, each) for each in cast(list[str], value)]
    return moved.get(str(value), value)


def _count_by_status(proposals: Sequence[Proposal]) -> dict[str, Any]:
    counts = Counter(proposal.status for proposal in proposals)
    decided = counts["accepted"] + counts["rejected"]
    rate = round(counts["accepted"] / decided, 2) if decided else None
    return {**{status: counts[status] for status in ("pending", "accepted", "rejected")}, "accept_rate": rate}
