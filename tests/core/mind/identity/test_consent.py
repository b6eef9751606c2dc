from datetime import timedelta

import pytest

from muse.core.errors import MuseError
from muse.core.mind.identity.consent import EMOTIONAL_TRACKING, IDENTITY_OBSERVATION, ConsentError


def test_a_domain_needs_both_its_level_and_a_grant(mind):
    consent, allowed = mind.consent, []
    for step in (
        lambda: consent.grant(IDENTITY_OBSERVATION),
        lambda: consent.set_level("familiar"),
        lambda: consent.revoke(IDENTITY_OBSERVATION),
    ):
        step()
        allowed.append(consent.check(IDENTITY_OBSERVATION).allowed)
    assert allowed == [False, True, False]
    assert [each.outcome for each in consent.log()] == ["revoked", "raised", "granted"]


def test_a_session_grant_lasts_twelve_hours(mind, clock):
    mind.consent.grant(EMOTIONAL_TRACKING, "session")
    clock.advance(timedelta(hours=11, minutes=59))
    assert mind.consent.check(EMOTIONAL_TRACKING).allowed
    clock.advance(timedelta(minutes=1))
    assert not mind.consent.check(EMOTIONAL_TRACKING).allowed


def test_an_agent_may_narrow_consent_and_never_widen_it(mind, as_agent):
    consent = mind.consent
    consent.set_level("close")
    consent.grant(EMOTIONAL_TRACKING, "ask_each_time")
    with as_agent():
        for widen, argument in (
            (consent.set_level, "bonded"),
            (consent.grant, EMOTIONAL_TRACKING),
            (consent.allow_once, EMOTIONAL_TRACKING),
        ):
            with pytest.raises(MuseError, match="Only the user"):
                widen(argument)
        assert (consent.set_level("stranger"), consent.revoke(EMOTIONAL_TRACKING)) == ("stranger", True)


def test_asking_each_time_allows_one_use_for_each_yes(muse, mind, as_agent):
    mind.consent.grant(EMOTIONAL_TRACKING, "ask_each_time")
    with as_agent(), pytest.raises(ConsentError, match="proposal-1"):
        mind.feel("Lin", "warmth", 0.5, "mutual")
    muse.review.accept("proposal-1")
    with as_agent():
        mind.feel("Lin", "warmth", 0.5, "mutual")
        with pytest.raises(ConsentError, match="proposal-2"):
            mind.feel("Lin", "warmth", 0.5, "mutual")
    assert len(mind.list_feelings()) == 1


def test_a_request_waits_once_for_the_user_and_is_not_repeated_after_a_no(muse, mind, as_agent):
    requests = mind.consent_requests
    with as_agent():
        asked = requests.set_or_request_level("close")
        assert (requests.set_or_request_level("close"), mind.consent.level()) == (asked, "stranger")
        with pytest.raises(MuseError, match="Only the user"):
            mind.proposals.decide(asked.id, accept=True)
    assert requests.status()["requests"] == [asked]
    muse.review.reject(asked.id)
    with as_agent(), pytest.raises(MuseError, match="not asked again"):
        requests.set_or_request_level("close")
