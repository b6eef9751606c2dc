"""Where consent meets the review queue: what an agent asks for, only the user can accept."""

from typing import Any

from ...errors import MuseError
from ...review.records import Proposal
from ..service import Mind
from .consent import EMOTIONAL_TRACKING, IDENTITY_OBSERVATION, PROACTIVE_CHECK_INS, ConsentError, parse_level

CONSENT = "consent"
"""The kind of proposal that no agent may decide."""
PURPOSES = {
    EMOTIONAL_TRACKING: "to record your feelings",
    IDENTITY_OBSERVATION: "to keep memories about you",
    PROACTIVE_CHECK_INS: "to send you notifications",
}


def require_consent(mind: Mind, domain: str, what: str) -> None:
    """Pass the gate or raise. Where the user wants to be asked each time, they are."""
    verdict = mind.consent.decide(domain, what)
    if verdict.ask:
        title = f"Allow {mind.name} this once: {what}"
        asked = request_consent(mind, domain, title, "mind allow", {"domain": domain}, again=True)
        raise ConsentError(verdict, f"They are asked in {asked.id}. Repeat the call once they have accepted it.")
    if not verdict.allowed:
        raise ConsentError(verdict)


def request_consent(
    mind: Mind, domain: str, title: str, command: str, arguments: dict[str, Any], *, again: bool = False
) -> Proposal:
    """Ask the user to run `command`, or return the same request if it still waits.

    One that they turned down is refused, unless each use is to be asked `again`.
    """
    with mind.store.unrecorded():
        earlier = [
            each for each in mind.proposals.own(CONSENT) if (each.command, each.arguments) == (command, arguments)
        ]
        if earlier and earlier[-1].status == "pending":
            return earlier[-1]
        if earlier and earlier[-1].status == "rejected" and not again:
            raise MuseError(
                f"The user turned that down in {earlier[-1].id}, so it is not asked again. They can set it."
            )
        logged = mind.consent.note(domain, "requested", title)
        why = f"{mind.name} asks for this. Only you can accept it."
        asked = mind.muse.review.propose(CONSENT, title, command, arguments, key=logged.id, why=why, mind=mind.name)
        if asked is None:  # a restore has turned the log's numbers back; this line moved them on
            return request_consent(mind, domain, title, command, arguments, again=again)
        return asked


def set_or_request_level(mind: Mind, level: str) -> Proposal | None:
    """Set the relationship's level. An agent's raise changes nothing, and is returned as a proposal."""
    level = parse_level(level)
    if mind.is_user or not mind.consent.would_raise(level):
        mind.consent.set_level(level)
        return None
    title = f"Raise your relationship with {mind.name} to {level}"
    return request_consent(mind, "relationship", title, "mind level", {"level": level})


def request_grant(mind: Mind, domain: str, term: str) -> Proposal:
    """Ask the user for a grant."""
    title = f"Allow {mind.name} {PURPOSES.get(domain, domain)} ({domain}, {term.replace('_', ' ')})"
    return request_consent(mind, domain, title, "mind grant", {"domain": domain, "term": term})


def consent_status(mind: Mind, limit: int | None = 20) -> dict[str, Any]:
    """The level, each domain's verdict, the requests that wait, and the end of the log."""
    consent = mind.consent
    return {
        "mind": mind.name,
        "level": consent.level(),
        "domains": [consent.check(domain) for domain in consent.domains()],
        "requests": [each for each in mind.proposals.own(CONSENT) if each.status == "pending"],
        "log": consent.log(limit),
    }
