"""The rules have no numbers, so a rule goes by its heading."""

from __future__ import annotations

from ...engine.kit.play import SET_UP, WINNING

INITIATIVE, MOVEMENT, SPEED, TURNING, WATER = "initiative", "movement", "speed", "turning", "water"
COMBAT, SIGHT, WEAPONS, KREIGS, TO_HIT = "combat", "sight", "weapons", "kreigs", "to-hit"
SPREADFIRE, INDIRECT, AMMUNITION, RAMMING = "spreadfire", "indirect", "ammunition", "ramming"
DAMAGE, INTERNAL, EFFECTS, AFTERMATH, VARIANTS = "damage", "internal", "effects", "aftermath", "variants"

HEADINGS = {
    SET_UP: "Game Set Up",
    WINNING: "Game Set Up",
    INITIATIVE: "Initiative Phase",
    MOVEMENT: "Movement Phase",
    SPEED: "Speed",
    TURNING: "Turning",
    WATER: "Movement Phase",
    COMBAT: "Combat Phase",
    SIGHT: "Combat, step 1",
    WEAPONS: "Combat, step 1",
    KREIGS: "Kreigs",
    TO_HIT: "Combat, step 2",
    SPREADFIRE: "Spreadfire",
    INDIRECT: "Indirectly",
    AMMUNITION: "Special Ammunition",
    RAMMING: "Physical Attacks",
    DAMAGE: "Combat, step 3",
    INTERNAL: "Combat, step 4",
    EFFECTS: "Combat, step 5",
    AFTERMATH: "Aftermath",
    VARIANTS: "Optional Rules",
}
