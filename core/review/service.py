"""Proposing, accepting and rejecting."""

from collections.abc import Callable, Sequence
from typing import Any

from tinydb import where

from .. import limits
from ..errors import MuseError, Remedy, StoreError
from ..store import Store
from ..store.lookup import find
from .actions import ActionName
from .records import Proposal


def _fingerprints(proposal: Proposal) -> tuple[str]:
    return (proposal.fingerprint,)


def _is_pending(proposal: Proposal) -> bool:
    return proposal.status == "pending"


class Review:
    """The review queue. Nothing that it holds has any effect until it is accepted."""

    def __init__(self, store: Store, run_action: Callable[[Proposal, dict[str, Any]], object]) -> None:
        self._store = store
        self._proposals = store.table(Proposal)
        self._run_action = run_action

    def propose(
        self,
        kind: str,
        title: str,
        action: ActionName,
        arguments: dict[str, Any],
        *,
        key: str,
        why: str = "",
        editable: str = "",
        about: Sequence[str] = (),
        mind: str = "",
        confidence: float | None = None,
    ) -> Proposal | None:
        """Queue a proposal, unless one with this `kind` and `key` was ever made: a rejected one never returns."""
        from hashlib import blake2b

        fingerprint = blake2b(f"{mind}\n{kind}\n{key}".encode(errors="replace"), digest_size=12).hexdigest()
        # Within upkeep it is as unrecorded as the rest; within an import, one undo takes it back too.
        transaction = self._store.session.transaction
        with self._store.unrecorded() if transaction and not transaction.recording else self._store.change("propose"):
            if self._proposals.lookup(_fingerprints, fingerprint):
                return None
            return self._proposals.add(
                Proposal(
                    kind=kind,
                    title=title[: limits.TITLE_CHARS],
                    why=why,
                    action=action,
                    arguments=arguments,
                    editable=editable,
                    about=tuple(about),
                    mind=mind,
                    confidence=confidence,
                    fingerprint=fingerprint,
                )
            )

    def list(self, *, decided: bool = False) -> Sequence[Proposal]:
        """The proposals that wait, oldest first; with `decided`, the others too."""
        return [*self._proposals.all()] if decided else self._proposals.search(where("status") == "pending")

    def get(self, reference: str | int) -> Proposal:
        """One proposal, by its id, its number or a piece of its title."""
        return find(self._proposals, reference, _is_pending, "review")

    def accept(self, reference: str | int, *, text: str | None = None, feedback: str = "") -> Proposal:
        """Carry out a proposal, with `text` in place of its editable argument."""
        with self._store.change("accept") as transaction:
            proposal, before = self._get_pending(reference), len(transaction.writes)
            if text is not None and not proposal.editable:
                raise MuseError(f"{proposal.id} has no text to change. Accept or reject it as it is.")
            try:
                self._run_action(proposal, proposal.arguments | ({} if text is None else {proposal.editable: text}))
            except StoreError:
                raise
            except MuseError as error:
                reject = Remedy("reject", arguments=proposal.id, lead="Or")
                raise error.with_context(f"{proposal.id} cannot be carried out:", reject) from None
            made = [f"{w.area}/{w.after.id}" for w in transaction.writes[before:] if w.after and not w.before]
            return self._decide(proposal, "accepted", feedback, made=tuple(made))

    def reject(self, reference: str | int, *, feedback: str = "") -> Proposal:
        """Turn a proposal down for good."""
        with self._store.change("reject"):
            return self._decide(self._get_pending(reference), "rejected", feedback)

    def _get_pending(self, reference: str | int) -> Proposal:
        proposal = self.get(reference)
        if not _is_pending(proposal):
            raise MuseError(f"{proposal.id} was {proposal.status} already.", Remedy("review", "lists what still waits"))
        return proposal

    def _decide(self, proposal: Proposal, status: str, feedback: str, **more: Any) -> Proposal:
        feedback = limits.check_text(feedback, "feedback", required=False)
        now = self._store.clock.utc()
        return self._proposals.update(proposal, status=status, decided=now, feedback=feedback, **more)
