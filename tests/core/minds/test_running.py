from tests.core.thinking.test_running import COMPLETES  # noqa: F401
