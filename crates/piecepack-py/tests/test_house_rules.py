"""Each environment follows the house rules. The `table` fixture runs most other tests under some."""

import pyspiel
import pytest
from playing import finish

import piecepack.open_spiel
from piecepack.vector import Batch

CUPBOARD = {
    "rounds": 8,
    "elephants": 5,
    "last_elephants": 2,
    "most_shields": 1,
    "income": 100,
    "divider": "trailing",
    "first_bidder": "divider",
    "stacks": "even",
    "last_guest": "rests",
    "points.hopeful": 1000,
    "points.cash": 1000,
}
SUSHI = {"repeat_repair": False, "delivery": "sure"}
ALL = [("under-the-cupboard", CUPBOARD), ("choosy-sushi", SUSHI)]


@pytest.mark.parametrize(("name", "options"), ALL)
def test_every_house_rule_reaches_every_environment(name, options):
    game = piecepack.new(name, 1, **options)
    for key, value in options.items():
        table, _, entry = key.partition(".")
        assert (game.rules[table][entry] if entry else game.rules[key]) == value
    size = game.encoding.observation_size
    assert size > piecepack.new(name).encoding.observation_size

    batch = Batch(name, 2, seed=1, **options)
    assert batch.reset().observation.shape == (2, size)
    assert batch.game(0).rules == game.rules

    env = piecepack.pettingzoo.env(name, **options)
    env.reset(seed=1)
    assert env.last()[0]["observation"].shape == (size,)
    assert env.observation_space("seat_1").contains(env.last()[0])

    spiel = pyspiel.load_game(name.replace("-", "_"), options)
    assert spiel.observation_tensor_size() == size
    end = spiel.new_initial_state(finish(game).record())
    assert end.is_terminal()
    assert spiel.min_utility() <= min(end.returns()) < max(end.returns()) <= spiel.max_utility()
    with pytest.raises(piecepack.OptionError, match="the record has"):
        pyspiel.load_game(name.replace("-", "_")).new_initial_state(game.record())


@pytest.mark.parametrize(
    ("name", "options", "changed"),
    [
        ("under-the-cupboard", {"rounds": 8}, {"round": (8,)}),
        ("under-the-cupboard", {"last_guest": "rests"}, {"resting": (3,)}),
        ("under-the-cupboard", {"income": 50, "stacks": "even", "elephants": 5}, {}),
        ("choosy-sushi", SUSHI, {"repaired": (2,)}),
    ],
)
def test_a_house_rule_changes_only_its_own_part_of_the_layout(name, options, changed):
    usual, own = (piecepack.new(name, **given).encoding for given in ({}, options))
    shapes = [{part: shape for part, (_, shape) in it.layout.items()} for it in (usual, own)]
    assert shapes[1] == shapes[0] | changed
    assert (own.version, own.actions, own.outcomes) == (1, usual.actions, usual.outcomes)


@pytest.mark.parametrize("bot", ["greedy", "random"])
def test_the_most_rounds_fit_in_open_spiels_longest_game(bot):
    options = CUPBOARD | {"players": 5, "most_shields": 4}
    report = piecepack.playtest("under-the-cupboard", [bot] * 5, 1, seed=1, **options)
    longest = pyspiel.load_game("under_the_cupboard", options).max_game_length()
    assert 500 < report["steps"] < longest


def test_keywords_change_only_the_keys_that_they_name():
    name = "under-the-cupboard"
    for rules in ({"points": {"item": 30}}, {"points.item": 30, "points.nectar": 9}):
        points = piecepack.new(name, rules=rules, points={"nectar": 5}).rules["points"]
        assert (points["item"], points["nectar"]) == (30, 5)


def test_rules_that_would_cancel_the_preset_are_refused():
    name = "under-the-cupboard"
    with pytest.raises(piecepack.OptionError, match="cancel the preset `balanced`"):
        piecepack.new(name, preset="balanced", rules=piecepack.new(name).rules)


def test_a_preset_follows_the_players_and_yields_to_keywords():
    name = "under-the-cupboard"
    rules = [piecepack.new(name, preset="balanced", players=count).rules for count in (2, 3)]
    assert rules[1] != piecepack.new(name).rules
    report = piecepack.playtest(
        name, ["random"] * 2, 1, vary={"players": [2, 3]}, preset="balanced", last_elephants=7
    )
    played = [trial["setup"]["rules"] for trial in report["trials"]]
    assert played == [{**each, "last_elephants": 7} for each in rules]
    with pytest.raises(piecepack.OptionError, match="has `balanced`"):
        piecepack.new(name, preset="fair")
    with pytest.raises(TypeError, match="`preset` is the name"):
        piecepack.new(name, preset=True)
