"""Commands for consent."""

from ...companion import Companion
from ...mind.identity.consent_records import LEVELS, TERMS
from ...text.wording import dot_join
from ...views.mind.consent import consent_page, describe_domain, describe_verdict
from ..declaration import LIMIT, Answer, command, word

DOMAIN = word("domain")


@command("mind consent", LIMIT, live=False)
def consent(muse: Companion, limit: int = 10) -> Answer:
    """Show what you allow the mind, what it has asked for, and the latest decisions."""
    found = muse.mind().consent_requests.status(max(limit, 0))
    return Answer(found, page=lambda: consent_page(muse, found))


@command(
    "mind grant",
    DOMAIN,
    word("term", required=False, choices=TERMS),
    preview=True,
    example="mind grant emotional_tracking session",
)
def grant(muse: Companion, domain: str, term: str = "standing") -> Answer:
    """Allow the mind one domain: for good, for a session of 12 hours, or asking you each time."""
    consent = muse.mind().consent
    made = consent.grant(domain, term)
    words = describe_domain(made.domain), describe_verdict(consent.check(made.domain))
    return Answer(made, dot_join("Granted", *words), preview=dot_join("Grant", *words))


@command("mind revoke", DOMAIN, preview=True)
def revoke(muse: Companion, domain: str) -> Answer:
    """Take a grant away, at once."""
    consent = muse.mind().consent
    had, verdict = consent.revoke(domain), consent.check(domain)
    words = describe_domain(verdict.domain)
    return Answer(verdict, dot_join("Revoked" if had else "Was not granted", words), preview=dot_join("Revoke", words))


@command("mind level", word("level", required=False, choices=LEVELS), preview=True)
def level(muse: Companion, level: str = "") -> Answer:
    """Show or set how close the mind is to you. Each kind of consent needs a level as well as a grant."""
    mind = muse.mind()
    now = mind.consent.set_level(level) if level else mind.consent.level()
    return Answer({"mind": mind.name, "level": now}, f"You and {mind.name} · {now}")
