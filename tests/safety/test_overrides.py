"""Unguarded, these faults end the process on Python 3.11."""

import pytest
from PySide6.QtWidgets import QFrame

from hexwright.widgets.safety.overrides import guard_overrides


class Inner(QFrame):
    def showEvent(self, event):
        self.fault()


class Outer(QFrame):
    def showEvent(self, event):
        try:
            self.inner.show()
        except Exception as error:
            self.caught = error


@pytest.mark.parametrize(
    ("fault", "kind"), [(lambda: [].pop(), IndexError), (lambda: divmod(1, 0), ZeroDivisionError)]
)
def test_a_fault_in_an_event_beneath_a_call_is_an_exception(qtbot, fault, kind):
    guard_overrides(__name__.partition(".")[0])
    outer = Outer()
    qtbot.addWidget(outer)
    outer.inner = Inner(outer)
    outer.inner.fault = fault
    outer.inner.hide()
    outer.show()
    assert isinstance(outer.caught, kind)
