"""Plays a `PlayScreen` as a person does: with real clicks and keys, and nothing else."""

from dataclasses import replace

from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QScrollArea

from hexwright.engine.places import hex_of
from hexwright.rulesets.ogre import actions, decisions
from hexwright.rulesets.ogre.presenter import waiting
from hexwright.rulesets.ogre.train import running, yard
from tests.window.user import move_pointer

LEFT = Qt.MouseButton.LeftButton
NO_KEY, SHIFT, CTRL = (
    Qt.KeyboardModifier.NoModifier,
    Qt.KeyboardModifier.ShiftModifier,
    Qt.KeyboardModifier.ControlModifier,
)


def find_button(screen, name):
    """The visible button with this id, or None."""
    QApplication.processEvents()
    return next((each for each in screen.findChildren(QAbstractButton, name) if each.isVisible()), None)


def click_button(qtbot, screen, name, held=NO_KEY):
    button = find_button(screen, name)
    assert button is not None, f"there is no button {name!r}"
    assert button.isEnabled(), f"the button {name!r} is disabled"
    for area in screen.findChildren(QScrollArea):
        if area.isAncestorOf(button):
            area.ensureWidgetVisible(button, 0, 0)
    qtbot.mouseClick(button, LEFT, held)


def hex_named(screen, label):
    frame = screen.view.hexmap.frame
    return next(at for at in screen.view.hexmap.terrain if frame.label(at) == label)


def click_hex(qtbot, screen, at, token=None, held=NO_KEY):
    """`at` is a hex or its label. `token` picks one counter of a stack."""
    qtbot.mouseClick(screen.view.viewport(), LEFT, held, _position(screen, at, token))


def hold_still(qtbot, screen):
    """A frame that is still due may move the camera, and the view then forgets the pointer."""
    QApplication.processEvents()
    qtbot.waitUntil(lambda: not screen._frame.isActive())


def hover_hex(qtbot, screen, at):
    hold_still(qtbot, screen)
    move_pointer(screen.view.viewport(), _position(screen, at, None))
    QApplication.processEvents()


def drag(qtbot, screen, start, end):
    port = screen.view.viewport()
    qtbot.mousePress(port, LEFT, pos=_position(screen, start, None))
    qtbot.mouseMove(port, _position(screen, end, None))
    qtbot.mouseRelease(port, LEFT, pos=_position(screen, end, None))


def press(qtbot, screen, key, held=NO_KEY):
    qtbot.keyClick(screen.view, key, held)


def set_speed(qtbot, screen, name):
    speed = screen.tools.speed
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
    if screen.conductor.curtained:
        click_button(qtbot, screen, "uncover")
    if state.decision and not isinstance(action, actions.Attack):
        _answer(qtbot, screen, action)
        return
    if hasattr(action, "unit") and not isinstance(action, actions.SetSpeed):
        action = replace(action, unit=_listed(screen, state.units[action.unit]).id)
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
        case actions.Deploy() if action.at == state.units[action.unit].at:
            click_button(qtbot, screen, "on_road")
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
        case actions.Overrun():
            _overrun(qtbot, screen, action)
        case actions.Mount():
            click_button(qtbot, screen, f"mount:{action.carrier}")
        case actions.Dismount():
            click_button(qtbot, screen, "dismount")
        case actions.Demolish():
            _demolish(qtbot, screen, action)
        case actions.Launch():
            click_button(qtbot, screen, "mode:missiles")
            for strike in action.strikes:
                # Missiles beyond the map share a button, and Shift takes the next of them.
                listed = find_button(screen, f"missile:{strike.unit}")
                _switch_on(qtbot, screen, f"missile:{strike.unit}")
                click_hex(qtbot, screen, hex_of(strike.at), held=NO_KEY if listed else SHIFT)
            click_button(qtbot, screen, "confirm")
        case actions.RunTrain():
            offered = [run.action for run in running.runs(state, state.units[action.unit])]
            click_button(qtbot, screen, f"run:{offered.index(action)}")
        case actions.SetSpeed():
            front = yard.halves(state, state.units[action.unit])[0]
            click_button(qtbot, screen, f"speed:{front.id}:{action.speed}")
        case actions.Uncouple():
            click_button(qtbot, screen, "uncouple")
        case actions.ArmTrain():
            click_button(qtbot, screen, f"guns:{action.group}:{action.budget}:{action.guns}")
        case actions.BlockTrack():
            click_button(qtbot, screen, "block_track")
        case _:
            raise AssertionError(f"no clicks make {action}")


