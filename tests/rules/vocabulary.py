"""Adds random uses of the scenario vocabulary to a small scenario, all of which can be set up."""

from __future__ import annotations

from random import Random
from typing import Any

from hexwright.model.scenario import Scenario
from hexwright.rulesets.ogre import OGRE

Json = dict[str, Any]
_MOBILE = ("infantry", "marines", "gev", "light_tank", "heavy_tank", "gev_pc", "truck", "ogre_mk1")
_ODD = ("howitzer", "dummy", "mine", "train", "laser", "cruise_missile", "missile_crawler", "command_post")
_STATES = (
    "waiting", "on_map", "escaped", "destroyed", "captured", "surviving", "gone", "immobile", "stranded",
    "dormant",
)  # fmt: skip
_MOMENTS = ("turn_start", "after_movement", "after_fire", "turn_end", "round_end", "any_time")
_EFFECTS = ("reveal", "release", "map", "rule", "points", "add", "harm", "remove", "announce", "end")
_PARTS = ("treads", "structure", "internal_missiles", "main", "ap")
_EDGES = ("north", "east", "south", "west")


def embellished(plain: Scenario, random: Random, columns: int, rows: int) -> Scenario:
    """Side n has rows 2n+1 and 2n+2, and the last row is nobody's. The first column is land."""
    return _Author(plain, random, columns, rows).write()


