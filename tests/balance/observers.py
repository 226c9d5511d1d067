"""Run inside workers."""

import os


def process(match):
    return os.getpid()


def die_in_game_1(match):
    if match.seed % 100 == 1:
        os._exit(7)


def fail_in_game_1(match):
    return 1 / (match.seed % 100 - 1)
