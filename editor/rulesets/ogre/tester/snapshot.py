"""A position as a new scenario."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ....edits import terrain
from ....engine.places import hex_of
from ....engine.sandbox import Sequel
from ....engine.sequel import rules
from ....engine.sequel.hindsight import Hindsight
from ....hexes import Hexside
from ....maps.assemble import assemble
from ....model.expressions import QuietTurns
from ....model.places import Spot
from ....model.problems import listed
from ....model.resumption import Resumption
from ....model.scenario import Scenario
from ....model.victory import Marker
from ....model.walk import records
from ....model.zones import OfTerrain
from .. import agenda
from ..state import State
from .regrouping import Regrouping


def sequel(state: State, title: str) -> Sequel:
    setting, lost = state.setting, list[str]()
    old = setting.scenario
    past = Hindsight(old, state, setting.referee.questions, setting.map)
    forces = Regrouping(state, past)
    groups, began = forces.groups(), state.turn > 0
    ranks = {side: rank for rank, side in enumerate(state.order)}
    steps = [step.changed(groups=[it for it in step.groups if it in forces.open]) for step in old.setup]
    unfinished = {setting.forces[group].side for group in forces.open}
    finished = {force.side for force in setting.forces.values() if force.id not in forces.open}
    new = _with_scars(old, state).changed(
        title=title,
        options={**old.options, **state.ledger.options},
        parameters=(),
        variants=(),
        sides=sorted(old.sides, key=lambda side: ranks.get(side.id, len(ranks))),
        toss=old.toss and not began,
        bid=None,
        setup=[
            step
            for step, was in zip(steps, old.setup, strict=True)
            if step.side in unfinished and (step.groups or not was.groups)
        ],
        deployments=[each for each in old.deployments if each.side in unfinished - finished],
        groups=groups,
        tables=forces.tables(),
        triggers=rules.triggers(past, lost),
        markers=list(_markers(state, past)),
        exits=[past.record(each) for each in old.exits],
        victory=rules.victory(past, lost),
        resumption=_resumption(state, past, forces),
    )
    lost += _interruptions(state, forces)
    lost += _shortfalls(state, new)
    return Sequel(rules.without_idle_exits(new), tuple(lost))


def _with_scars(scenario: Scenario, state: State) -> Scenario:
    scars, now = state.scars, state.map
    remade = {hex_of(at): kind for at, kind in scars.remakes.items()}
    damage = {at: now.damage.get(at) for at in (*remade, *map(hex_of, scars.hexes))}
    bridges = {side: False for side in state.setting.map.changes.bridges_out if not now.is_bridge_out(side)}
    bridges |= {Hexside.between(hex_of(a), hex_of(b)): True for a, b in sorted(scars.bridges)}
    scenario = terrain.set_terrain(scenario, {at: kind for at, kind in remade.items() if kind})
    return terrain.set_damage(scenario, damage, bridges)


def _markers(state: State, past: Hindsight) -> Iterator[Marker]:
    for marker in past.scenario.markers:
        flag = state.ledger.flags[marker.id]
        at = flag.at if flag.carrier is None else state.whereabouts(flag.carrier)
        if at is not None:
            carriers = marker.carriers and past.selector(marker.carriers)
            yield marker.changed(at=state.map.frame.spot(hex_of(at)), held_by=flag.holder, carriers=carriers)


def _resumption(state: State, past: Hindsight, forces: Regrouping) -> Resumption | None:
    ids, ledger, scenario = forces.ids, state.ledger, past.scenario
    held: dict[str, list[Spot]] = {}
    for at, side in sorted(ledger.held.items()):
        held.setdefault(side, []).append(state.map.frame.spot(hex_of(at)))
    asked = records(scenario.changed(variants=()))
    timed = scenario.victory.consent is not None or any(isinstance(each, QuietTurns) for each in asked)
    resumption = Resumption(
        side=state.mover if state.turn else None,
        phase=state.phase if state.turn else None,
        player=state.player or "",
        riders={ids[u.id]: ids[u.carrier] for u in state.units.values() if u.id in ids and u.carrier in ids},
        states=forces.states(),
        carried={name: ids[flag.carrier] for name, flag in ledger.flags.items() if flag.carrier in ids},
        held={side: tuple(spots) for side, spots in held.items()},
        fired=tuple(
            name
            for name, firing in ledger.fired.items()
            if name in past.triggers and firing.last == (state.turn, state.mover)
        ),
        last_combat=max(-1000, ledger.fought - past.past) if timed else 0,
    )
    # Only a game that is taken up may begin with enemies in one hex, as blind set-ups can leave them.
    mixed = any(state.occupier(at) is None for at in state.stacks)
    return resumption if mixed or resumption != Resumption() else None


def _interruptions(state: State, forces: Regrouping) -> Iterator[str]:
    """What was in the middle of happening."""
    task, label = state.decision, state.ground.label
    if state.result:
        yield "This game is over, so the new one may end as soon as it begins."
    if isinstance(task, agenda.FireRound | agenda.Dismounting):
        yield f"The overrun in {label(task.at)} is broken off. Its survivors share the hex."
    elif isinstance(task, agenda.Steering | agenda.Interception):
        yield "The cruise missiles in flight are lost."
    elif isinstance(task, agenda.Bidding):
        yield "The bidding is left out: each player keeps a side, and the designer's figure holds."
    elif task and not isinstance(task, agenda.Grouping | agenda.Overstack):
        yield "The decision in hand is left out, with the attack or offer that called for it."
    if state.passing is not None:
        yield f"{state.units[state.passing].name} has paused in a full hex, and need no longer move on."
    if state.step and forces.open and state.step.groups[0] in forces.open:
        names = [f"“{state.setting.forces[group].name}”" for group in state.step.groups]
        yield f"The set-up of {listed(names)} is unfinished, and starts again."
    if not state.turn and state.setting.blind.difference(forces.open):
        yield "Units that were set up blind are in the open. Any that met an enemy share its hex."


def _shortfalls(state: State, new: Scenario) -> Iterator[str]:
    """What a scenario has no way to say."""
    setting, units = state.setting, [unit for unit in state.units.values() if unit.at is not None]
    for group in state.schedule:
        if group not in state.disclosed:
            yield f"The turn on which “{setting.forces[group].name}” arrives is no longer secret."
    if state.launched:
        yield "Cruise missiles have been launched in this turn, and more may be."
    if state.contested and (setting.terrain_damage or setting.bridge_damage):
        yield "This turn's overruns will do no damage to the hexes that they were fought in."
    divided = [u.at for u in units if u.engaged and u.at in state.contested and u.kind.role == "infantry"]
    if state.phase != "fire" and len(set(divided)) < len(divided):
        yield "Squads that this turn's overruns divided stay on separate counters."
    if names := [unit.name for unit in units if unit.swept and unit.side == state.mover]:
        yield f"The antipersonnel weapons of {listed(names)} may attack the same squads again in this turn."
    if any(unit.pecked and unit.pecked[1] >= state.turn - 1 for unit in units):
        yield "A first weak attack on terrain is forgotten."
    if any(unit.ticket and unit.ticket.turn == state.turn for unit in state.waiting(state.mover)):
        yield "Reinforcements need no longer follow the rest of their roll onto the map."
    for side in new.sides if new.victory.standard_points else ():
        own = [unit for unit in state.units.values() if unit.side == side.id and unit.kind.move]
        left = any(unit.kind.role not in ("building", "dummy") for unit in state.fielded[side.id])
        if own and left and not side.neutral and all(unit.fate not in ("waiting", "on_map") for unit in own):
            yield f"{side.name} has lost every unit that can move, but the rest must be fought, not captured."
    drawn = assemble(new.map)
    now = state.map
    if hexes := [at for at in now.terrain if drawn.terrain_now(at) != now.terrain_now(at)] or [
        at for at in drawn.damage.keys() | now.damage.keys() if drawn.damage.get(at) != now.damage.get(at)
    ]:
        labels = listed(sorted(map(now.frame.label, hexes)))
        yield f"An overlay or a map change covers what has happened to {labels}."
    if any(state.scars.remakes.values()) and any(isinstance(each, OfTerrain) for each in records(new)):
        yield "Zones of a terrain now take in the ground as triggers have changed it."
    prose = " ".join((new.briefing, new.notes, *(rule.text for rule in new.special_rules)))
    if state.turn > 1 and re.search(r"\bturns? \d", prose, re.IGNORECASE):
        yield "The briefing and the rules in words still count turns as the old game did."
    if any(side.clock for side in new.sides):
        yield "The chess clocks start again."
    if setting.scenario.parameters:
        yield "Parameters become plain numbers."
    if setting.scenario.variants:
        yield "Variants are left out."
