"""A scenario that uses every field of the model. Each id that a designer never sees starts with `zq`."""

from hexwright.model import expressions as e
from hexwright.model import forces as f
from hexwright.model import orders as o
from hexwright.model import triggers as t
from hexwright.model import zones as z
from hexwright.model.designs import TerrainDesign, TerrainRule, UnitDesign
from hexwright.model.layout import Edits, Layout, PlacedOverlay, Placement, Ruin
from hexwright.model.reinforcements import EntryRow, Table, UnitRow
from hexwright.model.scenario import Parameter, Scenario, SpecialRule, Variant
from hexwright.model.victory import Exit, Level, Marker, Rematch, Score, Victory

RED, BLUE = "zq-red", "zq-blue"
HILL = z.Named(zone="zq-hill")
GEVS = e.Selector(types=["gev"])
DIE = e.Roll(dice=2, faces=10, plus=1)

ZONES = [
    z.Everywhere(placement="zq-west"),
    z.Band(of="rows", first=2, last=5, placement="zq-west"),
    z.Edge(edge="south", first=3, last=9, placement="zq-west"),
    z.OfTerrain(terrain="forest"),
    z.Landmark(name="railroad", placement="zq-west"),
    z.Near(zone=z.Hexes(hexes=["zq-west:0505"]), distance=2),
    z.Beside(line=["zq-west:0104", "zq-west:2315"], side="north", along="road"),
]
SELECTORS = [
    e.Selector(
        side=RED, group="zq-wave", tag="elite", types=["gev"], classes=["armor"], smallest=1, largest=3
    ),
    e.Selector(unit="zq-ogre", state="destroyed", by=BLUE),
    e.Selector(state="immobile"),
    e.Selector(exit="zq-exit", zone=HILL, reached=HILL, unless=[GEVS]),
]
NUMBERS = [
    e.ParameterValue(parameter="zq-size"),
    e.Points(side=RED),
    e.Lead(side=RED),
    e.QuietTurns(),
    e.Features(what="town", state="damaged", zone=HILL, by=RED),
    e.HeldHexes(side=RED, zone=HILL, lasting=True),
    e.Markers(state="carried", side=RED, marker="zq-flag", zone=HILL),
    e.TimesFired(trigger="zq-event"),
    e.Arithmetic(by="product", terms=[e.Turn(), DIE]),
    e.Steps(of=e.Turn(), steps=[e.Step(up_to=3, value=7)], beyond=2),
    *(e.Total(measure="attack", units=each) for each in SELECTORS),
]
CONDITIONS = [
    e.UnitsAre(quantifier="all", units=GEVS, state="escaped", exit="zq-exit"),
    e.UnitsAre(quantifier="any", units=GEVS, state="on_map", zone=HILL),
    e.TrackOpen(units=e.Selector(side=BLUE), exit="zq-exit"),
    *(e.Compare(left=each, test=">", right=4) for each in NUMBERS),
]
EFFECTS = [
    t.Reveal(units=GEVS),
    t.Release(units=GEVS),
    t.RollToRelease(side=BLUE, units=GEVS, picks=3, needs=2),
    t.ChangeMap(zone=HILL, terrain="swamp", damage="cut"),
    t.ChangeRule(option="terrain_damage", value=True),
    t.AddPoints(side=RED, points=5),
    t.AddUnits(group="zq-wave", type="zq-scout", count=2, zone=HILL),
    t.HarmUnits(units=GEVS, most=2, how="part", part="treads", amount=3),
    t.RemoveUnits(units=GEVS, most=1, fate="captured"),
    t.Announce(text="Dawn breaks"),
    t.EndGame(),
]
GARRISON = f.Group(
    id="zq-garrison",
    name="Garrison",
    side=BLUE,
    zone=HILL,
    units=[
        f.Unit(
            id="zq-ogre",
            type="ogre_mk3",
            name="Spike",
            at="zq-west:0808",
            tags=["boss"],
            damage={"treads": 9},
        ),
        f.Unit(id="zq-post", type="command_post", stats={"defense": 2}, package="zq-fixed"),
        f.Unit(id="zq-squads", type="infantry", count=3, budget="zq-purse", at="zq-west:0909"),
        f.Unit(id="zq-mine", type="mine", at="zq-west:1010"),
    ],
    budgets=[
        f.Budget(
            id="zq-purse",
            currency="points",
            amount=60,
            allow=["gev_pc", "infantry"],
            deny=["howitzer"],
            caps={"gev_pc": 2},
            prices={"gev_pc": "9/2"},
            cargo={"gev_pc": f.Lot(type="infantry", count=2)},
            package="zq-mobile",
        )
    ],
    choices=[
        f.Choice(
            id="zq-choice",
            name="Posture",
            packages=[f.Package(id="zq-fixed", name="Dug in"), f.Package(id="zq-mobile", name="Mobile")],
        )
    ],
    terrain=[f.TerrainCounters(id="zq-craters", damage="rubble", count=3)],
    limits=[f.Limit(zone=HILL, measure="attack", most=20, units=GEVS)],
    constraints=[
        f.OwnZone(units=GEVS, zone=HILL, also=True),
        f.Spacing(units=GEVS, distance=3),
        f.PerHex(units=GEVS, most=2),
        f.CoverEvery(units=GEVS, zone=HILL),
    ],
    tags=["home"],
    camouflaged=True,
    uncovered=2,
    moves_from=3,
    dormant=True,
    orders=o.Hold(zone=HILL),
)
EVERYTHING = Scenario(
    title="Everything",
    author="A designer",
    briefing="A story.",
    notes="Some advice.",
    ruleset="ogre",
    options={"stacking": 5, "bridge_damage": True},
    parameters=[
        Parameter(id="zq-size", name="Size", value=9, lowest=2, highest=20),
        Parameter(id="zq-price", name="Price", value=4),
    ],
    unit_types=[
        UnitDesign(
            id="zq-scout",
            name="Scout",
            like="light_tank",
            figures={"move": 5},
            prices={"armor": "1/3", "points": None},
            mobility="wheeled",
        )
    ],
    terrain_rules=[
        TerrainRule(
            id="zq-1", name="Gorge", zone=HILL, crossing="stream", units=GEVS, barred=True, on_roads=True
        ),
        TerrainRule(id="zq-2", name="Ramps", cost=2, acts_as="beach"),
    ],
    special_rules=[SpecialRule(id="zq-fog", name="Fog", text="Roll for fog.")],
    sides=[
        f.Side(id=RED, name="Red", colour="#ff0000", players=["Left", "Right"], clock=630),
        f.Side(id=BLUE, name="Blue", colour="#0000ff"),
        f.Side(id="zq-town", name="Townsfolk", colour="#808080", neutral=True),
    ],
    toss=True,
    bid=f.Bid(parameter="zq-price", side=BLUE, wins="highest"),
    setup=[f.SetupStep(side=BLUE, groups=["zq-garrison"], blind=True)],
    zones=[
        z.NamedZone(
            id="zq-hill",
            name="The hill",
            shape=z.Combined(by="union", zones=ZONES),
            plus=["zq-west:0101"],
            minus=["zq-west:0202"],
        )
    ],
    groups=[
        GARRISON,
        f.Group(
            id="zq-wave",
            name="Wave",
            side=RED,
            player="Right",
            arrival=f.Arrival(turn=2, latest=4, may_wait=False, blocked="nearest"),
            orders=o.Charge(target=GEVS),
        ),
        f.Group(id="zq-scouts", name="Scouts", side=RED, orders=o.HitAndRun(target=GEVS)),
    ],
    deployments=[f.Deployment(id="zq-plan", name="Forward defense", side=BLUE)],
    tables=[
        Table(
            id="zq-table",
            name="Reserves",
            side=BLUE,
            first_turn=2,
            last_turn=6,
            rolls=[1, 0, 2],
            dice=2,
            units=[UnitRow(up_to=7, units=[f.Lot(type="gev", count=2)]), UnitRow(up_to=12)],
            entry_dice=2,
            entries=[EntryRow(up_to=5, zone=HILL), EntryRow(up_to=12, zone=z.Edge(edge="north"))],
            may_wait=False,
            blocked="wait",
            tags=["late"],
            orders=o.Escape(exit="zq-exit"),
        )
    ],
    triggers=[
        t.Trigger(
            id="zq-event",
            name="Dawn",
            moment="after_fire",
            side=RED,
            first_turn=2,
            last_turn=5,
            when=CONDITIONS[0],
            repeats=True,
            effects=EFFECTS,
        )
    ],
    markers=[Marker(id="zq-flag", name="Flag", at="zq-west:1111", held_by=BLUE, carriers=GEVS)],
    exits=[Exit(id="zq-exit", name="Ford", zone=HILL, units=GEVS, gate=CONDITIONS[1], lost=True)],
    victory=Victory(
        standard_points=False,
        scoring=[
            Score(id="zq-1", side=RED, units=GEVS, points=3, when=CONDITIONS[0]),
            Score(id="zq-2", side=BLUE, per=NUMBERS[5], points=-2),
        ],
        ends=CONDITIONS,
        last_turn=e.Roll(),
        plays_on=True,
        consent=2,
        levels=[
            Level(
                id="zq-1",
                name="Red win",
                winner=RED,
                when=e.Logic(of="any", conditions=CONDITIONS[:2]),
                degree=2,
            )
        ],
        draw="Stand-off",
        timeout="Flag fall",
        rematch=Rematch(tie_break="points"),
        turn_cap=40,
    ),
    variants=[
        Variant(id="zq-1", name="Night", help="In the dark.", family="Time"),
        Variant(id="zq-2", name="Noon", family="Time"),
        Variant(id="zq-3", name="Stars", needs=["zq-1"], extra=True),
    ],
    map=Layout(
        placements=[
            Placement(
                id="zq-west",
                board="g1",
                edits=Edits(
                    terrain={"0606": "zq-ice"},
                    hexsides={"0606-0607": "ridge"},
                    links={"0707-0708": ["road"]},
                    damage={"0303": "crater"},
                    bridges_out=["0405-0506"],
                ),
            ),
            Placement(id="zq-east", board="s1", column=1, row=1, turned=True, half="north"),
        ],
        overlays=[
            PlacedOverlay(
                id="zq-1", overlay="forest-wood", at="zq-west:1212", turns=2, mirrored=True, flipped=True
            )
        ],
        ruins=[Ruin(id="zq-1", what="town", zone=ZONES[0], spared=["zq-west:0403"], damage="damaged")],
        terrains=[
            TerrainDesign(
                id="zq-ice",
                name="Ice",
                like="clear",
                colour="#ddeeff",
                pattern="plain",
                costs={"gev": 2, "ogre": None},
                defense={"infantry": 2},
                entry="attack",
                strength=3,
            )
        ],
    ),
)
