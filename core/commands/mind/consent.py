"""Commands and pages for consent. Accepting an agent's request runs the same commands."""

from ...companion import Companion
from ...mind.identity.consent_records import LEVELS, TERMS, ConsentDecision, Grant, Relationship
from ...text.wording import dot_join, format_instant
from ...views.page import Fields, Page, Row, Rows, Span
from ..declaration import LIMIT, Answer, KindSpec, command, word
from .memories import listed

DOMAIN = word("domain")


def _grant_page(muse: Companion, grant: Grant) -> Page:
    from ...mind.identity.consent_requests import PURPOSES

    consent, now = muse.mind().consent, muse.clock.now()
    verdict = consent.check(grant.domain) if grant.domain in consent.domains() else None
    facts = [
        ("Allows", PURPOSES.get(grant.domain, "")),
        (
            "Now",
            dot_join("open" if verdict.allowed else "closed", verdict.reason) if verdict else "not in the settings",
        ),
        ("Granted", format_instant(grant.updated, now)),
        ("Ends", format_instant(grant.expires, now) if grant.expires else ""),
    ]
    return Page(grant.domain, [Fields(facts)], dot_join(grant.id, grant.level))


def _decision_page(muse: Companion, each: ConsentDecision) -> Page:
    facts = [("When", format_instant(each.created, muse.clock.now())), ("By", each.by), ("Detail", each.detail)]
    return Page(f"{each.domain}: {each.outcome}", [Fields(facts)], each.id)


def _forget_grant(muse: Companion, grant: Grant) -> None:
    muse.mind().consent.note(grant.domain, "revoked")
    muse.store.table(Grant, muse.mind_name).remove(grant)


GRANTS = KindSpec(
    Grant,
    _grant_page,
    editable=("term",),
    edit=lambda muse, grant, changes: muse.mind().consent.grant(grant.domain, changes["term"][-1]),
    forget=_forget_grant,
)
DECISIONS = KindSpec(ConsentDecision, _decision_page)
RELATIONSHIPS = KindSpec(
    Relationship,
    lambda _, each: Page("Relationship", [Fields([("Level", each.level)])], each.id),
    forget=lambda muse, _: muse.mind().consent.set_level("stranger"),
)


@command("mind consent", LIMIT, live=False)
def consent(muse: Companion, limit: int = 10) -> Answer:
    """Show what you allow the mind, what it has asked for, and the latest decisions."""
    from ...mind.identity.consent_requests import PURPOSES

    found, now = muse.mind().consent_requests.status(max(limit, 0)), muse.clock.now()
    domains = [
        Row(
            [
                each.domain,
                Span(PURPOSES.get(each.domain, ""), "dim"),
                Span("open", "good") if each.allowed else Span("closed", "dim"),
                Span(each.reason, "dim"),
            ],
            prompt=f"/mind {'revoke' if each.grant else 'grant'} {each.domain}",
        )
        for each in found["domains"]
    ]
    asked = [Row([Span(each.id, "dim"), each.title], f"/muse show {each.id}") for each in found["requests"]]
    log = [
        Row([Span(format_instant(e.created, now), "dim"), e.domain, e.outcome, Span(e.detail, "dim")])
        for e in found["log"]
    ]
    blocks = [Rows(domains), *listed("Waiting in review", asked), *listed("Log", log)]
    return Answer(found, page=lambda: Page("Consent", blocks, f"You and {found['mind']} · {found['level']}"))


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
    needed = consent.domains()[made.domain]
    still = consent.would_raise(needed) and f"it counts only after `mind level {needed}`"
    return Answer(
        made, dot_join(f"Granted {made.domain}", made.level, still), preview=dot_join("Grant", made.domain, still)
    )


@command("mind revoke", DOMAIN, preview=True)
def revoke(muse: Companion, domain: str) -> Answer:
    """Take a grant away, at once."""
    consent = muse.mind().consent
    had, verdict = consent.revoke(domain), consent.check(domain)
    say = f"Revoked {verdict.domain}" if had else f"{verdict.domain} was not granted"
    return Answer(verdict, say, preview=f"Revoke {verdict.domain}")


@command("mind level", word("level", required=False, choices=LEVELS), preview=True)
def level(muse: Companion, level: str = "") -> Answer:
    """Show or set how close the mind is to you. Each kind of consent needs a level as well as a grant."""
    mind = muse.mind()
    now = mind.consent.set_level(level) if level else mind.consent.level()
    return Answer({"mind": mind.name, "level": now}, f"You and {mind.name} · {now}")


@command("mind allow", DOMAIN, listed=False)
def allow(muse: Companion, domain: str) -> Answer:
    """Allow one use of a domain that is set to ask each time."""
    made = muse.mind().consent.allow_once(domain)
    return Answer(made, f"Allowed once · {made.domain}")
