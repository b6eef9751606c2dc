"""Consent: the relationship's level, the user's grants, checks against them, and the log."""

from collections.abc import Mapping
from datetime import timedelta

import msgspec
from tinydb import where

from ... import limits
from ...errors import MuseError
from ...store import Store
from .consent_records import LEVELS, TERMS, ConsentDecision, ConsentOutcome, Grant, Level, Relationship, Term

EMOTIONAL_TRACKING = "emotional_tracking"
IDENTITY_OBSERVATION = "identity_observation"
PROACTIVE_CHECK_INS = "proactive_check_ins"
SESSION_LENGTH = timedelta(hours=12)

_DOMAINS: Mapping[str, Level] = {
    EMOTIONAL_TRACKING: "stranger",
    IDENTITY_OBSERVATION: "familiar",
    PROACTIVE_CHECK_INS: "close",
}


class ConsentCheck(msgspec.Struct, frozen=True, kw_only=True):
    """Whether a domain is open now, and why."""

    domain: str
    allowed: bool
    reason: str
    needs_level: Level
    relationship: Level
    grant: Term | None
    ask: bool = False
    """Nothing is missing but the user's yes to this one use."""


def _describe_request(verdict: ConsentCheck) -> str:
    """The one call that asks for every step that is missing."""
    is_too_distant = LEVELS.index(verdict.relationship) < LEVELS.index(verdict.needs_level)
    level = f" and level {verdict.needs_level}" if is_too_distant else ""
    asked = "both" if is_too_distant and not verdict.grant else "it"
    return f"Ask for {asked} with mind_consent `grant`, domain {verdict.domain}{level}; only the user can accept."


class ConsentError(MuseError):
    """The user has not agreed to this."""

    def __init__(self, verdict: ConsentCheck, next_step: str = "") -> None:
        super().__init__(
            f"Nothing was recorded: that needs the user's consent to {verdict.domain}, and {verdict.reason}. "
            + (next_step or _describe_request(verdict))
        )
        self.verdict = verdict


def parse_level(word: str) -> Level:
    """The level that `word` spells."""
    return LEVELS[LEVELS.index(limits.check_choice(word, "relationship level", LEVELS))]


