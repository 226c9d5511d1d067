"""The die under edit."""

from __future__ import annotations

from ...art.diceland.icons import HUES
from ...art.diceland.look import Look
from ...edits.paths import Path
from ...model.designs import UnitDesign
from ...model.diceland.dice import Die, Face
from ...model.scenario import Scenario
from ...rulesets.diceland import soundness
from ...rulesets.diceland.facewords import INITIALS, colour_name
from ...rulesets.diceland.kinds import kinds
from .. import faces
from ..forms.bench import Bench
from ..forms.controls import Choice
from ..forms.form import Form

COLOURS: list[Choice] = [(hue, f"{colour_name(hue).capitalize()} ({INITIALS[hue]})") for hue in HUES]


class DieBench(Bench):
    chips = HUES

    def __init__(self, form: Form, path: Path) -> None:
        super().__init__(form, path, "die")
        self._checked: tuple[Scenario, list[soundness.Flaw]] | None = None

    @property
    def stock(self) -> Die:
        return kinds().dice[self.design.like]

    @property
    def die(self) -> Die:
        return own if isinstance(own := self.design.blueprint, Die) else self.stock

    @property
    def place(self) -> int:
        """Of the chosen face."""
        return int(self.recall("face", 0))

    @property
    def face(self) -> Face:
        return self.die.faces[self.place]

    @property
    def look(self) -> Look:
        design, colour = self.design, faces.colour_of(self.form.scenario, self.form.toolbox.group)
        return Look(self.die, design.name, design.short, design.like, colour)

    @property
    def classes(self) -> list[str]:
        return soundness.classes(self.form.scenario)

    @property
    def flaws(self) -> list[soundness.Flaw]:
        if self._checked is None or self._checked[0] is not self.form.scenario:
            self._checked = self.form.scenario, soundness.flaws(self.die, self.classes)
        return self._checked[1]

    def choose(self, place: int) -> None:
        self.remember("face", place)

    def visit(self, flaw: soundness.Flaw) -> None:
        self.remember("tab", int(flaw.on_card))
        self.choose(self.place if flaw.face is None else flaw.face)

    def put(self, die: Die, what: str, typed: object = None) -> None:
        self.put_design(self.design.changed(blueprint=None if die == self.stock else die), what, typed)

    def put_design(self, design: UnitDesign, what: str, typed: object = None) -> None:
        super().put_design(design, what, None if typed is None else (self.place, typed))
