"""Reading a recording for the viewer or the play-test screen."""

from __future__ import annotations

from ...checks.validate import problems
from ...engine.replay import SENSELESS, BadRecording, Reading
from ...maps.assemble import assemble
from ...model.errors import InputError
from ...model.replay import Replay
from ...rulesets import ruleset


def read(replay: Replay, retell: bool = True) -> Reading:
    """Raises BadRecording. A scenario that today's rules would not allow is shown if it can be."""
    errors = [each for each in problems(replay.scenario) if each.severity == "error"]
    reading = None
    try:
        rules = ruleset(replay.scenario.ruleset).for_scenario(replay.scenario)
        reading = Reading(replay, rules, retell, playable=not errors)
        rules.presenter(reading.match.game).screen(reading.match.view(None), False)
    except BadRecording:
        raise
    except (InputError, *SENSELESS) as fault:
        if errors:
            raise BadRecording("scenario", errors[0].message) from fault
        if reading and not reading.is_whole:
            raise BadRecording("lines", "its events lead to a position that no game can reach") from fault
        raise
    frame = assemble(replay.scenario.map).frame if replay.notes else None
    for number, note in enumerate(replay.notes):
        if frame and note.at is not None and frame.find(note.at) is None:
            raise BadRecording(f"notes[{number}].at", f"{note.at!r} is not a hex of this map")
    return reading
