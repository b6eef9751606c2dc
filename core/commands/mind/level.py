"""The commands that only the user can run to let a mind closer. Accepting an agent's request runs them too."""

from ...companion import Companion
from ...mind.consent_records import LEVELS
from ..declaring import Answer, command, word


@command("mind level", word("level", required=False, choices=LEVELS), preview=True)
def level(muse: Companion, level: str = "") -> Answer:
    """Show or set how close the mind is to you. Each kind of consent needs a level as well as a grant."""
    mind = muse.mind()
    now = mind.consent.set_level(level) if level else mind.consent.level()
    return Answer({"mind": mind.name, "level": now}, f"You and {mind.name} · {now}")


@command("mind allow", word("domain"), listed=False)
def allow(muse: Companion, domain: str) -> Answer:
    """Allow one use of a domain that is set to ask each time."""
    grant = muse.mind().consent.allow_once(domain)
    return Answer(grant, f"Allowed once · {grant.domain}")
