"""Any clicks at all, without a window."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from hexwright.engine.display import Pick
from hexwright.engine.game import IllegalAction
from hexwright.engine.match import Match
from hexwright.rulesets.ogre import OGRE
from tests.play.table import SOUTH, fight, group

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
    token = whim.choice(screen.tokens)
    picks = [Pick(token.at, token.id)] * 3 + [Pick(whim.choice(hexes))]
    if screen.highlights:
        picks += [Pick(whim.choice(sorted(screen.highlights)))] * 2
    if enabled := [button for button in buttons if button.enabled]:
        picks += [Pick(button=whim.choice(enabled).id)] * 2
    if screen.confirm and screen.confirm.enabled:
        picks += [Pick(button=screen.confirm.id)] * 2
    return Pick(button=screen.advance.id) if screen.idle or whim.random() < 0.03 else whim.choice(picks)


@settings(max_examples=8)
@given(st.integers(0, 10**6), st.sampled_from([1, 5]))
def test_what_is_offered_is_accepted_and_a_refusal_changes_nothing(seed, stacking):
    match, whim = Match(OGRE, melee(stacking), seed), Random(seed)
    presenter, view = OGRE.presenter(match.game), match.state
    hexes = sorted(view.setting.map.terrain)
    for _ in range(250):
        if match.status.result:
            break
        screen, before = presenter.screen(view, True), view.copy()
        pick = some_pick(screen, hexes, whim)
        presenter.preview(view, pick)
        try:
            action = presenter.pick(view, pick)
            events = match.apply(action) if action else ()
        except IllegalAction:
            assert pick.button in (None, "end_phase")
            assert screen.highlights.get(pick.hex) not in ("place", "move", "risky", "ram")
            assert (view, presenter.screen(view, True)) == (before, screen)
            continue
        for roll in presenter.rolls(view, events):
            assert presenter.describe(view, roll.event)
        for event in events:
            assert presenter.describe(view, event) != ""
