"""Ogres: a long armored hull under a stepped citadel, with every gun of the record sheet on show."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from ..silhouette import Silhouette
from .parts import gun, missile, tracks


@dataclass(frozen=True)
class Cybertank:
    length: float
    bogies: int
    main: int
    secondary: int
    antipersonnel: int
    missiles: int
    racks: int

    def __call__(self, s: Silhouette) -> None:
        length = self.length
        s.shape(f"-1,38 1,26 6,22 {length - 20},22 {length + 3},33 {length + 1},39")
        self._citadel(s)
        self._launchers(s)
        # Secondary batteries are casemates along the flank, and antipersonnel guns the studs below them.
        pitch = min(17, (length - 20) / max(self.secondary, 1))
        for index in range(self.secondary):
            x = (length - 10 - pitch * self.secondary) / 2 + pitch * index + 3
            s.disc(x, 28, 2.9, cut=True)
            s.line(f"{x},28 {x + pitch * 0.62},26.8", 1.7, cut=True)
        for index in range(self.antipersonnel):
            s.disc(6 + (length - 14) * (index + 0.5) / self.antipersonnel, 33.6, 0.95, cut=True)
        span = (length + 2.5) / self.bogies
        for index in range(self.bogies):
            tracks(s, index * span, (index + 1) * span - 2.5, max(2, round(span / 11.5)), 12.5)

    def _citadel(self, s: Silhouette) -> None:
        """Main batteries fire over each other, below a raked sensor head with a slit for an eye."""
        back = self.length * (0.43 if self.missiles or self.racks else 0.24)
        front = self.length * 0.72
        top = 22.0
        for tier in range(max(self.main, 1)):
            nose, top = front - tier * 8, top - 9
            s.shape(
                f"{back - 2},{top + 7.8} {back},{top} {nose - 6},{top} {nose},{top + 4} {nose},{top + 7.8}"
            )
            if self.main:
                gun(s, nose - 2, top + 4, self.length * 0.33, 3.5)
        s.shape(
            f"{back + 1},{top - 1.2} {back - 4},{top - 10} {back + 12},{top - 8.4} {back + 18},{top - 1.2}"
        )
        s.line(f"{back + 6},{top - 5.2} {back + 16},{top - 4.2}", 1.7, cut=True)

    def _launchers(self, s: Silhouette) -> None:
        """Racks are the cells of a raised box on the after deck, and external missiles stand above them."""
        room, deck = self.length * 0.43 - 9, 22.0
        if self.racks:
            rows = 2 if self.racks > 3 else 1
            across = self.racks // rows
            deck -= 2.5 + rows * 7.5
            s.shape(f"5,20.8 2,{deck} {room + 3},{deck} {room + 5},20.8")
            for index in range(self.racks):
                row, column = divmod(index, across)
                x, y = 4 + room * (column + 0.5) / across, deck + 4.8 + row * 7.2
                s.shape(
                    f"{x - 4},{y - 2} {x + 1},{y - 2} {x + 4.4},{y} {x + 1},{y + 2} {x - 4},{y + 2}", cut=True
                )
        pitch = min(9, room / max(self.missiles, 1))
        for index in range(self.missiles):
            missile(s, room + 2 - pitch * index, deck - 0.5, 19, min(4, pitch * 0.56), 104)


CYBERTANKS: dict[str, Callable[[Silhouette], None]] = {
    "ogre_mk1": Cybertank(66, 2, main=1, secondary=0, antipersonnel=4, missiles=0, racks=0),
    "ogre_mk2": Cybertank(78, 2, main=1, secondary=2, antipersonnel=6, missiles=0, racks=0),
    "ogre_mk3": Cybertank(90, 2, main=1, secondary=4, antipersonnel=8, missiles=2, racks=0),
    "ogre_mk3b": Cybertank(92, 2, main=2, secondary=4, antipersonnel=8, missiles=4, racks=0),
    "ogre_mk4": Cybertank(100, 3, main=1, secondary=2, antipersonnel=8, missiles=0, racks=3),
    "ogre_mk5": Cybertank(104, 3, main=2, secondary=6, antipersonnel=12, missiles=6, racks=0),
    "ogre_mk6": Cybertank(116, 4, main=3, secondary=6, antipersonnel=16, missiles=6, racks=3),
    "fencer": Cybertank(96, 3, main=0, secondary=2, antipersonnel=8, missiles=0, racks=4),
    "fencer_b": Cybertank(96, 3, main=2, secondary=0, antipersonnel=8, missiles=0, racks=4),
    "doppelsoldner": Cybertank(116, 4, main=2, secondary=8, antipersonnel=12, missiles=0, racks=6),
}
