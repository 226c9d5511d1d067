import json
import subprocess
import sys

import pytest

from hexwright.model import files
from hexwright.model.problems import Problem
from tests.checks.skirmish import place, skirmish, unit
from tests.checks.test_trials import stand_off


class Worker:
    def __init__(self, process):
        self.process = process

    def ask(self, request_id, scenario):
        request = {"id": request_id, "scenario": json.loads(files.dumps(scenario))}
        self.send(json.dumps(request, ensure_ascii=False).encode())

    def send(self, line):
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def reply(self):
        return json.loads(self.process.stdout.readline())


@pytest.fixture
def worker():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "hexwright.checks.worker"], **pipes) as process:
        yield Worker(process)
        process.kill()


def summary(reply):
    return reply["id"], reply["done"], reply["games"], [problem["code"] for problem in reply["problems"]]


def test_it_answers_after_the_checks_and_again_after_the_games(worker):
    worker.ask(1, stand_off())
    assert summary(worker.reply()) == (1, False, 0, [])
    assert summary(worker.reply()) == (1, True, 3, ["never-ends"] * 3)

    worker.ask(2, skirmish(red={"units": [unit("gev", "0202", id="u", count=2, name="Żółw")]}))
    reply = worker.reply()
    assert summary(reply) == (2, True, 0, ["count-too-high"])
    problem = Problem.model_validate(reply["problems"][0])
    assert place(problem) == "unit u 0202"
    assert "Żółw" in problem.message

    worker.send(b"not json")
    assert summary(worker.reply()) == (None, True, 0, ["internal-error"])


def test_variants_do_not_hold_up_the_first_answer(worker):
    empty = {"id": "v", "name": "V", "changes": [{"at": ["groups", "guard"], "remove": True}]}
    worker.ask(1, skirmish(variants=[empty]))
    assert summary(worker.reply()) == (1, False, 0, [])
    assert summary(worker.reply()) == (1, False, 0, ["no-forces"])
    assert summary(worker.reply()) == (1, True, 3, ["no-forces"])


def test_of_a_burst_of_requests_the_last_is_answered(worker):
    for request_id in range(30):
        worker.ask(request_id, skirmish(*["." * 40] * 40, blue={"units": []}))
    answered = [worker.reply()["id"]]
    while answered[-1] != 29:
        answered.append(worker.reply()["id"])
    assert answered == sorted(set(answered))
    assert len(answered) < 30


def test_a_newer_request_or_the_end_of_input_abandons_the_games(worker):
    crowd = [unit("howitzer", f"{column:02}{row:02}") for column in range(1, 21) for row in range(1, 6)]
    endless = skirmish(
        *["." * 20] * 30,
        red={"units": crowd},
        blue={"units": [unit("command_post", "0130")]},
        victory={"turn_cap": 1000},
    )
    for request_id in (1, 2):
        worker.ask(request_id, endless)
        assert summary(worker.reply()) == (request_id, False, 0, ["no-levels"])
    assert worker.process.communicate(timeout=60) == (b"", b"")
    assert worker.process.returncode == 0
