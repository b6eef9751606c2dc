from ..screens.conftest import full

__all__ = ["full"]
