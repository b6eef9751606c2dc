from tests.core.tools.mind.conftest import tool  # noqa: F401
