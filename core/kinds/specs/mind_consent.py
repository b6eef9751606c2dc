"""Kind specs for consent: grants, decisions and the relationship."""

from ...mind.identity.consent_records import ConsentDecision, Grant, Relationship
from ...services import Services
from ...views.mind.consent import decision_page, grant_page, relationship_page
from ..spec import KindSpec


def _forget_grant(muse: Services, grant: Grant) -> None:
    muse.mind().consent.add_log_entry(grant.domain, "revoked")
    muse.store.table(Grant, muse.mind_name).remove(grant)


GRANTS = KindSpec(
    Grant,
    grant_page,
    editable=("term",),
    edit=lambda muse, grant, changes: muse.mind().consent.grant(grant.domain, changes["term"][-1]),
    forget=_forget_grant,
)
DECISIONS = KindSpec(ConsentDecision, decision_page)
RELATIONSHIPS = KindSpec(
    Relationship,
    relationship_page,
    forget=lambda muse, _: muse.mind().consent.set_level("stranger"),
)
