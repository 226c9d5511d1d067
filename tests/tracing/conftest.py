from tests.window.conftest import basic, blank, launch, user

__all__ = ["basic", "blank", "launch", "user"]
