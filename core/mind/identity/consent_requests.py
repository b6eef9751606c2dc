"""Consent requests: an agent asks through the review queue, and only the user can accept."""

from collections.abc import Callable
from typing import Any

from ...errors import MuseError
from ...review.actions import ActionName
from ...review.records import Proposal
from ...review.service import Review
from ...store import Store
from ..proposals import CONSENT, MindProposals
from .consent import EMOTIONAL_TRACKING, IDENTITY_OBSERVATION, PROACTIVE_CHECK_INS, Consent, ConsentError, parse_level
from .consent_records import LEVELS

PURPOSES = {
    EMOTIONAL_TRACKING: "to record your feelings",
    IDENTITY_OBSERVATION: "to keep memories about you",
    PROACTIVE_CHECK_INS: "to send you notifications",
}


class ConsentRequests:
    """One mind's requests for a grant, a closer level or a single use."""

    def __init__(
        self, store: Store, mind: str, consent: Consent, proposals: MindProposals, review: Callable[[], Review]
    ) -> None:
        self._store = store
        self._mind = mind
        self._consent = consent
        self._proposals = proposals
        self._review = review

    def require(self, domain: str, what: str) -> None:
        """Raise unless `domain` is allowed now. If the user wants to be asked each time, ask them."""
        verdict = self._consent.decide(domain, what)
        if verdict.ask:
            title = f"Allow {self._mind} this once: {what}"
            asked = self._request(domain, title, "allow_once", {"domain": domain}, again=True)
            raise ConsentError(verdict, f"They are asked in {asked.id}. Repeat the call once they have accepted it.")
        if not verdict.allowed:
            raise ConsentError(verdict)

    def set_or_request_level(self, level: str) -> Proposal | None:
        """Set the relationship's level. An agent's raise changes nothing, and is returned as a proposal."""
        level = parse_level(level)
        if self._store.is_user or not self._consent.would_raise(level):
            self._consent.set_level(level)
            return None
        title = f"Raise your relationship with {self._mind} to {level}"
        return self._request("relationship", title, "set_relationship_level", {"level": level})

    def request_grant(self, domain: str, term: str) -> Proposal | None:
        """Ask the user for a grant; None if it is granted already.

        A relationship level in place of a term asks for that level, and for a standing grant.
        """
        domain = self._consent.parse_domain(domain)
        if term in LEVELS:
            if self._consent.would_raise(term):
                self.set_or_request_level(term)
            term = "standing"
        if self._consent.check(domain).grant == term:
            return None
        title = f"Allow {self._mind} {PURPOSES.get(domain, domain)} ({domain}, {term.replace('_', ' ')})"
        return self._request(domain, title, "grant_consent", {"domain": domain, "term": term})

    def status(self, limit: int | None = 20) -> dict[str, Any]:
        """The level, each domain's verdict, the pending requests, and the end of the log."""
        consent = self._consent
        return {
            "mind": self._mind,
            "level": consent.level(),
            "domains": [consent.check(domain) for domain in consent.domains()],
            "requests": [each for each in self._proposals.own(CONSENT) if each.status == "pending"],
            "log": consent.log(limit),
        }

    def _request(
        self, domain: str, title: str, action: ActionName, arguments: dict[str, Any], *, again: bool = False
    ) -> Proposal:
        """Ask the user to accept `action`, or return the same request if it is still pending.

        One that they rejected is refused, unless each use is to be asked `again`.
        """
        with self._store.unrecorded():
            earlier = [
                each for each in self._proposals.own(CONSENT) if (each.action, each.arguments) == (action, arguments)
            ]
            if earlier and earlier[-1].status == "pending":
                return earlier[-1]
            if earlier and earlier[-1].status == "rejected" and not again:
                raise MuseError(
                    f"The user turned that down in {earlier[-1].id}, so it is not asked again. They can set it."
                )
            logged = self._consent.add_log_entry(domain, "requested", title)
            why = f"{self._mind} asks for this. Only you can accept it."
            asked = self._review().propose(CONSENT, title, action, arguments, key=logged.id, why=why, mind=self._mind)
            # After a restore the log can give out an id that was a key before. The next entry has a new one.
            return asked or self._request(domain, title, action, arguments, again=again)
