import pytest

from tests.core.subscriptions.site import Site


@pytest.fixture
def site():
    with Site() as server:
        yield server
