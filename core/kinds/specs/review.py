"""The spec of proposals."""

from ...review.records import Proposal
from ...services import Services
from ...views.review import proposal_page
from ..spec import KindSpec


def _reject(muse: Services, proposal: Proposal) -> None:
    # The record stays, or the proposal would return.
    muse.review.reject(proposal.id)


PROPOSALS = KindSpec(Proposal, proposal_page, forget=_reject)
