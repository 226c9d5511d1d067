"""What a presenter gives the play-test screen, and what it takes from it. No Qt, and no rules."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from ..hexes import Hex
from ..hexes.geometry import Point
from ..maps.hexmap import HexMap
from ..model.base import Record
from ..model.forces import Deployment
from .game import Action_co, Event, View_contra

# Buttons that every presenter takes: the next and the previous unit that has yet to act, passing over
# the one in hand, and selecting all that can act.
NEXT, PREVIOUS, SKIP, EVERYONE = "next", "previous", "skip", "everyone"
# The tool that shows `Presenter.threat`.
THREAT = "threat"
# While a button with this id is enabled, it does the taking back.
UNDO = "undo_step"

# A hex, or any point in scene units.
Spot = Hex | Point


@dataclass(frozen=True, slots=True)
class Counter:
    """The face of a piece."""

    # The unit type's id, which picks the drawing.
    silhouette: str
    # A short name, such as "HVY" or "Mk III".
    title: str
    # Up to three short figures along the bottom, such as ("4/2", "D3", "M3").
    figures: tuple[str, ...]
    colour: str
    # Squads, drawn as that many figures.
    count: int = 1
    disabled: bool = False
    # A word across the counter, such as "STUCK".
    marker: str = ""
    # In games that have them: the hexsides that it and its turrets face, clockwise from north.
    facing: int | None = None
    turrets: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Body:
    """A piece that is drawn as the thing itself, at its true size, rather than as a counter."""

    name: str
    # Its unit type's. One with none is a flat card.
    blueprint: Record | None
    heading: float = 0
    # The uppermost.
    face: int = 0
    # What is left of each of its parts. Any that is not listed is whole.
    left: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True, slots=True)
class Token:
    id: str
    counter: Counter
    at: Spot
    # Its name and state in a line, for the status bar.
    summary: str
    selected: bool = False
    # It belongs to the side that is acting and can still act in this phase.
    ready: bool = False
    # It has had its go in this phase, or been skipped, even if it is `ready` to do more.
    acted: bool = False
    # Its enemies do not know what it is.
    concealed: bool = False
    body: Body | None = None


@dataclass(frozen=True, slots=True)
class Objective:
    """An objective marker."""

    at: Hex
    summary: str
    # Its holder's, if it has one.
    colour: str | None


@dataclass(frozen=True, slots=True)
class SheetRow:
    """A row of boxes, crossed off from the end: `left` of `total` remain, of which `used` have fired."""

    name: str
    figures: str
    total: int
    left: int
    used: int = 0
    # Labels for equal bands of the boxes, first box first, such as the move that treads give.
    bands: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Sheet:
    token: str
    title: str
    subtitle: str
    colour: str
    rows: tuple[SheetRow, ...]


@dataclass(frozen=True, slots=True)
class Button:
    id: str
    label: str
    help: str = ""
    enabled: bool = True
    # None for a plain button; otherwise it shows as on or off.
    checked: bool | None = None
    counter: Counter | None = None
    # A second, smaller line, such as a price.
    note: str = ""
    # A letter that presses it.
    key: str = ""
    # The reason and the rule, when it is not enabled.
    why: tuple[str, str] | None = None
    # In a tray, a piece that is shown as it would lie, in place of a counter.
    piece: Token | None = None


@dataclass(frozen=True, slots=True)
class Gauge:
    """How much of an allowance is used."""

    name: str
    # Such as "3 of 12 left".
    text: str
    used: float
    # That of the side whose it is, where several sides' are shown together.
    colour: str = ""


@dataclass(frozen=True, slots=True)
class Tally:
    """A choice of how many, with a small button for each number."""

    name: str
    buttons: tuple[Button, ...]


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    buttons: tuple[Button, ...] = ()
    tallies: tuple[Tally, ...] = ()
    # Each button is only its counter over a very short note, so that many fit in a row.
    tray: bool = False
    # Each button has a line to itself, with its note at the far end.
    wide: bool = False
    # Otherwise, how many share a line.
    across: int = 2
    # Plain text, under the title.
    words: str = ""


@dataclass(frozen=True, slots=True)
class Odds:
    """An attack that has been aimed but not rolled."""

    # Such as "2-1".
    column: str
    # Who fires at what, and the strengths.
    summary: str
    # Each outcome in words, with its chance; they add up to 1.
    chances: tuple[tuple[str, float], ...]
    # The sums behind them, a line each.
    working: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Roll:
    """Dice that have been thrown, or a blow that needed none."""

    event: Event
    dice: tuple[int, ...]
    # A word or two, such as "Disabled".
    verdict: str
    at: Spot | None
    # It did harm.
    hit: bool
    # For its card, where the log's line is too long.
    gist: str = ""
    # So many of the dice, from the first, have numerals rather than pips.
    numbered: int = 0


# `place` is a legal set-up or entry hex; `risky` a move that needs a roll; `aim` the chosen target;
# `danger` an area that a blow would reach.
Highlight = Literal["place", "move", "risky", "ram", "exit", "target", "aim", "danger"]


@dataclass(frozen=True, slots=True)
class Shape:
    """A free drawing on the map. Its lines are as thick at any zoom."""

    # An area is closed and tinted, and an arrow has a head at its last point.
    kind: Literal["area", "line", "arrow"]
    points: tuple[Spot, ...]
    colour: str
    dashed: bool = False
    # An area's opacity.
    depth: float = 0.2
    # It is drawn over the counters.
    over: bool = False


@dataclass(frozen=True, slots=True)
class Tag:
    """A word or two centred on a spot, the same size at any zoom. With a button's id, it can be clicked."""

    at: Spot
    text: str
    colour: str = "#4d525a"
    button: str = ""


