"""The module's files, and the build file that ties them together."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, indent, tostring
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from ...engine.card import Card, Words, card
from ...engine.card.names import Names
from ...engine.faces import facing_on_map
from ...engine.survey import Survey
from ...hexes import Hex
from ...model.base import find
from ...model.errors import InputError
from ...model.forces import Group, Side, Unit
from ...model.scenario import Scenario
from ...rulesets import ruleset
from .. import countermix
from ..paper import Progress, unwatched
from ..picture import EVERYTHING, MapPicture
from .board import Sheet
from .encoding import MODULE, WIDGET, add, plain, sequence
from .pages import html
from .pieces import Box, Piece, png, seat

_VASSAL, _VERSION = "3.5.0", "1.0"
_MAP, _BOARD, _PICTURE = "Main Map", "Board", "board.png"
# Smaller names and thinner zones than a card's, as this map is played on.
_LETTERING = 0.55
# A reader who is of no side, and so is told no secrets.
_ONLOOKER = ""
# They give the map its mouse and keys.
_HANDLERS = (
    "StackMetrics", "ForwardToKeyBuffer", "Scroller", "ForwardToChatter", "MenuDisplayer", "MapCenterer",
    "StackExpander", "PieceMover", "KeyBufferer", "Zoomer",
)  # fmt: skip


def vmod(
    scenario: Scenario,
    *,
    side: str | None = None,
    layers: Collection[str] = EVERYTHING,
    progress: Progress = unwatched,
) -> bytes:
    """`side` leaves out its enemies' secrets. Units and markers among the `layers` become pieces."""
    if scenario.tabletop:
        raise InputError(
            "This scenario is played on an open table, and a VASSAL module needs a map of hexes."
        )
    survey = Survey(scenario, ruleset(scenario.ruleset))
    sheet = Sheet(survey.map.frame)
    box = Box(survey, sheet.scale)
    name = plain(scenario.title) or "Untitled"
    about = plain(f"A scenario for {survey.rules.name}" + (f" by {scenario.author}" * bool(scenario.author)))
    root = Element(
        "VASSAL.build.GameModule", name=name, version=_VERSION, description=about, VassalVersion=_VASSAL
    )
    add(root, MODULE + "BasicCommandEncoder")
    add(root, MODULE + "Documentation")
    _add_seats(root, survey)
    window = _add_map(root, sheet)
    for at, stack in _stacks(survey, box, side, layers).items():
        x, y = sheet.centre(at)
        label = sheet.frame.label(at)
        start = add(
            window, MODULE + "map.SetupStack", name=label, owningBoard=_BOARD, useGridLocation=False, x=x, y=y
        )
        for piece in stack:
            box.add_slot(start, piece)
    known = _add_palette(root, survey, box, side)
    _add_dice(root, survey)
    pages = _add_cards(root, survey, side, known)
    root.set("nextPieceSlotId", str(box.slots + 1))

    data = Element("data", version="1")
    facts = {
        "version": _VERSION,
        "VassalVersion": _VASSAL,
        "dateSaved": "0",
        "description": about,
        "name": name,
    }
    for tag, text in facts.items():
        add(data, tag).text = text
    picture = MapPicture(scenario, frozenset(layers) - {"units", "markers"}, side=side, lettering=_LETTERING)
    images = {_PICTURE: png(sheet.image(picture, progress)), **box.images}
    files = {"buildFile.xml": _xml(root), "moduledata": _xml(data), **pages}
    archive = _zipped(files | {f"images/{file}": content for file, content in images.items()})
    progress(1, 1)
    return archive


def _add_seats(root: Element, survey: Survey) -> None:
    """A masked or hidden piece is seen only by whoever has taken its side."""
    roster = add(root, MODULE + "PlayerRoster", buttonText="Change side", buttonToolTip="Take another side")
    keepers = _keepers(survey)
    for side in survey.scenario.sides:
        if not side.neutral or side in keepers:
            add(roster, "entry").text = seat(side)


def _keepers(survey: Survey) -> list[Side]:
    """The sides that have secrets."""
    names = Names(survey, _ONLOOKER)
    ids = {group.side for group, unit in survey.scenario.units() if names.is_secret(group, unit)}
    return [side for side in survey.scenario.sides if side.id in ids]


def _add_map(root: Element, sheet: Sheet) -> Element:
    # The edge is room for units that are waiting or lost.
    window = add(
        root, MODULE + "Map", mapName=_MAP, allowMultiple=False, edgeWidth=sheet.dy, edgeHeight=sheet.dy
    )
    picker = add(window, MODULE + "map.BoardPicker")
    add(picker, "setup").text = sequence("\t", f"{_MAP}BoardPicker", _BOARD, 0, 0)
    sheet.add_grid(
        add(picker, MODULE + "map.boardPicker.Board", name=_BOARD, image=_PICTURE, reversible=False)
    )
    for handler in _HANDLERS:
        add(window, f"{MODULE}map.{handler}")
    return window


