"""The account of the score in a game built from the kit."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ...model.scenario import Scenario
from ..referee import Referee
from ..sandbox import Earning
from .state import AnyState


class KitScorer:
    def scenario(self, view: AnyState) -> Scenario:
        scenario: Scenario = view.setting.scenario
        return scenario

    def referee(self, view: AnyState) -> Referee:
        referee: Referee = view.setting.referee
        return referee

    def standard_points(self, view: AnyState, side: str) -> Sequence[Earning]:
        points, counts = Counter[str](), Counter[str]()
        for kill in view.kills:
            if kill.scorer == side:
                name = view.units[kill.unit].kind.name
                points[name] += kill.points
                counts[name] += 1
        return [
            Earning(f"{counts[name]} × " * (counts[name] > 1) + f"{name} destroyed", worth)
            for name, worth in points.most_common()
        ]
