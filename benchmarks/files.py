"""What it costs to refuse a file that is beyond a limit, and how load, save and validation grow with size.

python -m benchmarks.files [limits] [growth]

Times are the processor's, and those of growth the best of three. Each refusal has a process to itself, whose
peak memory is counted whole.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import hexwright
from hexwright.maps import assemble
from hexwright.model import files, library
from hexwright.model.replay import Replay
from tests.reading import oversized

_SECONDS, _MEGABYTES = 2, 500


def _apart(*arguments):
    command = [sys.executable, "-m", "benchmarks.files", *map(str, arguments)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def refuse(path):
    read = oversized.reader(path)
    began = time.process_time()
    try:
        read(path)
    except hexwright.InputError as refusal:
        assert oversized.CASES[path.name][0] in str(refusal), refusal
    else:
        raise AssertionError(f"{path.name} opened")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(time.process_time() - began, peak)


def limits(folder):
    print(f"{'file':20}{'MB':>7}{'seconds':>9}{'peak MB':>9}")
    missed = False
    for name in oversized.CASES:
        # A child starts with its parent's peak, so the parent must stay small.
        _apart("write", folder / name)
        seconds, peak = map(float, _apart("refuse", folder / name).split())
        missed |= (over := seconds > _SECONDS or peak > _MEGABYTES)
        print(
            f"{name:20}{(folder / name).stat().st_size / 2**20:7.1f}{seconds:9.2f}{peak:9.0f}", "OVER" * over
        )
        (folder / name).unlink()
    return missed


def _raid():
    return json.loads(library.data("scenarios", "raid")) | {"variants": []}


def _board(times):
    columns, rows = 50 * times, 50
    cells = [(column, row) for column in range(1, columns + 1) for row in range(1, rows, 4)]
    borders = [f"{column:03}{row:03}-{column:03}{row + 1:03}" for column, row in cells]
    return oversized.BOARD | {
        "terrain": ["." * columns] * rows,
        "hexsides": dict.fromkeys(borders[::2], "ridge"),
        "links": {border: ["road"] for border in borders[1::2]},
    }


def _boards(times):
    fields = _raid()
    more = [{"id": f"b{n}", "board": "g1", "column": n % 5, "row": n // 5} for n in range(1, 6 * times)]
    fields["map"]["placements"] += more
    spots = (f"b{n % len(more) + 1}:{n % 19 + 2:02}{n % 17 + 2:02}" for n in range(30 * times))
    fields["map"]["overlays"] = [
        {"id": f"o{n}", "overlay": "forest-grove", "at": at} for n, at in enumerate(spots)
    ]
    return fields


def _units(times, game="basic", kind="light_tank"):
    fields = json.loads(library.data("scenarios", game)) | {"variants": []}
    (placement,) = fields["map"]["placements"]
    placement["board"], fields["map"]["boards"] = "b", [oversized.BOARD | {"terrain": ["." * 80] * 40}]
    spots = (f"{placement['id']}:{n % 40 + 30:02}{n // 40 + 2:02}" for n in range(100 * times))
    units = [{"id": f"u{n}", "type": kind, "at": at} for n, at in enumerate(spots)]
    fields["groups"].append({"id": "host", "name": "Host", "side": fields["sides"][0]["id"], "units": units})
    return fields


def _dice(times):
    fields = json.loads(library.data("scenarios", "diceland-armies")) | {"variants": []}
    fields["tabletop"] |= {"width": 400, "depth": 400}
    lies = ({"x": n % 40 * 4 - 80, "y": n // 40 * 4 - 80, "face": 4} for n in range(30 * times))
    fields["groups"][0]["units"] = [{"id": f"u{n}", "type": "gev", "lie": lie} for n, lie in enumerate(lies)]
    return fields


def _rules(times):
    fields, numbers = _raid(), range(20 * times)
    side, board = fields["sides"][0]["id"], fields["map"]["placements"][0]["id"]
    fields |= {"zones": [], "triggers": []}
    for n in numbers:
        name, zone = {"id": f"x{n}", "name": f"X {n}"}, {"kind": "named", "zone": f"x{n}"}
        fields["zones"].append(name | {"plus": [f"{board}:{n % 21 + 2:02}{row:02}" for row in range(2, 12)]})
        fields["groups"].append(
            name | {"side": side, "zone": zone, "units": [{"id": f"x{n}", "type": "infantry"}]}
        )
        when = {"kind": "units", "quantifier": "any", "units": {"group": f"x{n}"}, "state": "destroyed"}
        fields["triggers"].append(name | {"when": when, "effects": [{"kind": "announce", "text": "Lost"}]})
    return fields


def _variants(times):
    fields = _raid()
    for n in range(5 * times):
        change = {"at": ["victory", "turn_cap"], "to": 50 + n}
        fields["variants"].append({"id": f"v{n}", "name": f"V {n}", "family": "Cap", "changes": [change]})
    return fields


def _replay(times):
    fields = json.loads(files.dumps(hexwright.play("basic")))
    fields["lines"] *= times
    return fields


SIZES = {
    "a board of 2,500 hexes": _board,
    "6 boards, 30 overlays": _boards,
    "100 Ogre units": _units,
    "100 vehicles": lambda times: _units(times, "shellshock-duel", "mastiff"),
    "30 dice": _dice,
    "20 forces, zones, triggers": _rules,
    "5 variants": _variants,
    "a replay": _replay,
}


def _timed(work, *arguments):
    began = time.process_time()
    return work(*arguments), time.process_time() - began


def costs(path):
    """In a fresh process, so that no cache knows the map. A small file first pays for the imports."""
    for warming in ("basic", "diceland-mark-iii", "shellshock-duel"):
        hexwright.validate(warming, games=0)
    assemble._assembled.cache_clear()
    is_replay = files.holds(path, Replay)
    document, load = _timed(files.read, path, Replay) if is_replay else _timed(hexwright.load, path)
    _, save = _timed(hexwright.save, document, path)
    found, validate = _timed(hexwright.validate, document.scenario if is_replay else document, 0)
    assert not any(problem.code == "internal-error" for problem in found), found
    print(load, save, validate)


def growth(folder):
    print(f"{'ms: usual, and ten times it':28}", *(f"{each:>20}" for each in ("load", "save", "validate")))
    path = folder / "sized.json"
    for name, make in SIZES.items():
        rows = []
        for times in (1, 10):
            path.write_text(json.dumps(make(times)), encoding="utf-8")
            runs = [map(float, _apart("costs", path).split()) for _ in range(3)]
            rows.append([1000 * min(each) for each in zip(*runs, strict=True)])
        print(f"{name:28}", *(f"{a:6.0f}{b:7.0f} {f'x{b / a:.1f}':>6}" for a, b in zip(*rows, strict=True)))


def main(arguments):
    match arguments:
        case ["write", path]:
            oversized.write(Path(path).name, Path(path).parent, full=True)
        case ["refuse" | "costs" as job, path]:
            (refuse if job == "refuse" else costs)(Path(path))
        case _:
            with tempfile.TemporaryDirectory() as folder:
                jobs = {"limits": limits, "growth": growth}
                missed = [jobs[name](Path(folder)) for name in arguments or jobs]
            sys.exit(any(missed))


if __name__ == "__main__":
    main(sys.argv[1:])