def _answer(qtbot, screen, action):
    match action:
        case actions.Pass():
            click_button(qtbot, screen, "pass")
        case actions.Scrap():
            click_button(qtbot, screen, f"scrap:{action.unit}")
        case actions.Dismount():
            click_button(qtbot, screen, f"dismount:{action.unit}")
        case actions.GroupSquads():
            shapes = [_shape(screen, each) for each in decisions.answers(screen.conductor.view())]
            click_button(qtbot, screen, f"group:{shapes.index(_shape(screen, action))}")
        case actions.Ram():
            click_button(qtbot, screen, f"ram:{action.unit}:{action.target}")
        case actions.Intercept():
            click_button(qtbot, screen, f"intercept:{action.unit}:{action.weapon}")
        case actions.Fly():
            click_hex(qtbot, screen, hex_of(action.path[-1]))
        case _:
            raise AssertionError(f"no clicks answer with {action}")


def _shape(screen, grouping):
    """Which counter a squad comes from makes no difference."""
    units = screen.match.state.units
    return sorted(sorted(units[each].type for each in group) for group in grouping.groups)


def _switch_on(qtbot, screen, name):
    if (button := find_button(screen, name)) and not button.isChecked():
        click_button(qtbot, screen, name)


def _overrun(qtbot, screen, overrun):
    state = screen.match.state
    first, *others = overrun.approaches
    _select(qtbot, screen, lead := _listed(screen, state.units[first.unit]))
    if first.path:
        enemies = [each.id for each in state.stack(first.path[-1]) if each.side != state.side]
        click_hex(qtbot, screen, hex_of(first.path[-1]), enemies[0])
    else:
        click_button(qtbot, screen, "overrun_here")
    for approach in others:
        click_button(qtbot, screen, f"join:{first.unit if approach.unit == lead.id else approach.unit}")
    click_button(qtbot, screen, "overrun" if find_button(screen, "overrun") else "confirm")


def _demolish(qtbot, screen, action):
    click_button(qtbot, screen, "mode:terrain")
    click_hex(qtbot, screen, hex_of(action.at))
    _switch_on(qtbot, screen, f"site:{action.aim}:{action.at}:{action.across}")
    for shot in action.shots:
        _switch_on(qtbot, screen, f"firer:{shot.unit}")
    _choose_weapons(qtbot, screen, action.shots)
    click_button(qtbot, screen, "confirm")


def _choose_weapons(qtbot, screen, shots):
    for unit in dict.fromkeys(shot.unit for shot in shots):
        wanted = {shot.weapon: shot.count for shot in shots if shot.unit == unit}
        unwanted = (each for each in screen.match.state.units[unit].weapons if each not in wanted)
        for weapon in (*wanted, *unwanted):
            _switch_on(qtbot, screen, f"weapon:{unit}:{weapon}:{wanted.get(weapon, 0)}")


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


def _listed(screen, unit):
    """Like units that wait off the map share one button, and any of them will do."""
    if unit.at is not None:
        return unit
    state = screen.match.state
    lot = next(lot for lot in waiting.alike(state, state.waiting(unit.side)) if unit in lot)
    return next((each for each in lot if find_button(screen, f"unit:{each.id}")), unit)


def _select(qtbot, screen, unit):
    if unit.at is None:
        if not find_button(screen, f"unit:{unit.id}").isChecked():
            click_button(qtbot, screen, f"unit:{unit.id}")
    elif not _is_selected(screen, unit):
        # With a unit already in hand, a click on another's hex might move it there.
        if find_button(screen, f"unit:{unit.id}"):
            click_button(qtbot, screen, f"unit:{unit.id}")
        else:
            _click_unit(qtbot, screen, unit)


def _go(qtbot, screen, unit, path, answer, target=None):
    state = screen.match.state
    # The screen takes the cheapest way, so a detour over an enemy needs a click of its own.
    detours = [at for at in path[:-1] if any(other.side != unit.side for other in state.stack(at))]
    if not state.has_room(unit, path[-1]) and target is None and find_button(screen, "through"):
        click_button(qtbot, screen, "through")
    marked = screen.marks.highlights
    ends = [at for at in (*detours, *reversed(path)) if at != unit.at and hex_of(at) in marked]
    assert ends, f"none of the path of {unit.name} is highlighted"
    last, done = ends[0] == path[-1], len(screen.match.actions)
    click_hex(qtbot, screen, hex_of(ends[0]), target if last else None)
    if len(screen.match.actions) == done:
        wanted = answer if last else "stop_there"
        click_button(qtbot, screen, wanted if find_button(screen, wanted) else "confirm")


def _attack(qtbot, screen, attack):
    units = screen.match.state.units
    _click_unit(qtbot, screen, units[attack.target])
    if attack.part:
        click_button(qtbot, screen, f"part:{attack.part}")
    firers = [units[each] for each in dict.fromkeys(shot.unit for shot in attack.shots)]
    for unit in firers:
        _click_unit(qtbot, screen, unit)
    _choose_weapons(qtbot, screen, attack.shots)
    done = len(screen.match.actions)
    press(qtbot, screen, Qt.Key.Key_Return)
    made = screen.match.actions[done:][:1]
    assert made and (set(made[0].shots), made[0].target, made[0].part) == (
        set(attack.shots),
        attack.target,
        attack.part,
    ), f"{attack} came out as {made}"
