from datetime import timedelta

import pytest

from muse.core.mind.identity.consent import ConsentError
from muse.core.mind.work.contexts import ContractTerms, latest_context, return_due_contracts, set_context


def test_the_latest_context_is_found_by_partner(mind):
    set_context(mind, "Maps", partner="Lin")
    set_context(mind, "Tea", partner="Mei")
    assert (latest_context(mind).summary, latest_context(mind, "lin").summary) == ("Tea", "Maps")


def test_an_agent_needs_consent_to_record_an_emotional_state(mind, as_agent):
    with as_agent(), pytest.raises(ConsentError):
        set_context(mind, "Maps", emotional_state="tired")
    assert latest_context(mind) is None


def test_a_contract_is_kept_once_and_comes_back_once(mind, clock):
    contracts = [ContractTerms(title="Ask about the maps"), ContractTerms(title="The move", scope="proposal")]
    for _ in range(2):
        set_context(mind, "Maps", contracts=contracts)
    assert return_due_contracts(mind) == 0
    clock.advance(timedelta(hours=24))
    assert (return_due_contracts(mind), return_due_contracts(mind)) == (2, 0)
    assert [each.title for each in (*mind.tasks.list(), *mind.proposals.own())] == [
        "Ask about the maps",
        "Take this up again: The move",
    ]


def test_decisions_are_proposed_and_open_questions_are_not(mind):
    *_, proposed = set_context(mind, "We decided on oak. We have not decided the size.", extract_facts=True)
    assert [each.title for each in proposed] == ["Remember the decision: We decided on oak"]
    assert len(mind.memories) == 0