def _stacks(survey: Survey, box: Box, reader: str | None, layers: Collection[str]) -> dict[Hex, list[Piece]]:
    names, stacks = Names(survey, reader), defaultdict(list)
    for marker in survey.scenario.markers if "markers" in layers else ():
        if marker.at and (at := survey.map.frame.hex(marker.at)) is not None:
            stacks[at].append(box.marker(marker))
    for group, unit in survey.scenario.units() if "units" in layers else ():
        if (at := survey.hex_of(unit)) is not None and not names.is_secret(group, unit):
            for piece in _pieces(survey, box, group, unit):
                stacks[at].append(piece)
    return stacks


def _pieces(survey: Survey, box: Box, group: Group, unit: Unit) -> Iterator[Piece]:
    side = find(survey.scenario.sides, group.side)
    if side is None or unit.at is None or not countermix.counter_types(survey, unit.type):
        return
    facing = facing_on_map(survey.map.frame, unit) if survey.rules.facings else None
    package = find([each for choice in group.choices for each in choice.packages], unit.package)
    most = survey.rules.catalogue[unit.type].most
    is_secret = Names(survey, _ONLOOKER).is_secret(group, unit)
    for left in range(unit.count, 0, -most):
        pile = countermix.pile(
            survey.rules, unit.changed(count=min(left, most)), side.colour, group.camouflaged
        )
        yield box.unit(pile, side, facing, f"only with {package.name}" if package else "", is_secret)


def _add_palette(root: Element, survey: Survey, box: Box, reader: str | None) -> list[Unit]:
    """Gives the units that it offers."""
    scenario, known = survey.scenario, []
    palette = add(
        add(root, MODULE + "PieceWindow", name="Counters", text="Counters"),
        WIDGET + "ListWidget",
        entryName="Counters",
    )
    for side in scenario.sides:
        for pile in countermix.piles(survey, side, reader):
            box.add_slot(palette, box.unit(pile, side))
            known.append(pile.unit)
    for marker in scenario.markers:
        box.add_slot(palette, box.marker(marker))
    # A game that counts what is standing on the map can also knock it down.
    for damage in countermix.DAMAGE_NAMES if survey.rules.sites else countermix.terrain_counters(survey):
        box.add_slot(palette, box.damage(damage))
    return known


def _add_dice(root: Element, survey: Survey) -> None:
    """The game's own die, and whatever its reinforcement tables throw."""
    thrown = {(count, 6) for table in survey.scenario.tables for count in (table.dice, table.entry_dice)}
    thrown.update(survey.rules.reference.throws(survey.scenario) if survey.rules.reference else ())
    for count, sides in dict.fromkeys([(1, survey.rules.die), *sorted(thrown)]):
        name = f"{count}d{sides}"
        add(
            root, MODULE + "DiceButton", name=name, text=name, tooltip=f"Roll {name}", nDice=count,
            nSides=sides, plus=0, prompt=False, reportTotal=count > 1,
        )  # fmt: skip


def _add_cards(root: Element, survey: Survey, reader: str | None, known: list[Unit]) -> dict[str, bytes]:
    """Where every player gets the same module, a side's secrets are on a card of its own."""
    keepers = _keepers(survey) if reader is None else []
    cards = {"scenario": ("Scenario", card(survey, _ONLOOKER if keepers else reader))}
    for number, side in enumerate(keepers, 1):
        cards[f"secrets-{number}"] = f"For {seat(side)} only", card(survey, side.id)
    if reference := survey.rules.reference:
        kinds = [unit for unit in known if unit.count == 1]
        cards["charts"] = "Charts", Card("Charts", "", tuple(reference.charts(Words(survey, reader), kinds)))
    files = {}
    for stem, (name, each) in cards.items():
        file = f"{stem}.html"
        window = add(root, MODULE + "ChartWindow", name=name, text=name, tooltip=name)
        add(window, WIDGET + "HtmlChart", chartName=name, fileName=file)
        files[file] = html(each)
    return files


def _xml(root: Element) -> bytes:
    indent(root)
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, encoding="unicode").encode()


def _zipped(files: dict[str, bytes]) -> bytes:
    """With no dates, so that the same scenario makes the same file."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_STORED if name.endswith(".png") else ZIP_DEFLATED)
    return buffer.getvalue()
