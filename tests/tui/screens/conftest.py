import pytest

from ..sample import fill


@pytest.fixture
def full(muse):
    return fill(muse)
