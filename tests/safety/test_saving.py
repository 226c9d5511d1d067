import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from hexwright.edits.terrain import set_terrain
from hexwright.maps.assemble import assemble
from hexwright.model import files, library, personal, recovery, saving
from hexwright.model.errors import FileError
from hexwright.model.tether import Overtaken, Tether, look

BASIC = library.scenario("basic")
posix = pytest.mark.skipif(os.name == "nt", reason="it needs fork and flock")


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("HEXWRIGHT_HOME", str(tmp_path / "home"))
    (tmp_path / "work").mkdir()
    files.write(BASIC, tmp_path / "work" / "mine.hwscenario")
    return tmp_path / "work" / "mine.hwscenario"


def killed(*arguments):
    command = [sys.executable, Path(__file__).with_name("killing.py"), *arguments]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def titles():
    return [json.loads(each.path.read_bytes())["title"] for each in personal.backups()]


@posix
def test_killed_at_random_moments_a_save_leaves_the_old_file_or_the_new():
    counts = killed("40")
    assert counts["old"] + counts["new"] == 40 and counts["broken_backups"] == 0
    assert counts["new"] and counts["left_a_draft"], "the kills missed the saves"
    assert (counts["most_drafts"], counts["drafts_after_saving"]) == (1, 0)


@posix
def test_the_same_kills_break_a_file_that_is_written_in_place():
    assert killed("30", "plain")["broken"]


@posix
def test_tidying_spares_a_save_in_progress_and_other_peoples_files(path):
    dead, other = path.with_name(f".hexwright-{'0' * 32}.tmp"), path.with_name(".hexwright-notes.tmp")
    dead.touch()
    other.touch()
    saving.write_bytes(b"new", path, ready=lambda: saving.tidy(path.parent))
    assert path.read_bytes() == b"new" and set(path.parent.iterdir()) == {path, other}


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS, errno.EACCES, errno.ENODEV])
@pytest.mark.parametrize("stage", ["create", "write", "flush", "mode", "rename"])
def test_a_save_that_fails_at_any_stage_changes_nothing(path, monkeypatch, stage, code):
    file, before, opener = Tether(path), path.read_bytes(), Path.open

    def fail(*_):
        raise OSError(code, os.strerror(code))

    def opening(self, mode="r"):
        if mode == "xb" and stage == "create":
            fail()
        opened = opener(self, mode)
        if mode == "xb":
            opened.writelines = lambda parts: (opened.write(parts[0][:100]), fail())
        return opened

    stages = {
        "flush": (os, "fsync", fail),
        "mode": (shutil, "copymode", fail),
        "rename": (Path, "replace", fail),
    }
    with monkeypatch.context() as patch:
        patch.setattr(*stages.get(stage, (Path, "open", opening)))
        with pytest.raises(FileError, match=f"mine.hwscenario: cannot be saved: {os.strerror(code)}"):
            file.write(BASIC.changed(title="New"), path)
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]
    assert file.digest == look(path).digest


def test_a_change_is_noticed_even_with_the_same_size_and_date(path):
    file, state = Tether(path), path.stat()
    theirs = path.read_bytes().replace(b"Basic", b"BASIC")
    path.write_bytes(theirs)
    os.utime(path, ns=(state.st_atime_ns, state.st_mtime_ns))
    with pytest.raises(Overtaken):
        file.write(BASIC.changed(title="Mine"), path)
    assert path.read_bytes() == theirs and list(path.parent.iterdir()) == [path]
    file.waive()
    path.write_bytes(theirs + b"\n")
    with pytest.raises(Overtaken):
        file.write(BASIC.changed(title="Mine"), path)


def test_a_recovery_copy_written_in_slices_is_the_whole_scenario(monkeypatch):
    monkeypatch.setattr(recovery, "_SLICE", 7)
    painted = set_terrain(BASIC, dict.fromkeys(assemble(BASIC.map).terrain, "town"))
    for scenario in (painted, library.scenario("raid"), library.scenario("diceland-ogres")):
        assert files.loads(recovery.encoded(scenario), type(scenario)) == scenario


def test_a_file_that_is_only_touched_has_not_changed(path):
    file = Tether(path)
    files.write(BASIC, path)
    assert file.write(BASIC.changed(title="Mine"), path)


def test_the_last_five_versions_are_kept_and_saving_the_same_again_pushes_none_out(path):
    file = Tether(path)
    for title in "1234567777":
        file.write(BASIC.changed(title=title), path)
    assert titles() == list("65432")
    namesake = path.parent.with_name(path.name)
    files.write(BASIC.changed(title="Other"), namesake)
    Tether(namesake).write(BASIC, namesake)
    assert titles() == ["Other", *"65432"]


def test_a_backup_that_cannot_be_kept_is_reported_but_is_no_bar(path):
    personal.home().write_text("not a folder")
    assert not Tether(path).write(BASIC.changed(title="New"), path)
    assert b'"New"' in path.read_bytes()
