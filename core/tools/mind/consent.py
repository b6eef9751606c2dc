"""The tool for consent."""

from typing import Literal

from ...companion import Companion
from ...mind.identity.consent_records import Level, Term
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
    return Result(muse.mind().consent.check_and_log(domain))


@CONSENT.action("grant", hint="a proposal that only the user can accept")
def grant(muse: Companion, domain: str, level: Literal[Term, Level] = "standing") -> Result:
    """Ask for a grant. A relationship level in place of a term asks for that level too."""
    mind = muse.mind()
    asked = mind.consent_requests.request_grant(domain, level)
    verdict = mind.consent.check(domain)
    if asked is None:
        return Result(verdict, "That is granted already.")
    fields = {"domain": verdict.domain, "allowed": verdict.allowed, "needs_level": verdict.needs_level}
    return Result(muse.to_json(asked) | fields, f"Nothing is granted yet. {asked.id} waits for the user.")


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
