"""Pages for consent: grants, decisions and the relationship."""

from collections.abc import Mapping
from typing import Any

from ...mind.identity.consent import ConsentCheck
from ...mind.identity.consent_records import LEVELS, ConsentDecision, Grant, Relationship
from ...services import Services
from ...text.wording import dot_join, format_instant
from ..page import Fields, Page, Row, Rows, Span, rows_section

_TERMS = {"standing": "until you take it back", "session": "for 12 hours", "ask_each_time": "this once"}


def describe_domain(domain: str) -> str:
    """A domain as what it lets the mind do: `Record your feelings`."""
    from ...mind.identity.consent_requests import PURPOSES

    return PURPOSES.get(domain, domain.replace("_", " ")).removeprefix("to ").capitalize()


def describe_verdict(verdict: ConsentCheck) -> str:
    """Whether the mind may, and what would change that, in words for the user."""
    if verdict.allowed and verdict.grant:
        return f"allowed, {_TERMS[verdict.grant]}"
    if verdict.ask:
        return "it asks you each time"
    if LEVELS.index(verdict.relationship) < LEVELS.index(verdict.needs_level):
        closer = f"`mind level {verdict.needs_level}`"
        return f"allowed once you set {closer}" if verdict.grant else f"not allowed; it needs your yes and {closer}"
    return "not allowed"


def grant_page(muse: Services, grant: Grant) -> Page:
    """What a grant allows, and whether it counts now."""
    consent, now = muse.mind().consent, muse.clock.now()
    verdict = consent.check(grant.domain) if grant.domain in consent.domains() else None
    facts = [
        ("Allows", describe_domain(grant.domain)),
        ("Now", describe_verdict(verdict) if verdict else "not in the settings"),
        ("Granted", format_instant(grant.updated, now)),
        ("Ends", format_instant(grant.expires, now) if grant.expires else ""),
    ]
    return Page(grant.domain, [Fields(facts)], dot_join(grant.id, grant.level))


def decision_page(muse: Services, each: ConsentDecision) -> Page:
    """One entry of the consent log."""
    facts = [("When", format_instant(each.created, muse.clock.now())), ("By", each.by), ("Detail", each.detail)]
    return Page(f"{each.domain}: {each.outcome}", [Fields(facts)], each.id)


def relationship_page(_: Services, relationship: Relationship) -> Page:
    """The level of the relationship."""
    return Page("Relationship", [Fields([("Level", relationship.level)])], relationship.id)


def consent_page(muse: Services, found: Mapping[str, Any]) -> Page:
    """Each domain, the open requests and the log, from what `ConsentRequests.status` returns."""
    now = muse.clock.now()
    domains = [
        Row(
            [
                describe_domain(each.domain),
                Span(describe_verdict(each), "good" if each.allowed else "plain"),
                Span(each.domain, "dim"),
            ],
            prompt=f"/mind {'revoke' if each.grant else 'grant'} {each.domain}",
        )
        for each in found["domains"]
    ]
    asked = [Row([Span(each.id, "dim"), each.title], f"/muse show {each.id}") for each in found["requests"]]
    log = [
        Row([Span(format_instant(e.created, now), "dim"), describe_domain(e.domain), e.outcome, Span(e.detail, "dim")])
        for e in found["log"]
    ]
    blocks = [Rows(domains), *rows_section("Waiting in review", asked), *rows_section("Log", log)]
    return Page("Consent", blocks, f"You and {found['mind']} · {found['level']}")
