"""Minds, reached through their services."""

import pytest


@pytest.fixture
def mind(muse):
    """The default mind, in a home that also allows `scout`."""
    muse.configure("tenants", "scout")
    return muse.mind()


@pytest.fixture
def scout(muse, mind):
    return muse.mind("scout")


@pytest.fixture
def as_agent(muse):
    """`with as_agent():` gives the caller an agent's role."""
    return lambda: muse.acting_as("assistant", role="agent")


def ids(records):
    return [each.id for each in records]
