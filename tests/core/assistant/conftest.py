import pytest

from tests.model_server import serve_model


@pytest.fixture
def server(muse):
    with serve_model(muse) as running:
        yield running
