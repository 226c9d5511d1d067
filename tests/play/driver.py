"""Plays a `PlayScreen` as a person does: with real clicks and keys, and nothing else."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QScrollArea

from hexwright.engine.places import hex_of
from hexwright.rulesets.ogre import actions

LEFT = Qt.MouseButton.LeftButton


def find_button(screen, name):
    """The visible button with this id, or None."""
    QApplication.processEvents()
    return next((each for each in screen.findChildren(QAbstractButton, name) if each.isVisible()), None)


def click_button(qtbot, screen, name):
    button = find_button(screen, name)
    assert button is not None, f"there is no button {name!r}"
    assert button.isEnabled(), f"the button {name!r} is disabled"
    for area in screen.findChildren(QScrollArea):
        if area.isAncestorOf(button):
            area.ensureWidgetVisible(button, 0, 0)
    qtbot.mouseClick(button, LEFT)


def hex_named(screen, label):
    frame = screen.view.hexmap.frame
    return next(at for at in screen.view.hexmap.terrain if frame.label(at) == label)


def click_hex(qtbot, screen, at, token=None):
    """`at` is a hex or its label. `token` picks one counter of a stack."""
    qtbot.mouseClick(screen.view.viewport(), LEFT, pos=_position(screen, at, token))


def hover_hex(qtbot, screen, at):
    # A move to where the pointer already is sends no event.
    for offset in (QPoint(2, 2), QPoint()):
        qtbot.mouseMove(screen.view.viewport(), _position(screen, at, None) + offset)
        QApplication.processEvents()


def press(qtbot, screen, key):
    qtbot.keyClick(screen.view, key)


def set_speed(qtbot, screen, name):
    speed = screen.records.speed
    qtbot.keyClick(speed, Qt.Key.Key_Home)
    for _ in range(speed.findText(name)):
        qtbot.keyClick(speed, Qt.Key.Key_Down)
    assert speed.currentText() == name


def wait_for_person(qtbot, screen, timeout=60_000):
    """Until a person must act, a bot has stopped, or the game is over."""
    conductor = screen.conductor
    qtbot.waitUntil(
        lambda: bool(conductor.awaits_person or conductor.trouble or screen.match.status.result),
        timeout=timeout,
    )


def play_by_clicks(qtbot, screen, bot="standard", watch=None):
    """Plays every person's seat to the result, doing by clicks what a bot would do. Returns the result.

    `watch` is called with each action before it is made.
    """
    set_speed(qtbot, screen, "Instant")
    match, advisers = screen.match, {}
    while True:
        wait_for_person(qtbot, screen)
        assert not screen.conductor.trouble, screen.conductor.trouble
        if match.status.result:
            return match.status.result
        side = match.status.side
        if side not in advisers:
            advisers[side] = match.bot(side, bot)
        action, done = advisers[side].decide(match.view(side)), len(match.actions)
        if watch:
            watch(action)
        perform(qtbot, screen, action)
        assert len(match.actions) > done, f"{action} was not made: {screen.orders.refusal.text()}"


def perform(qtbot, screen, action):
    """Makes an Ogre action. A move goes to the same hex, by the way that the screen chooses."""
    state = screen.match.state
    press(qtbot, screen, Qt.Key.Key_Escape)
    if hasattr(action, "unit"):
        _select(qtbot, screen, state.units[action.unit])
    match action:
        case actions.Buy():
            if find_button(screen, f"squads:{action.count}"):
                click_button(qtbot, screen, f"squads:{action.count}")
            click_button(qtbot, screen, f"buy:{action.group}:{action.budget}:{action.kind}")
            if action.at is not None:
                click_hex(qtbot, screen, hex_of(action.at))
        case actions.Deploy(at=None):
            click_button(qtbot, screen, "lift")
        case actions.Deploy():
            click_hex(qtbot, screen, hex_of(action.at))
        case actions.Sell():
            click_button(qtbot, screen, "sell")
        case actions.Split():
            click_button(qtbot, screen, f"split:{action.count}")
        case actions.Combine():
            click_button(qtbot, screen, f"combine:{action.other}")
        case actions.StandApart():
            click_button(qtbot, screen, "stand_apart")
        case actions.Move():
            _go(qtbot, screen, state.units[action.unit], action.path, "stop_there")
        case actions.Ram(path=()):
            click_button(qtbot, screen, f"ram:{action.target}")
        case actions.Ram():
            _go(qtbot, screen, state.units[action.unit], action.path, "confirm", action.target)
        case actions.Leave(path=()):
            click_button(qtbot, screen, f"exit:{action.exit}")
        case actions.Leave():
            _go(qtbot, screen, state.units[action.unit], action.path, "confirm")
        case actions.Attack():
            _attack(qtbot, screen, action)
        case actions.EndPhase():
            click_button(qtbot, screen, "end_phase")


def _position(screen, at, token):
    at = hex_named(screen, at) if isinstance(at, str) else at
    screen.view.reveal([at])
    if token is None:
        return screen.view.position_of(at)
    return screen.view.mapFromScene(QPointF(screen.view.tokens.item(str(token)).pos()))


def _is_selected(screen, unit):
    return screen.view.tokens.item(str(unit.id)).token.selected


def _click_unit(qtbot, screen, unit):
    click_hex(qtbot, screen, hex_of(unit.at), unit.id)


def _select(qtbot, screen, unit):
    if unit.at is None:
        if not find_button(screen, f"unit:{unit.id}").isChecked():
            click_button(qtbot, screen, f"unit:{unit.id}")
    elif not _is_selected(screen, unit):
        _click_unit(qtbot, screen, unit)


def _go(qtbot, screen, unit, path, answer, target=None):
    state = screen.match.state
    # The screen takes the cheapest way, so a detour over an enemy needs a click of its own.
    detours = [at for at in path[:-1] if any(other.side != unit.side for other in state.stack(at))]
    marked = screen.marks.highlights
    ends = [at for at in (*detours, *reversed(path)) if at != unit.at and hex_of(at) in marked]
    assert ends, f"none of the path of {unit.name} is highlighted"
    last, done = ends[0] == path[-1], len(screen.match.actions)
    click_hex(qtbot, screen, hex_of(ends[0]), target if last else None)
    if len(screen.match.actions) == done:
        click_button(qtbot, screen, answer if last else "stop_there")


def _attack(qtbot, screen, attack):
    units = screen.match.state.units
    _click_unit(qtbot, screen, units[attack.target])
    if attack.part:
        click_button(qtbot, screen, f"part:{attack.part}")
    firers = [units[each] for each in dict.fromkeys(shot.unit for shot in attack.shots)]
    for unit in firers:
        _click_unit(qtbot, screen, unit)
    for unit in firers:
        wanted = {shot.weapon: shot.count for shot in attack.shots if shot.unit == unit.id}
        for weapon in (*wanted, *(each for each in unit.weapons if each not in wanted)):
            name = f"weapon:{unit.id}:{weapon}:{wanted.get(weapon, 0)}"
            if (button := find_button(screen, name)) and not button.isChecked():
                click_button(qtbot, screen, name)
    done = len(screen.match.actions)
    press(qtbot, screen, Qt.Key.Key_Return)
    made = screen.match.actions[done:][:1]
    assert made and (set(made[0].shots), made[0].target, made[0].part) == (
        set(attack.shots),
        attack.target,
        attack.part,
    ), f"{attack} came out as {made}"
