"""The tool for consent."""

from typing import Any, Literal

from ...companion import Companion
from ...mind.identity.consent_records import LEVELS, Level, Term
from ...mind.service import Mind
from ..declaration import Result, Tool
from .arguments import Limit

CONSENT = Tool(
    "mind_consent",
    "What the user allows: emotional_tracking, identity_observation, proactive_check_ins. "
    "Each needs a relationship level (see mind_relate) and a grant.",
    "mind",
    default="status",
)


@CONSENT.action("check")
def check(muse: Companion, domain: str) -> Result:
    """Ask whether a domain is open."""
    consent = muse.mind().consent
    verdict = consent.check(domain)
    consent.note(verdict.domain, "allowed" if verdict.allowed else "denied", f"a check: {verdict.reason}")
    return Result(verdict)


@CONSENT.action("grant", hint="a proposal that only the user can accept")
def grant(muse: Companion, domain: str, level: Literal[Term, Level] = "standing") -> Result:
    """Ask for a grant. A relationship level in place of a term asks for that level too."""
    mind = muse.mind()
    domain = mind.consent.domain_named(domain)
    if level in LEVELS:
        if mind.consent.would_raise(level):
            mind.consent_requests.set_or_request_level(level)
        level = "standing"
    verdict = mind.consent.check(domain)
    if verdict.grant == level:
        return Result(verdict, "That is granted already.")
    asked = mind.consent_requests.request_grant(domain, level)
    return Result(
        muse.to_json(asked) | _domain_fields(mind, domain), f"Nothing is granted yet. {asked.id} waits for the user."
    )


@CONSENT.action("revoke", hint="acts at once")
def revoke(muse: Companion, domain: str) -> Result:
    """Give a grant up."""
    consent = muse.mind().consent
    consent.revoke(domain)
    return Result(consent.check(domain))


@CONSENT.action("status", "reads", "every domain, and the log")
def status(muse: Companion, limit: Limit = 20) -> Result:
    """Show where consent stands."""
    return Result(muse.mind().consent_requests.status(limit))


def _domain_fields(mind: Mind, domain: str) -> dict[str, Any]:
    verdict = mind.consent.check(domain)
    return {"domain": domain, "allowed": verdict.allowed, "needs_level": verdict.needs_level}