class _Author:
    def __init__(self, plain: Scenario, random: Random, columns: int, rows: int) -> None:
        self.draft: Json = plain.model_dump(mode="json")
        self.random, self.columns, self.rows = random, columns, rows
        self.pick, self.between = random.choice, random.randint
        self.sides = [side.id for side in plain.sides]
        self.types = list(_MOBILE)
        self.terrains = ["clear", "town", "forest", "swamp", "water", "crater"]
        self.triggers = [f"t{number}" for number in range(self.pick((0, 1, 2, 4)))]
        self.draft["parameters"] = [{"id": "size", "name": "Size", "value": 2, "lowest": 1, "highest": 3}]

    def write(self) -> Scenario:
        for chance, add in (
            (0.3, self.unit_types),
            (0.3, self.terrain),
            (0.4, self.wear),
            (0.25, self.neutrals),
            (0.25, self.bid),
            (0.5, self.markers),
        ):
            if self.chance(chance):
                add()
        for number, side in enumerate(self.sides):
            force = self.group(f"{side}-force")
            home = self.band(2 * number + 1, 2 * number + 2)
            for chance, add_to in (
                (0.3, self.terms),
                (0.25, self.packages),
                (0.2, self.counters),
                (0.3, self.constraints),
                (0.25, self.column),
                (0.3, self.table),
                (0.25, self.sleepers),
                (0.3, self.scouts),
            ):
                if self.chance(chance):
                    add_to(side, force, home)
        self.steps()
        self.draft["triggers"] += [self.trigger(name) for name in self.triggers]
        self.victory()
        return Scenario.model_validate(self.draft)

    def chance(self, chance: float) -> bool:
        return self.random.random() < chance

    def group(self, group_id: str) -> Json:
        return next(each for each in self.draft["groups"] if each["id"] == group_id)

    def new_group(self, side: str, name: str, types: list[str], **fields: Any) -> Json:
        units = [{"id": f"{side}-{name}{number}", "type": kind} for number, kind in enumerate(types)]
        self.draft["groups"].append(
            {"id": f"{side}-{name}", "name": name, "side": side, "units": units} | fields
        )
        return self.draft["groups"][-1]

    def band(self, first: int, last: int) -> Json:
        return {"kind": "band", "of": "rows", "first": first, "last": last}

    def spot(self, column: int | None = None, row: int | None = None) -> str:
        return f"main:{column or self.between(1, self.columns):02}{row or self.between(1, self.rows):02}"

    def edge(self) -> Json:
        if self.chance(0.5):
            return {"kind": "edge", "edge": self.pick(_EDGES)}
        return {"kind": "hexes", "hexes": [self.spot(column=self.pick((1, self.columns)))]}

    def zone(self) -> Json:
        one, row = {"kind": "hexes", "hexes": [self.spot()]}, self.between(1, self.rows)
        near = {"kind": "near", "zone": one, "distance": 1}
        return self.pick((one, near, self.band(row, row), {"kind": "terrain", "terrain": "town"}))

    def some_type(self) -> str:
        return self.pick(_ODD if self.chance(0.2) else self.types)

    def selector(self) -> Json:
        filters = {
            "side": self.pick([each["id"] for each in self.draft["sides"]]),
            "group": self.pick([each["id"] for each in (*self.draft["groups"], *self.draft["tables"])]),
            "classes": [self.pick(OGRE.classes).id],
            "state": self.pick(_STATES),
            "zone": self.zone(),
            "reached": self.zone(),
            "by": self.pick(self.sides),
            "smallest": 2,
            "largest": 3,
            "unless": [{"classes": ["infantry"]}],
        }
        return dict(self.random.sample(list(filters.items()), self.pick((0, 0, 1, 1, 2))))

    def tally(self) -> Json:
        side, state = self.pick(self.sides), self.pick(("intact", "damaged", "destroyed"))
        return self.pick(
            (
                {"kind": "features", "what": self.pick(OGRE.sites).id, "state": state},
                {"kind": "features", "what": self.pick(OGRE.sites).id, "by": side, "zone": self.zone()},
                {"kind": "held", "side": side, "zone": self.zone(), "lasting": self.chance(0.5)},
                {"kind": "markers", "side": side, "state": self.pick(("held", "carried", "escaped"))},
            )
        )

    def small(self) -> Any:
        """From 1 to 3, and the same all through a game."""
        return self.pick((1, 2, {"kind": "parameter", "parameter": "size"}, {"kind": "roll", "faces": 3}))

    def number(self) -> Any:
        side = self.pick(self.sides)
        return self.pick(
            (
                self.small(),
                self.tally(),
                {"kind": self.pick(("turn", "quiet_turns"))},
                {"kind": self.pick(("points", "lead")), "side": side},
                {"kind": "total", "measure": self.pick(OGRE.measures).id, "units": self.selector()},
                {"kind": "fired", "trigger": self.pick(self.triggers)} if self.triggers else 0,
                {"kind": "steps", "of": {"kind": "turn"}, "steps": [{"up_to": 2, "value": 3}], "beyond": 1},
                {
                    "kind": "arithmetic",
                    "by": self.pick(("sum", "difference", "product", "least", "greatest")),
                    "terms": [self.small(), self.small()],
                },
            )
        )

    def condition(self) -> Json:
        compare = {"kind": "compare", "left": self.number(), "right": self.number()}
        compare["test"] = self.pick(("<", "<=", "=", ">=", ">"))
        units = {"kind": "units", "units": self.selector(), "state": self.pick(_STATES)}
        units["quantifier"] = self.pick(("all", "any", "none"))
        logic = {"kind": "logic", "of": self.pick(("all", "any", "none")), "conditions": [compare, units]}
        return self.pick((compare, units, logic, {"kind": "track", "exit": "out"}))

    def effect(self, kind: str) -> Json:
        side, most = self.pick(self.sides), self.pick((None, 1, self.small()))
        option = self.pick([each for each in OGRE.options if each.changeable])
        fields: dict[str, Json] = {
            "reveal": {"units": self.selector()},
            "release": {"units": self.selector()},
            "map": {
                "zone": self.zone(),
                "terrain": self.pick((None, self.pick(self.terrains))),
                "damage": self.pick((None, None, "cut", "damaged", "rubble", "crater", "bridge_out")),
            },
            "rule": {
                "option": option.id,
                "value": self.pick(option.choices)[0] if option.choices else self.chance(0.5),
            },
            "points": {"side": side, "points": self.number()},
            "add": {
                "group": self.pick([each["id"] for each in (*self.draft["groups"], *self.draft["tables"])]),
                "type": self.some_type(),
                "count": self.small(),
                "zone": self.pick((None, self.zone())),
            },
            "harm": {
                "units": self.selector(),
                "most": most,
                "how": self.pick(("disable", "attack", "part")),
                "part": self.pick(_PARTS),
                "amount": self.small(),
            },
            "remove": {
                "units": self.selector(),
                "most": most or 2,
                "fate": self.pick(("destroyed", "captured", "escaped")),
            },
            "announce": {"text": "News"},
            "end": {},
        }
        return {"kind": kind, **fields[kind]}

    def trigger(self, name: str) -> Json:
        kinds = self.random.choices(_EFFECTS, (2, 2, 4, 2, 1, 4, 4, 3, 1, 0.3), k=self.between(1, 2))
        return {
            "id": name,
            "name": name,
            "moment": self.pick(_MOMENTS),
            "side": self.pick((None, *self.sides)),
            "first_turn": self.small(),
            "last_turn": self.pick((None, 4)),
            "repeats": self.chance(0.3),
            "effects": [self.effect(kind) for kind in kinds],
        } | ({"when": self.condition()} if self.chance(0.4) else {})

    def unit_types(self) -> None:
        for name in ("alpha", self.pick(("beta", "gev"))):
            stock = OGRE.catalogue[
                "gev" if name == "gev" else self.pick((*_MOBILE, "howitzer", "superheavy"))
            ]
            figures = {
                stat.id: min(max(stat.default + self.between(-2, 2), stat.lowest), stat.highest)
                for stat in self.random.sample(stock.figures, 3)
            }
            design = {
                "id": name,
                "name": name,
                "like": stock.id,
                "figures": figures,
                "prices": {"armor": "1"},
            }
            self.draft["unit_types"].append(design | {"mobility": self.pick((None, *stock.mobilities))})
            self.types += [name] * 2

    def terrain(self) -> None:
        design = {"id": "odd", "name": "Odd", "colour": "#808080", "pattern": "plain"}
        design |= {
            "like": self.pick(self.terrains),
            "costs": {self.pick(OGRE.mobilities).id: self.pick((None, 1, 3))},
            "defense": {self.pick(OGRE.defense_kinds).id: 2},
            "entry": self.pick((None, *(each.id for each in OGRE.entry_effects))),
            "strength": self.between(1, 3),
        }
        self.draft["map"]["terrains"] = [design]
        self.terrains.append("odd")
        edits = self.draft["map"]["placements"][0]["edits"]
        edits["terrain"] = {self.spot(column=self.pick((2, self.columns)))[5:]: "odd" for _ in range(3)}
        how = self.pick(({"barred": True}, {"cost": 2}, {"acts_as": self.pick(self.terrains)}))
        rule = {"id": "local", "name": "Local", "zone": self.zone(), "on_roads": self.chance(0.3), **how}
        rule |= {"crossing": self.pick((None, "stream")), "units": self.pick(({}, {"largest": 3}))}
        self.draft["terrain_rules"] = [rule]

    def wear(self) -> None:
        for unit in (each for group in self.draft["groups"] for each in group["units"]):
            parts = OGRE.catalogue[unit["type"]].parts
            if parts and self.chance(0.4):
                part = self.pick(parts)
                unit["damage"] = {part.id: self.between(1, max(1, part.highest - 1))}

    def neutrals(self) -> None:
        side = {"id": "grey", "name": "Grey", "colour": "#808080", "neutral": True}
        self.draft["sides"].insert(self.between(0, len(self.sides)), side)
        types = [self.pick((*self.types, "admin", "laser", "mine")) for _ in range(self.between(1, 3))]
        self.new_group("grey", "town", types, zone=self.band(self.rows, self.rows))

    def bid(self) -> None:
        terms = {"parameter": "size", "side": self.pick(self.sides), "wins": self.pick(("lowest", "highest"))}
        self.draft["bid"] = terms

    def markers(self) -> None:
        for name in ("flag", "crate"):
            marker = {"id": name, "name": name, "at": self.spot(row=self.between(1, 4))}
            marker |= {"held_by": self.pick((None, *self.sides)), "carriers": self.pick((None, {}, {}))}
            self.draft["markers"].append(marker)

    def terms(self, side: str, force: Json, home: Json) -> None:
        carrier = self.pick(("gev_pc", "heavy_tank", "truck", "train"))
        lot = {"type": self.pick(("infantry", "infantry", "light_tank")), "count": self.between(1, 2)}
        budget = {"id": "terms", "currency": "armor", "amount": self.small(), "allow": [carrier, "gev"]}
        budget |= {"caps": {carrier: self.between(1, 2)}, "prices": {carrier: "1/2"}, "cargo": {carrier: lot}}
        force["budgets"].append(budget)

    def packages(self, side: str, force: Json, home: Json) -> None:
        packages = [{"id": name, "name": name} for name in ("one", "two")]
        force["choices"] = [{"id": "either", "name": "Either", "packages": packages}]
        force["units"].append({"id": f"{side}-one", "type": self.pick(self.types), "package": "one"})
        force["budgets"].append({"id": "two", "currency": "armor", "amount": 1, "package": "two"})
        if self.chance(0.5):
            force["units"][-1]["at"] = self.spot(1, home["last"])

    def counters(self, side: str, force: Json, home: Json) -> None:
        damage = self.pick(("crater", "crater", "rubble", "cut"))
        counters = [{"id": "works", "damage": damage, "count": self.small()}]
        self.new_group(side, "sappers", [], terrain=counters, zone=self.pick((home, {"kind": "everywhere"})))

    def constraints(self, side: str, force: Json, home: Json) -> None:
        group = self.new_group(side, "posts", ["infantry", "infantry"], zone=home)
        group["units"][0]["tags"] = ["post"]
        rows = self.band(home["first"], home["last"] + 1)
        group["constraints"] = self.random.sample(
            (
                {"kind": "spacing", "distance": 2},
                {"kind": "per_hex", "units": {"classes": ["infantry"]}},
                {"kind": "zone", "units": {"tag": "post"}, "zone": rows, "also": self.chance(0.5)},
                {"kind": "cover", "zone": {"kind": "hexes", "hexes": [self.spot(3, home["first"])]}},
            ),
            self.between(1, 4),
        )
        group["budgets"] = [{"id": "more", "currency": "infantry", "amount": 2}]
        group["limits"] = [{"zone": self.band(home["last"], home["last"]), "measure": "attack", "most": 2}]

    def column(self, side: str, force: Json, home: Json) -> None:
        arrival = {"turn": 1, "latest": self.pick((None, 3)), "may_wait": self.chance(0.4)}
        arrival["blocked"] = self.pick(("wait", "nearest"))
        self.new_group(
            side, "column", [self.some_type(), self.pick(self.types)], zone=self.edge(), arrival=arrival
        )

    def table(self, side: str, force: Json, home: Json) -> None:
        def lots() -> list[Json]:
            return [
                {"type": self.some_type(), "count": self.between(1, 2)} for _ in range(self.between(0, 2))
            ]

        table = {"id": f"{side}-table", "name": "Table", "side": side, "first_turn": self.small()}
        table |= {
            "last_turn": self.pick((None, 3)),
            "rolls": self.pick(([1], [0, 1], [1, 2])),
            "dice": self.between(1, 2),
            "units": [{"up_to": up_to, "units": lots()} for up_to in (2, 5, 8)],
            "entries": [{"up_to": up_to, "zone": self.edge()} for up_to in (3, 6)][: self.between(1, 2)],
            "may_wait": self.chance(0.6),
            "blocked": self.pick(("wait", "nearest", "nearest")),
        }
        self.draft["tables"].append(table)

    def sleepers(self, side: str, force: Json, home: Json) -> None:
        if self.chance(0.4):
            force["moves_from"] = self.small()
            return
        force["dormant"] = True
        roll = {"kind": "roll_to_release", "side": side, "picks": 1, "needs": 4}
        trigger = {"id": f"{side}-alarm", "name": "Alarm", "repeats": True, "effects": [roll]}
        self.draft["triggers"].append(trigger | {"moment": self.pick(_MOMENTS)})

    def scouts(self, side: str, force: Json, home: Json) -> None:
        """Every side's share one small zone, so that blind set-ups meet."""
        budget = {"id": "scouts", "currency": "infantry", "amount": 2}
        zone = {"kind": "hexes", "hexes": [self.spot(column, self.rows) for column in (1, 2)]}
        self.new_group(side, "scouts", [], zone=zone, budgets=[budget], camouflaged=self.chance(0.3))

    def steps(self) -> None:
        self.draft["toss"] = self.chance(0.3)
        blind = self.pick((0, 0, 0.5, 1))
        steps = [{"side": side} for side in self.sides]
        steps += [{"side": g["side"], "groups": [g["id"]]} for g in self.draft["groups"] if self.chance(0.15)]
        self.random.shuffle(steps)
        self.draft["setup"] = [step | {"blind": self.chance(blind)} for step in steps if self.chance(0.9)]

    def victory(self) -> None:
        victory = self.draft["victory"]
        for number in range(self.between(0, 2)):
            counted = self.pick(({}, {"units": self.selector()}, {"per": self.tally()}))
            score = {"id": f"s{number}", "side": self.pick(self.sides), "points": self.number()}
            victory["scoring"].append(
                score | counted | ({"when": self.condition()} if self.chance(0.3) else {})
            )
        level = {
            "id": "odd",
            "name": "Odd",
            "winner": self.pick((None, *self.sides)),
            "when": self.condition(),
        }
        victory["levels"].append(level)
        late = {"kind": "compare", "left": {"kind": "turn"}, "test": ">", "right": 2}
        victory["ends"] = [{"kind": "logic", "conditions": [late, self.condition()]}] * self.chance(0.2)
        victory |= {
            "plays_on": self.chance(0.3),
            "consent": self.pick((None, None, 0, 1)),
            "last_turn": self.pick((None, None, 4)),
        }
        if self.chance(0.2):
            self.draft["exits"][0]["gate"] = self.condition()