@dataclass(frozen=True, slots=True)
class Portrait:
    """A piece shown large, beside what there is to know of it."""

    piece: Token
    title: str
    lines: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Screen:
    # The phase, such as "Fire". The screen adds the turn and the side.
    heading: str
    # What the player can do now, in a sentence or two.
    prompt: str
    tokens: tuple[Token, ...]
    highlights: Mapping[Hex, Highlight] = field(default_factory=dict)
    sections: tuple[Section, ...] = ()
    odds: Odds | None = None
    # Carries out what has been prepared, such as rolling an aimed attack. Its key is Enter.
    confirm: Button | None = None
    # Ends the phase, or declines what a decision offers. Its key is E unless it has another.
    advance: Button | None = None
    sheets: tuple[Sheet, ...] = ()
    # Victory points by side id; empty where the scenario does not use them.
    points: Mapping[str, int] = field(default_factory=dict)
    gauges: tuple[Gauge, ...] = ()
    # Named areas to outline on the map, such as those with a set-up limit.
    areas: tuple[tuple[str, frozenset[Hex]], ...] = ()
    # Lets a bot do the rest of the phase, short of ending it.
    assist: Button | None = None
    # Nothing is left to do but `advance`.
    idle: bool = False
    # What a highlight means just now, where that is not what it usually does.
    legend: Mapping[Highlight, str] = field(default_factory=dict)
    # Words beside hexes, and planned paths.
    notes: Mapping[Hex, str] = field(default_factory=dict)
    paths: tuple[tuple[Hex, ...], ...] = ()
    # The map with the damage of battle.
    map: HexMap | None = None
    # Which of the side's players is acting, if it has several.
    player: str = ""
    # It shows something that other sides must not see.
    secret: bool = False
    # Keeps the set-up as a suggested deployment.
    keep: Button | None = None
    objectives: tuple[Objective, ...] = ()
    # The ids of the units that have yet to act in this phase, and of those selected, on the map or off it.
    to_act: tuple[str, ...] = ()
    in_hand: tuple[str, ...] = ()
    # Several units may be selected together.
    gathers: bool = False
    shapes: tuple[Shape, ...] = ()
    tags: tuple[Tag, ...] = ()
    # A drag on the map is a pick with a `start`, rather than a move or a box.
    drags: bool = False
    # The tools that mean nothing in this game, of `NEXT`, `SKIP` and `THREAT`.
    lacks: frozenset[str] = frozenset()
    # The points that win, where there is such a figure.
    goal: int = 0
    portrait: Portrait | None = None
    # Buttons that are only keys. The words of what they work say so.
    keys: tuple[Button, ...] = ()
    # Where the sheets are too large to show together, the token whose sheet is on top; "" for any.
    featured: str | None = None
    # What must be in sight together, however far the view has to draw back.
    focus: tuple[Hex, ...] = ()


@dataclass(frozen=True, slots=True)
class Preview:
    """What a click here would do."""

    text: str
    path: tuple[Hex, ...] = ()
    # The paths of units that move together.
    others: tuple[tuple[Hex, ...], ...] = ()
    shapes: tuple[Shape, ...] = ()
    tags: tuple[Tag, ...] = ()
    # Where its words go, if not by the pointer.
    at: Spot | None = None
    # In place of the screen's.
    portrait: Portrait | None = None