class Consent:
    """What the user allows one mind. Only the user widens it; anyone may narrow it."""

    def __init__(self, store: Store, mind: str, more_domains: Mapping[str, str]) -> None:
        self._store = store
        self._more_domains = more_domains
        self._relationships = store.table(Relationship, mind)
        self._grants = store.table(Grant, mind)
        self._log = store.table(ConsentDecision, mind)

    def domains(self) -> dict[str, Level]:
        """Each domain with the least level that it needs. Settings add to the three built in, and cannot ease them."""
        domains: dict[str, Level] = dict(_DOMAINS)
        for name, level in self._more_domains.items():
            domains.setdefault(name.lower(), parse_level(level))
        return domains

    def parse_domain(self, word: str) -> str:
        """The domain that `word` spells."""
        return limits.check_choice(word, "consent domain", self.domains())

    def level(self) -> Level:
        """Where the relationship stands."""
        stored = next(iter(self._relationships.all()), None)
        return stored.level if stored else "stranger"

    def would_raise(self, level: str) -> bool:
        """Whether `level` is closer than the present one."""
        return LEVELS.index(parse_level(level)) > LEVELS.index(self.level())

    def set_level(self, level: str) -> Level:
        """Move the relationship. Grants stay, but count only while the level is high enough for them."""
        wanted = parse_level(level)
        with self._store.change("level", wanted):
            if (before := self.level()) != wanted:
                if raised := self.would_raise(wanted):
                    self._require_user("raise the relationship's level")
                if stored := next(iter(self._relationships.all()), None):
                    self._relationships.update(stored, level=wanted)
                else:
                    self._relationships.add(Relationship(level=wanted))
                self.add_log_entry("relationship", "raised" if raised else "lowered", f"from {before} to {wanted}")
        return wanted

    def grants(self) -> list[Grant]:
        """The grants that have not run out."""
        now = self._store.clock.utc()
        return [grant for grant in self._grants.all() if grant.expires is None or grant.expires > now]

    def grant(self, domain: str, term: str = "standing") -> Grant:
        """Grant a domain: standing, for one session, or to be asked each time."""
        domain, wanted = (
            self.parse_domain(domain),
            TERMS[TERMS.index(limits.check_choice(term, "kind of grant", TERMS))],
        )
        self._require_user("grant consent")
        expires = self._store.clock.utc() + SESSION_LENGTH if wanted == "session" else None
        with self._store.change("grant", domain):
            self.add_log_entry(domain, "granted", wanted)
            if stored := self._stored_grant(domain):
                return self._grants.update(stored, level=wanted, expires=expires, approvals=0)
            return self._grants.add(Grant(domain=domain, level=wanted, expires=expires))

    def allow_once(self, domain: str) -> Grant:
        """Allow one use of a domain that is set to ask each time."""
        domain = self.parse_domain(domain)
        self._require_user("allow this")
        with self._store.change("allow", domain):
            grant = self._stored_grant(domain)
            if grant is None or grant.level != "ask_each_time":
                raise MuseError(f"{domain} is not set to ask each time, so there is nothing to allow once.")
            self.add_log_entry(domain, "granted", "once")
            return self._grants.update(grant, approvals=grant.approvals + 1)

    def revoke(self, domain: str) -> bool:
        """Take a grant away at once. Return whether there was one."""
        domain = self.parse_domain(domain)
        with self._store.change("revoke", domain):
            self.add_log_entry(domain, "revoked")
            if grant := self._stored_grant(domain):
                self._grants.remove(grant)
        return grant is not None

    def check(self, domain: str) -> ConsentCheck:
        """Whether `domain` is open. It neither logs nor uses anything up."""
        domain = self.parse_domain(domain)
        needed, level = self.domains()[domain], self.level()
        grant = next((grant for grant in self.grants() if grant.domain == domain), None)
        allowed = ask = False
        if LEVELS.index(level) < LEVELS.index(needed):
            reason = f"the relationship is at {level} where {needed} is needed"
            reason += "" if grant else ", and it has not been granted"
        elif grant is None:
            reason = "the session's grant has ended" if self._stored_grant(domain) else "it has not been granted"
        elif grant.level == "ask_each_time" and not grant.approvals:
            reason, ask = "the user wants to be asked each time", True
        else:
            reason, allowed = "allowed once" if grant.level == "ask_each_time" else f"a {grant.level} grant", True
        term = grant.level if grant else None
        return ConsentCheck(
            domain=domain, allowed=allowed, reason=reason, needs_level=needed, relationship=level, grant=term, ask=ask
        )

    def check_and_log(self, domain: str, what: str = "a check") -> ConsentCheck:
        """Check `domain` and log the verdict. `what` names the act, never its words."""
        verdict = self.check(domain)
        self.add_log_entry(verdict.domain, "allowed" if verdict.allowed else "denied", f"{what}: {verdict.reason}")
        return verdict

    def decide(self, domain: str, what: str) -> ConsentCheck:
        """Check and log one use of `domain`, and use up a single approval."""
        with self._store.unrecorded():
            verdict = self.check_and_log(domain, what)
            if verdict.allowed and (grant := self._stored_grant(verdict.domain)) and grant.approvals:
                self._grants.update(grant, approvals=grant.approvals - 1)
        return verdict

    def add_log_entry(self, domain: str, outcome: ConsentOutcome, detail: str = "") -> ConsentDecision:
        """Add a line to the log. No undo removes it."""
        with self._store.unrecorded():
            return self._log.add(ConsentDecision(domain=domain, outcome=outcome, by=self._store.actor, detail=detail))

    def log(self, limit: int | None = None) -> list[ConsentDecision]:
        """The decisions, newest first."""
        return list(self._log.all())[::-1][:limit]

    def _stored_grant(self, domain: str) -> Grant | None:
        return self._grants.first(where("domain") == domain)

    def _require_user(self, act: str) -> None:
        if not self._store.is_user:
            raise MuseError(f"Only the user can {act}, from the dashboard or the shell.")
