def test_the_bots_are_listed_with_their_settings(hexwright):
    assert "tread=15" in hexwright("bots").out
    classic = next(bot for bot in hexwright("bots --json").json["bots"] if bot["name"] == "classic")
    assert {"id", "name", "help", "default", "lowest", "highest"} <= set(classic["settings"][0])


def test_a_bot_is_named_with_its_settings(hexwright):
    run = hexwright("play basic --bot attacker=classic:tread=2,damage=0.5 --json")
    assert (run.status, run.json["bots"]["attacker"]) == (0, "classic:tread=2,damage=0.5")
    run = hexwright("play basic --bot attacker=classic:tread=lots")
    assert run.status == 2 and "tread must be a number" in run.err
