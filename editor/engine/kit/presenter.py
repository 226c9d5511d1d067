"""What the presenters of the kit's games share: the set-up shop, and the words for the kit's events."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar

from ...hexes import Hex
from ...model import forces
from ...model.base import EMPTY
from ...model.problems import figure, listed
from ..display import Batch, Button, Counter, Gauge, Motion, Pick, Preview, Roll, Screen, Section, Trail
from ..game import Event, IllegalAction
from . import events as e
from . import muster
from .actions import Buy, Done, Sell, TimeOut
from .play import SET_UP, T

DONE = "done"
View = TypeVar("View", contravariant=True)


class Hand(Protocol[View]):
    """What is selected, in one moment of the game."""

    def screen(self, view: View, shown: Screen) -> Screen: ...

    def pick(self, view: View, pick: Pick) -> Any | None: ...

    def preview(self, view: View, pick: Pick) -> Preview | None: ...


class KitPresenter(Generic[T]):
    """It offers purchases, and no more. A rule set's own adds its pieces, its picks and its story."""

    questions: Sequence[Button] = ()

    def __init__(self, game: Any, headings: Mapping[str, str]) -> None:
        """`headings` gives the rulebook's heading for each rule that events and refusals cite."""
        self.game = game
        self._headings = headings

    def shop(self, view: T, counter: Callable[[forces.Unit, str], Counter]) -> list[Section]:
        """A tray for each budget. `purchase` reads its buttons."""
        sections = []
        for force, purse in muster.purses(view):
            buttons = []
            for kind, price in purse.prices.items():
                known, why = view.setting.catalogue[kind], muster.why_not(view, Buy(force.id, purse.id, kind))
                buttons.append(
                    Button(
                        f"buy/{force.id}/{purse.id}/{kind}",
                        known.name,
                        known.help,
                        enabled=why is None,
                        counter=counter(forces.Unit(id=kind, type=kind), view.setting.colours[force.side]),
                        note=figure(price),
                        why=(why, SET_UP) if why else None,
                    )
                )
            sections.append(Section(f"Buy for {force.name}", tuple(buttons), tray=True))
        return sections

    def gauges(self, view: T) -> list[Gauge]:
        found = []
        for force, purse in muster.purses(view):
            types = muster.bought(view, force, purse)
            spent, most = muster.cost(purse, types), muster.allowance(view, purse, types)
            found.append(
                Gauge(force.name, f"{figure(spent)} of {figure(most)} spent", float(spent / (most or 1)))
            )
        return found

    def purchase(self, button: str) -> Buy | Sell | Done | None:
        """What a button of `shop`, `sell/` and a unit's id, or `DONE` stands for."""
        match button.split("/"):
            case ["buy", group, budget, kind]:
                return Buy(group, budget, kind)
            case ["sell", unit]:
                return Sell(int(unit))
        return Done() if button == DONE else None

    def screen(self, view: T, acting: bool) -> Screen:
        return Screen(view.phase.title(), "", (), points=view.setting.referee.score(view))

    def pick(self, view: T, pick: Pick) -> Any | Batch | None:
        return self.purchase(pick.button or "")

    def preview(self, view: T, pick: Pick) -> Preview | None:
        return None

    def cancel(self) -> None:
        """Nothing is selected."""

    def question(self, view: T) -> str | None:
        return None

    def automatic(self, view: T) -> Any:
        return self.game.automatic(view)

    def ends_phase(self, action: Any) -> bool:
        return isinstance(action, Done)

    def deployment(self, view: T, name: str) -> forces.Deployment:
        raise IllegalAction("These rules have no suggested deployments", SET_UP)

    def time_out(self, side: str) -> TimeOut:
        return TimeOut(side)

    def cite(self, rule: str) -> str:
        return self._headings.get(rule, rule)

    def opens(self, event: Event) -> str | None:
        return event.side if isinstance(event, e.Staged) else None

    def stage(self, event: Event) -> str:
        return ""

    def describe(self, view: T, event: Event) -> str | None:
        setting = view.setting
        match event:
            case e.Rolled():
                return f"The scenario's dice show {listed([str(each) for each in event.totals], most=20)}"
            case e.Mustered() if event.origin is None:
                return f"{setting.side_names[setting.forces[event.group].side]} buys {event.name}"
            case e.Sold():
                return f"{event.name} is given back"
            case e.TimedOut():
                return f"{setting.side_names[event.side]} runs out of time"
            case e.Ended():
                return (
                    f"The game is over: {event.level}" if event.finished else "The game is stopped unfinished"
                )
        return None

    def routine(self, event: Event) -> str:
        return "purchases" if isinstance(event, e.Mustered | e.Sold) else ""

    def rolls(self, view: T, events: Sequence[Event]) -> list[Roll]:
        return []

    def motions(self, view: T, events: Sequence[Event]) -> Sequence[Motion]:
        return ()

    def threat(self, view: T, side: str) -> Mapping[Hex, int]:
        return EMPTY

    def trail(self, event: Event) -> Trail | None:
        return None
