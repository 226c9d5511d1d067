"""Fits the weights with which the expert bot judges an Ogre's raid: `python benchmarks/fit_raid.py`.

The standard bot plays itself, from the expert's set-ups and with the Ogre straying now and then. A position
is labelled with a blend of the result and of the fit's view of later positions, which is less noisy.
"""

from __future__ import annotations

import argparse
from random import Random

import numpy as np
from numpy.typing import NDArray

from hexwright import api
from hexwright.engine.dice import SeededDice
from hexwright.rulesets.ogre import movement
from hexwright.rulesets.ogre.actions import Move
from hexwright.rulesets.ogre.bots.expert.musters import prepared, recipes
from hexwright.rulesets.ogre.bots.expert.raid import Signs, raid_in
from hexwright.rulesets.ogre.bots.outlook import Outlook
from hexwright.rulesets.ogre.bots.standard import StandardBot
from hexwright.rulesets.ogre.game import OgreGame

SET_UPS = [("basic", armor) for armor in (9, 10, 11, 12, 13, 14, 15)] + [("advanced", None)]
# The share of games with a set-up other than the usual one, and of the Ogre's moves that are at random.
VARIED, STRAYING = 0.5, 0.1
# How much of a position's label comes from later than the next position.
CARRY = 0.6
RIDGE = 0.3

Course = tuple[list[Signs], bool]
Array = NDArray[np.float64]


def play(game: OgreGame, seed: int) -> Course:
    """The position as each of the Ogre's turns began, and whether it got through."""
    random, dice = Random(seed), SeededDice(seed)
    state, _ = game.start(dice)
    bots = {side: StandardBot(game, side, random) for side in state.order}
    outlook = Outlook(state, state.order[0])
    raid = raid_in(state, outlook)
    assert raid is not None
    if random.random() < VARIED:
        for action in prepared(game, state, random.choice(list(recipes(state))[:8]), random):
            game.apply(state, action, dice)
    course: list[Signs] = []
    turn = 1
    while state.result is None and not raid.is_over(state):
        if state.turn > turn and state.mover == raid.side:
            turn = state.turn
            course += filter(None, [raid.signs(state, outlook)])
            routes = list(movement.moves(state, state.units[raid.ogre]).values())
            if routes and random.random() < STRAYING:
                farthest = max(len(route.path) for route in routes)
                path = random.choice([route.path for route in routes if len(route.path) == farthest])
                game.apply(state, Move(raid.ogre, path), dice)
                continue
        game.apply(state, bots[state.side].decide(state), dice)
    return course, state.units[raid.ward].fate == "destroyed"


def chances(signs: Array, weights: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-signs @ weights)))


def regression(signs: Array, labels: Array) -> Array:
    weights, ridge = np.zeros(signs.shape[1]), RIDGE * np.diag([0.0] + [1.0] * (signs.shape[1] - 1))
    for _ in range(12):
        guess = chances(signs, weights)
        curvature = (signs.T * (guess * (1 - guess))) @ signs + ridge
        weights += np.linalg.solve(curvature, signs.T @ (labels - guess) - ridge @ weights)
    return weights


def fit(courses: list[Course]) -> Array:
    signs = np.array([each for course, _ in courses for each in course], dtype=float)
    weights = regression(signs, np.array([float(won) for course, won in courses for _ in course]))
    for _ in range(4):
        labels: list[float] = []
        for course, won in courses:
            later, backwards = float(won), []
            for guess in chances(np.array(course), weights)[::-1] if course else ():
                backwards.append(later)
                later = CARRY * later + (1 - CARRY) * guess
            labels += backwards[::-1]
        weights = regression(signs, np.array(labels))
    return weights


def log_loss(courses: list[Course], weights: Array) -> float:
    signs = np.array([each for course, _ in courses for each in course], dtype=float)
    won = np.array([won for course, won in courses for _ in course])
    guess = chances(signs, weights)
    return float(-np.log(np.where(won, guess, 1 - guess)).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    count = parser.parse_args().games
    courses = []
    for number, (name, armor) in enumerate(SET_UPS):
        game = OgreGame(api.load(name, values={"armor": armor} if armor else None))
        courses += [play(game, seed) for seed in range(number, count, len(SET_UPS))]
    others = [course for number, course in enumerate(courses) if number % 5]
    print(f"The Ogre got through in {sum(won for _, won in courses)} of {count} games.")
    print(f"Log loss on a fifth that was left out: {log_loss(courses[::5], fit(others)):.3f} (a coin: 0.693)")
    for name, weight in zip(Signs._fields, fit(courses), strict=True):
        print(f"    {name}={weight:.2f},")


if __name__ == "__main__":
    main()
