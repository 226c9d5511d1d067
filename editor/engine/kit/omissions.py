"""The parts of a scenario that no game built from the kit plays, as in `Ruleset.omits`."""

OMITS = frozenset(
    (
        "Scenario.terrain_rules", "Scenario.toss", "Scenario.bid", "Scenario.resumption",
        "Scenario.deployments", "Scenario.tables", "Scenario.triggers", "Layout.terrains", "Layout.ruins",
        "Layout.overlays", "Layout.own_overlays", "Side.players", "Side.neutral", "SetupStep.blind",
        "Group.choices", "Group.terrain", "Group.constraints", "Group.player", "Group.camouflaged",
        "Group.uncovered", "Group.dormant", "Group.orders", "Arrival.latest", "Arrival.blocked",
        "Budget.cargo", "Budget.package", "Unit.package", "UnitDesign.figures", "UnitDesign.mobility",
        "Marker.carriers", "Victory.consent",
    )
)  # fmt: skip
