"""Any clicks at all, without a window."""

from random import Random

import pytest

from hexwright.engine.display import EVERYONE, NEXT, PREVIOUS, SKIP, Batch, Pick
from hexwright.engine.game import IllegalAction
from hexwright.engine.match import Match
from hexwright.rulesets.ogre import OGRE
from tests.play.table import SOUTH, fight, group, laid

ROWS = (".T..", "..%.", "#..O", ".~..", "....")
BUDGETS = [
    {"id": "armor", "currency": "armor", "amount": 3},
    {"id": "men", "currency": "infantry", "amount": 5},
]


def melee(stacking):
    return fight(
        group("red", "ogre_mk4 0101", "superheavy 0301", "gev 0401", "infantry 0102 3", "truck"),
        group("blue", "ogre_mk1 0105", "admin 0305", "mobile_cp", "marines", budgets=BUDGETS),
        ROWS,
        options={"stacking": stacking},
        exits=[{"id": "home", "name": "Home", "zone": SOUTH}],
    )


def some_pick(screen, hexes, whim):
    buttons = [button for section in screen.sections for button in section.buttons]
    buttons += [b for section in screen.sections for tally in section.tallies for b in tally.buttons]
    picks = [Pick(whim.choice(hexes))]
    if screen.tokens:
        token = whim.choice(screen.tokens)
        picks += [Pick(token.at, token.id)] * 3
        several = tuple(each.id for each in screen.tokens if whim.random() < 0.6)
        others = [Pick(token.at, token.id, add=True), Pick(tokens=several or (token.id,))]
        picks.append(
            whim.choice([*others, *(Pick(button=each) for each in (NEXT, PREVIOUS, SKIP, EVERYONE))])
        )
    if screen.highlights:
        picks += [Pick(whim.choice(sorted(screen.highlights)))] * 2
    if enabled := [button for button in buttons if button.enabled]:
        picks += [Pick(button=whim.choice(enabled).id)] * 2
    if screen.confirm and screen.confirm.enabled:
        picks += [Pick(button=screen.confirm.id)] * 2
    if screen.advance and screen.advance.enabled and (screen.idle or whim.random() < 0.04):
        return Pick(button=screen.advance.id)
    return whim.choice(picks)


def everything(stacking):
    """Every optional rule, and one of each unit that has rules of its own."""
    switches = (
        "terrain_damage",
        "bridge_damage",
        "armed_train",
        "partial_superheavies",
        "unidentified_buildings",
    )
    red = (
        "ogre_mk3 0101",
        "gev_pc 0301",
        "infantry 0201 3",
        "superheavy 0401",
        "missile_crawler",
        "cruise_missile",
    )
    blue = "train 0105", "train 0205", "laser 0404", "mine", "dummy", "infantry 0304 2", "heavy_tank 0303"
    return fight(
        group("red", *red),
        group("blue", *blue, budgets=BUDGETS[:1], camouflaged=True),
        ROWS,
        laid("rail", "0105", "0205", "0305", "0405") | laid("road", "0203", "0204", "0205"),
        options={"stacking": stacking, "contact": "overrun", **dict.fromkeys(switches, True)},
    )


def click_at_random(scenario, seed, clicks):
    match, whim = Match(OGRE, scenario, seed), Random(seed)
    presenter, hexes = OGRE.presenter(match.game), sorted(match.state.map.terrain)

    def seen_now():
        return match.view(match.status.side)

    for _ in range(clicks):
        if match.status.result:
            break
        view = match.view(match.status.side)
        screen, before = presenter.screen(view, True), match.state.copy()
        pick = some_pick(screen, hexes, whim)
        presenter.preview(view, pick)
        try:
            action = presenter.pick(view, pick)
            steps = action.unfold(seen_now) if isinstance(action, Batch) else filter(None, [action])
            events = [event for each in steps for event in match.apply(each)]
        except IllegalAction as refusal:
            # A unit may be refused as a firer or a target, as it may by a click on the map.
            assert pick.button in (None, "end_phase", EVERYONE) or pick.button.startswith(
                ("firer", "target", "unit")
            ), refusal
            marked = screen.highlights.get(pick.hex) in ("place", "move", "risky", "ram")
            assert pick.add or not marked, refusal
            assert (match.state, presenter.screen(view, True)) == (before, screen)
            continue
        for side in ("red", "blue"):
            seen, known = match.shown(side, events), match.view(side)
            presenter.screen(known, False)
            assert all(roll.verdict for roll in presenter.rolls(known, seen))
            for event in seen:
                assert event.type in ("phase", "end") or presenter.describe(known, event)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("stacking", [1, 5])
@pytest.mark.parametrize("build", [melee, everything])
def test_what_is_offered_is_accepted_and_a_refusal_changes_nothing(build, stacking, seed):
    click_at_random(build(stacking), seed, 200)
