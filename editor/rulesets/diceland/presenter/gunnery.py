"""A die's shot: its Weapon, the system that it aims at, and its targets."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ....engine.display import Button, Preview, Screen, Section, Shape, Tag
from ....engine.game import IllegalAction
from ....model.base import find
from .. import rulebook as r
from .. import shooting, sight
from ..actions import Shoot
from ..kinds import TREADS
from ..shooting import TREAD_BLOCK, Blow
from ..sight import Weapon
from ..state import State, Unit
from . import foresight, pieces
from .foresight import GREY, HARM


@dataclass(frozen=True, slots=True)
class Gunnery:
    view: State
    unit: Unit
    # What the player has chosen for this shot, and the system that the side last aimed at.
    colour: str | None = None
    part: str | None = None
    habit: str | None = None

    @property
    def weapon(self) -> Weapon | None:
        return max(
            sight.weapons(self.unit),
            key=lambda each: (each.colour == self.colour, foresight.worth(self.view, self.unit, each)),
            default=None,
        )

    def action(self, target: Unit) -> Shoot:
        """Raises IllegalAction."""
        if (weapon := self.weapon) is None:
            raise IllegalAction(f"{self.unit.name} has no working Weapon on this side", r.SHOOTING)
        shot = Shoot(self.unit.id, weapon.colour, target.id)
        _, hit = shooting.aim(self.view, self.unit, shot)
        system = self._system(weapon)
        return replace(
            shot, system=system if any(each.is_ogre and system in each.left for each in hit) else None
        )

    def screen(self, shown: Screen) -> Screen:
        if (weapon := self.weapon) is None:
            return shown
        view, blows = self.view, self._blows(weapon)
        shots = [
            Button(
                f"shoot/{each.id}",
                f"Shoot {each.name}",
                foresight.in_full(view, weapon, each, hit) + ".",
                note=foresight.brief(each, hit),
            )
            for each, hit in blows
        ]
        tags = [
            Tag(foresight.above(each), shot.note, GREY if hit.outcome == "immune" else HARM, shot.id)
            for (each, hit), shot in zip(blows, shots, strict=True)
        ]
        if weapon.range == "all" and len(shots) > 1:
            shots = [
                Button(shots[0].id, f"Shoot all {len(shots)} targets", "\n".join(each.help for each in shots))
            ]
        sections = (
            self._weapons(weapon),
            self._systems(weapon),
            Section("Shoot", tuple(shots * (len(shots) > 1))),
        )
        return replace(
            shown,
            sections=(*shown.sections, *(each for each in sections if len(each.buttons) > 1)),
            confirm=shots[0] if len(shots) == 1 else shown.confirm,
            shapes=(
                *shown.shapes,
                *foresight.field(view, self.unit, weapon, self.unit.place),
                *(foresight.ring(each, HARM) for each, _ in blows),
            ),
            tags=(*shown.tags, *tags),
        )

    def preview(self, target: Unit) -> Preview:
        try:
            weapon, hit = shooting.aim(self.view, self.unit, self.action(target))
        except IllegalAction as refusal:
            return Preview(refusal.reason)
        lines, shapes = [f"{pieces.weapon_name(weapon)}, Attack {weapon.strength}"], []
        for each, blow in self._blows(weapon):
            if each in hit:
                lines.append(foresight.in_full(self.view, weapon, each, blow).replace("; ", ";\n"))
                line = pieces.scene(self.unit.place), pieces.scene(each.place)
                shapes.append(Shape("arrow", line, HARM, over=True))
                shapes += foresight.landing(each, blow.tip, foresight.WHITE, 0.3) if blow.tip else ()
        beneath = pieces.scene((target.place.x, target.outline.bounds[3] - 1))
        at = foresight.above(target) if target.place.y < self.unit.place.y else beneath
        return Preview("\n".join(lines), shapes=tuple(shapes), at=at)

    def _blows(self, weapon: Weapon) -> list[tuple[Unit, Blow]]:
        system, targets = self._system(weapon), sight.targets(self.view, self.unit, weapon)
        return [(each, shooting.blow(self.view, weapon, each, system)) for each in targets]

    def _ogre(self, weapon: Weapon) -> Unit | None:
        """The nearest that the shot could harm."""
        targets = sight.targets(self.view, self.unit, weapon)
        return next((each for each in targets if each.is_ogre and each.face.immune != weapon.colour), None)

    def _losses(self, weapon: Weapon) -> dict[str, int]:
        """What a hit would take off each system that is left, treads first."""
        if (ogre := self._ogre(weapon)) is None:
            return {}
        parts = sorted((part for part, left in ogre.left.items() if left), key=lambda part: part != TREADS)
        blows = {part: shooting.blow(self.view, weapon, ogre, part) for part in parts}
        return {part: hit.lost for part, hit in blows.items() if hit.part}

    def _system(self, weapon: Weapon) -> str | None:
        losses = self._losses(weapon)
        return max(
            losses, key=lambda part: (part == self.part, losses[part] > 0, part == self.habit), default=None
        )

    def _weapons(self, chosen: Weapon) -> Section:
        buttons = []
        for number, each in enumerate(sight.weapons(self.unit), 1):
            count = len(sight.targets(self.view, self.unit, each))
            spent = " Each shot uses one up." if each.system and each.system.expended else ""
            buttons.append(
                Button(
                    f"weapon/{each.colour}",
                    pieces.weapon_name(each),
                    f"Attack {each.strength}, {each.range} range.{spent}",
                    checked=each == chosen,
                    note=f"{each.strength} {each.range}, {count or 'no'} target{'s' * (count > 1)}",
                    key=str(number),
                )
            )
        return Section("Weapon", tuple(buttons))

    def _systems(self, weapon: Weapon) -> Section:
        ogre, chosen, buttons = self._ogre(weapon), self._system(weapon), []
        for part, lost in self._losses(weapon).items():
            assert ogre and ogre.die and ogre.die.card
            system = find(ogre.die.card.systems, part)
            buttons.append(
                Button(
                    f"system/{part}",
                    foresight.part_name(ogre, part),
                    f"An Attack of {system.block} or more takes one circle."
                    if system
                    else f"They lose the Attack, less {TREAD_BLOCK}.",
                    checked=part == chosen,
                    note=f"−{lost} of {ogre.left[part]}" if lost else "No effect",
                )
            )
        return Section(f"Where to hit {ogre.name}" if ogre else "", tuple(buttons))
