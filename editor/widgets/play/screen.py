"""A play-test: the map between a panel of orders and a panel of records."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QInputDialog, QVBoxLayout, QWidget

from ...engine.display import Button, Pick, Screen, Spot
from ...engine.game import Event, IllegalAction
from ...engine.history import History
from ...engine.ruleset import Ruleset
from ...model.scenario import Scenario
from ..mapview.view import MapView
from . import extras, ground
from .animator import Animator
from .camera import Camera
from .cards import Banner
from .choices import buttons_of
from .conductor import Conductor
from .controls import Bar, Keys, key_name
from .keyboard import Keyboard
from .marks import Marks
from .narrator import Narrator
from .orders import ADVANCE_KEY, CONFIRM_KEY, Orders
from .pointing import Errand, Pointing, shift_held
from .prompts import words
from .records import Records
from .seating import Seating
from .sheets import WHOLE_KEY
from .tools import Tools

_BACK = Button("back", "Back to the editor", "The scenario is as you left it.")
_TAKE_OVER = Button("take_over", "Play this side myself", "Carry on from here in the bot's place.")
_FRAME_MS, _SHOT_MS = 40, 2500


class PlayScreen(QWidget):
    """The scenario must have no errors once the seating's values are set."""

    left = Signal()
    # For the status bar.
    described = Signal(str)
    # A Deployment that the designer wants kept in the scenario.
    suggested = Signal(object)
    # A scenario made from the position, to be opened in the editor.
    derived = Signal(object)
    # There is a new conductor, which has not started yet.
    begun = Signal()
    refreshed = Signal()

    # The speed last chosen lasts while the program runs.
    _speed = "Normal"

    def __init__(self, scenario: Scenario, ruleset: Ruleset, seating: Seating) -> None:
        super().__init__()
        self.setObjectName("play")
        self.scenario = seating.stage(scenario)
        ruleset = ruleset.for_scenario(self.scenario)
        self.ruleset, self.seating = ruleset, seating
        self.view = MapView.of(self.scenario)
        self.marks, self.camera, self.animator = (
            Marks(self.view.scene()),
            Camera(self.view),
            Animator(self.view),
        )
        self.orders, self.records = Orders(), Records(self.scenario, ruleset)
        self.outcome = Banner("result", centred=True)
        self.keys = Keys()
        self.bar = Bar(self.keys)
        self.errand: Errand | None = None
        self.shown = Screen("", "", ())
        # What is offered once the game is over.
        self.endings: list[tuple[Button, Callable[[], object]]] = []
        # Buttons on the screen that are not the game's, by id.
        self.commands: dict[str, Callable[[], object]] = {}
        self._lay_out()
        self.setFocusProxy(self.view)
        self.pointing = Pointing(self)
        self._keyboard = Keyboard(self)
        self.tools = Tools(self, PlayScreen._speed)
        # The buttons on show, by id and by key.
        self._buttons: dict[str, Button] = {}
        self._keyed: dict[str, Button] = {}
        # Bots at full speed act many times between two frames.
        self._frame = QTimer(self, singleShot=True, interval=_FRAME_MS)
        self._frame.timeout.connect(self._catch_up)
        # A shot's words may cover a counter, so they do not stay.
        self._shot = QTimer(self, singleShot=True, interval=_SHOT_MS)
        self._shot.timeout.connect(self.marks.clear_shot)
        self.orders.chosen.connect(self.press)
        self.orders.delegate.clicked.connect(self._delegate)
        self.orders.always.clicked.connect(self._always_delegate)
        self.records.automatic.changed.connect(self._reconsider)
        self.records.clocks.expired.connect(self._time_out)
        self.records.leave.clicked.connect(self.left)
        self.tools.speed.currentIndexChanged.connect(self._set_speed)
        self.tools.speed.activated.connect(self._focus_map)
        self.keys.bind("Esc", self.cancel)
        self._seat(seating)
        self.extras = extras.install(self)
        self._start()

    @property
    def match(self) -> History:
        return self.conductor.match

    def shut_down(self) -> None:
        self._frame.stop()
        self._shot.stop()
        self.animator.stop()
        for extra in self.extras.values():
            if shut_down := getattr(extra, "shut_down", None):
                shut_down()
        self.records.clocks.run(None)
        self.conductor.shut_down()

    def add_strip(self, widget: QWidget) -> None:
        """Under the map."""
        self._middle.addWidget(widget)

    def borrow(self, errand: Errand | None) -> None:
        """Lends the clicks on the map until Esc, a right click, or the next call."""
        before, self.errand = self.errand, errand
        if before:
            before.ended()
        self.view.setFocus()
        self.refresh()

    def restart(self, seating: Seating) -> None:
        """Another game of the same scenario."""
        self.conductor.shut_down()
        self.conductor.deleteLater()
        self._seat(seating)
        self._start()

    def _lay_out(self) -> None:
        middle = self._middle = QVBoxLayout()
        middle.setSpacing(0)
        middle.addWidget(self.bar)
        middle.addWidget(self.outcome)
        middle.addWidget(self.view, 1)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self.orders)
        row.addLayout(middle, 1)
        row.addWidget(self.records)

    def _seat(self, seating: Seating) -> None:
        self.seating = seating
        self.conductor = Conductor(self, self.scenario, self.ruleset, seating, self.records.automatic.kinds)
        self.records.offer_to_automate(self.conductor.presenter.questions)
        self._narrator = Narrator(self.conductor, self.records, self.marks)
        self._narrator.clear()
        self.records.clocks.wind()
        self.animator.stop()
        self.camera.reset()
        self.conductor.happened.connect(self._tell)
        self.conductor.changed.connect(self._changed)
        self.conductor.jumped.connect(self._jump)
        self._set_speed()

    def _start(self) -> None:
        self.begun.emit()
        self.conductor.start()
        self.refresh()

    def _set_speed(self) -> None:
        PlayScreen._speed = self.tools.speed.currentText()
        self.conductor.pace = self.animator.pace = self.tools.speed.currentData()
        if not self.animator.pace:
            self.animator.stop()

    def _delegate(self) -> None:
        if self.conductor.question:
            self.conductor.delegate()

    def _always_delegate(self) -> None:
        if question := self.conductor.question:
            self.records.automatic.switch_on(question)

    def _time_out(self, side: str) -> None:
        self.conductor.time_out(side)

    def _reconsider(self) -> None:
        self.conductor.reconsider()

    def _focus_map(self) -> None:
        self.view.setFocus()

    def _tell(self, events: Sequence[Event]) -> None:
        conductor = self.conductor
        if seen := self._narrator.tell(events):
            self._shot.start()
            self.camera.sights = [] if conductor.awaits_person else seen
        if self.animator.pace:
            conductor.hold(self.animator.play(conductor.presenter.motions(conductor.common_view(), events)))

    def _jump(self) -> None:
        self.animator.stop()
        self.pointing.fan.fold()
        self._narrator.retell(self.conductor.told())

    def _changed(self) -> None:
        status, conductor = self.match.status, self.conductor
        thinking = status.turn and conductor.awaits_person and not conductor.curtained
        self.records.clocks.run(status.side if thinking else None)
        if conductor.awaits_person or conductor.is_waiting or conductor.pace or status.result:
            self.refresh()
        elif not self._frame.isActive():
            self._frame.start()

    def _catch_up(self) -> None:
        if self.conductor.awaits_person:
            self._aim_camera()
        else:
            self.refresh()

    def refresh(self) -> None:
        self._frame.stop()
        conductor = self.conductor
        screen = self.shown = conductor.screen()
        if screen.map:
            self.view.show_map(screen.map)
        self.view.tokens.show(screen.tokens)
        if self.animator.running:
            self.animator.draw()
        self.marks.present(screen)
        self.marks.refuse(None)
        self.records.cover(conductor.curtained)
        self.records.present(screen)
        self.records.briefing.read_as(conductor.reader)
        heading, prompt, notice = words(conductor, screen)
        self.outcome.setVisible(notice is not None)
        if notice:
            self.outcome.announce(*notice)
        self.orders.banner.announce(*heading)
        self.orders.present(
            screen, self.errand.prompt if self.errand else prompt, self.tools.threat is not None
        )
        self.orders.refuse(conductor.trouble)
        actions = self._actions(screen)
        self.orders.offer(*actions)
        self.orders.offer_to_decide(conductor.question is not None)
        keyed = [*((button, button.key) for button in (*buttons_of(screen.sections), *screen.keys)), *actions]
        self._buttons = {button.id: button for button, _ in keyed}
        self._keyed = {key: button for button, key in keyed if key}
        if screen.advance and not screen.advance.key:
            self._keyed[ADVANCE_KEY] = screen.advance
        self._aim_camera()
        for part in (self.tools, self.pointing, self.bar):
            part.present()
        self.refreshed.emit()

    def pick(self, pick: Pick) -> None:
        """Gives a click to the game or to the errand, and shows why if it is refused."""
        try:
            if self.errand and pick.button is None:
                if pick.spot is not None and ground.holds(self.view, pick.spot):
                    self.errand.click(pick)
            elif self.conductor.curtained and pick.button is None:
                self.orders.refuse("Press V once the other players have looked away.")
            elif self.conductor.awaits_person:
                self.conductor.pick(pick)
            elif self.conductor.is_waiting:
                self.orders.refuse("Nobody can act just now.")
        except IllegalAction as refusal:
            self._refuse(refusal.reason, refusal.rule, pick.spot)

    def cancel(self) -> None:
        self.pointing.fan.fold()
        if self.pointing.let_go():
            return
        if self.errand:
            self.borrow(None)
        elif self.conductor.awaits_person:
            self.conductor.cancel()

    def _refuse(self, reason: str, rule: str, at: Spot | None = None) -> None:
        said = reason.rstrip(".") + (f" ({self.conductor.presenter.cite(rule)})." if rule else ".")
        self.orders.refuse(said)
        self.marks.refuse(at, said)
        self.pointing.present()

    def _aim_camera(self) -> None:
        if self.isVisible():
            self.camera.aim(self.match.status, self.shown, self.conductor.awaits_person)

    def _actions(self, screen: Screen) -> list[tuple[Button, str]]:
        endings = [(button, "") for button, _ in self.endings]
        if self.match.status.result:
            return [*endings, (_BACK, "")]
        if self.conductor.trouble and not self.conductor.awaits_person:
            return [(_TAKE_OVER, ""), *endings]
        keyed = (
            (screen.keep, ""),
            (screen.assist, ""),
            (screen.confirm, CONFIRM_KEY),
            (screen.advance, CONFIRM_KEY if screen.idle and not screen.confirm else ADVANCE_KEY),
        )
        return [(button, button.key or key) for button, key in keyed if button]

    def can_press(self, name: str) -> bool:
        return name in self._buttons and self._buttons[name].enabled

    def has_button(self, name: str) -> bool:
        return name in self._buttons or any(tag.button == name for tag in self.shown.tags)

    def press(self, name: str) -> None:
        self.pointing.fan.fold()
        # From a button that was reached by Tab, the keyboard goes back to the map.
        self._focus_map()
        own = {button.id: run for button, run in self.endings} | self.commands
        own |= {_BACK.id: self.left.emit, _TAKE_OVER.id: self.conductor.take_over}
        if self.shown.assist and self.conductor.awaits_person:
            own[self.shown.assist.id] = self.conductor.assist
        if self.shown.keep and self.conductor.awaits_person:
            own[self.shown.keep.id] = self._keep_deployment
        if (button := self._buttons.get(name)) and not button.enabled:
            self._refuse(*button.why or (f"“{button.label}” is not possible now", ""))
        elif name in own:
            own[name]()
        else:
            self.pick(Pick(button=name, add=shift_held()))

    def _keep_deployment(self) -> None:
        name, accepted = QInputDialog.getText(self, "Save as a suggestion", "Name:", text="My plan")
        if accepted and name.strip():
            self.suggested.emit(self.conductor.presenter.deployment(self.conductor.view(), name.strip()))
            self.records.log.write("line", f"“{name.strip()}” is now in the scenario, for the next game.")

    def event(self, event: QEvent) -> bool:
        # Our keys win over the window's shortcuts.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            key = key_name(event)
            if self.keys.get(key) or key in (CONFIRM_KEY, *self._keyed) or (len(key) == 1 and key.isalpha()):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = key_name(event)
        if run := self.keys.get(key):
            run()
        elif key in self._keyed and not event.isAutoRepeat():
            self.press(self._keyed[key].id)
        elif key == WHOLE_KEY:
            self.records.folder.open()
        else:
            super().keyPressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        self._focus_map()
        # The map has its true size only once the window has been laid out.
        self._frame.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = min(max(round(self.width() * 0.21), 340), 420)
        self.orders.setFixedWidth(width)
        self.records.setFixedWidth(width - 10)
