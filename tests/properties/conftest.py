from tests.protocol.conftest import connect, launch

__all__ = ["connect", "launch"]
