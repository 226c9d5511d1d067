from hexwright import api
from hexwright.widgets.replay.viewer import ReplayViewer
from tests.window.user import press_button


def test_open_shows_a_replay_and_explains_a_broken_one(user, tmp_path):
    path = tmp_path / "game.hwreplay"
    api.save(api.play("basic"), path)
    user.open(path)
    (viewer,) = user.window.findChildren(ReplayViewer)
    assert viewer.isVisible() and not user.editor.canvases
    viewer.close()

    def refused(dialog):
        assert "game.hwreplay" in dialog.text()
        press_button(dialog, "OK")

    path.write_text("{")
    with user.answering(user.naming(path), refused):
        user.keys("Ctrl+O")
