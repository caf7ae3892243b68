"""A function that is a seat asks what a bot would do."""

import copy
import pickle

import pytest

import piecepack

GAME = "under-the-cupboard"


@pytest.mark.parametrize("name", piecepack.GAMES)
@pytest.mark.parametrize("bot", ["greedy", "easy", "search:iterations=2"])
def test_a_function_that_always_asks_plays_that_bots_very_games(name, bot):
    def asks(view, legal):
        view.choose("greedy:slips=1")  # Asking changes nothing.
        return view.choose(bot)

    asked, direct = (piecepack.playtest(name, [seat, "greedy"], 2, 1) for seat in (asks, bot))
    assert asked["trials"][0]["tally"] == direct["trials"][0]["tally"]


def test_a_view_that_is_kept_or_copied_has_its_arrays_but_cannot_ask():
    kept = []

    def keeps(view, legal):
        kept[:] = [view, copy.deepcopy(view), pickle.loads(pickle.dumps(view))]
        return view.choose()

    piecepack.playtest(GAME, [keeps, "greedy"], 1, seed=1)
    for view, cause in zip(kept, ["is over", "a copy", "a copy"], strict=True):
        assert view == kept[0]
        assert view.observation.tolist() == kept[0].observation.tolist()
        with pytest.raises(piecepack.Error, match=cause):
            view.choose()


@pytest.mark.parametrize(("bot", "cause"), [("gredy", "`greedy`"), ("cmd:true", "command line")])
def test_a_bad_bot_is_named(bot, cause):
    with pytest.raises(piecepack.BotError, match=cause):
        piecepack.playtest(GAME, [lambda view, _: view.choose(bot), "greedy"], 1)