@dataclass(frozen=True, slots=True)
class Motion:
    """Something to animate. `spots` is a path, the firers' places and then the target's, or a single one."""

    kind: Literal[
        "move", "flight", "shot", "missile", "ram", "hit", "miss", "blast", "loss", "throw", "tumble", "tip"
    ]
    spots: tuple[Spot, ...]
    # The counter that moves, rams or leaves the map.
    token: str | None = None
    # How it looks on the way, in turn. Until the motion begins it looks as it did.
    looks: tuple[Token, ...] = ()
    # It begins while the one before it is still under way.
    overlaps: bool = False


# What to trace on the map: a path, or the firers' places followed by the target's.
Trail = tuple[Literal["move", "fire"], tuple[Spot, ...]]


@dataclass(frozen=True, slots=True)
class Pick:
    """A click on the map (a hex, and the token under the pointer if any), or on a button."""

    hex: Hex | None = None
    token: str | None = None
    button: str | None = None
    # With Shift: it adds to the selection.
    add: bool = False
    # The counters in a dragged box or a whole stack, in place of a hex.
    tokens: tuple[str, ...] = ()
    # Exactly where on the map, in scene units. On an open table there is no `hex`.
    point: Point | None = None
    # Where a drag began.
    start: Point | None = None

    @property
    def spot(self) -> Spot | None:
        return self.point if self.hex is None else self.hex


@dataclass(frozen=True, slots=True)
class Batch:
    """Several actions from one pick, each legal once those before it are done."""

    actions: tuple[Any, ...]
    # Gives each further action from the view as it then is, and None at the end. So a roll or a
    # discovery on the way cannot make a later one illegal.
    then: Callable[[Any], Any | None] | None = None

    def unfold(self, view: Callable[[], Any]) -> Iterator[Any]:
        """Each must be applied before the next is asked for."""
        yield from self.actions
        while self.then and (action := self.then(view())) is not None:
            yield action


class Presenter(Protocol[View_contra, Action_co]):
    """Turns clicks into actions. It remembers only what is selected."""

    @property
    def questions(self) -> Sequence[Button]:
        """The kinds of decision that interrupt play. A person may have each answered automatically."""
        ...

    def question(self, view: View_contra) -> str | None:
        """The id of the one that is being asked."""
        ...

    def automatic(self, view: View_contra) -> Action_co:
        """A sensible answer to it."""
        ...

    def screen(self, view: View_contra, acting: bool) -> Screen:
        """With `acting` false a bot is playing or the game is over, so there is nothing to click."""
        ...

    def pick(self, view: View_contra, pick: Pick) -> Action_co | Batch | None:
        """An action once the picks make one. Raises IllegalAction to say why a pick is refused."""
        ...

    def preview(self, view: View_contra, pick: Pick) -> Preview | None:
        """Of the map or the button under the pointer, or of a drag so far."""
        ...

    def cancel(self) -> None:
        """Drops the selection."""
        ...

    def ends_phase(self, action: Any) -> bool: ...

    def deployment(self, view: View_contra, name: str) -> Deployment:
        """The acting side's set-up, for the designer to keep."""
        ...

    def time_out(self, side: str) -> Action_co:
        """Reports that a side's chess clock has run out."""
        ...

    def cite(self, rule: str) -> str:
        """A rule's number as a player would look it up, such as "rule 5.02"."""
        ...

    def opens(self, event: Event) -> str | None:
        """The side whose set-up or turn begins with this event."""
        ...

    def stage(self, event: Event) -> str:
        """For such an event, its phase, in games where a side opens several in a turn."""
        ...

    def rolls(self, view: View_contra, events: Sequence[Event]) -> list[Roll]:
        """The rolls among the events of one action, each with what came of it."""
        ...

    def describe(self, view: View_contra, event: Event) -> str | None:
        """A line for the log, without the rule's number; None for an event not worth one."""
        ...

    def routine(self, event: Event) -> str:
        """For an event whose like the log folds together, what to call them, such as "moves"."""
        ...

    def motions(self, view: View_contra, events: Sequence[Event]) -> Sequence[Motion]:
        """The events of one action, in the order in which they are to be seen."""
        ...

    def threat(self, view: View_contra, side: str) -> Mapping[Hex, int]:
        """The strength that the side's enemies could fire at each hex after their next move."""
        ...

    def trail(self, event: Event) -> Trail | None: ...
