"""A function that is a seat asks what a bot would do."""

import copy
import json
import pickle
import pprint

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


def first_view():
    """A view that nothing has read yet."""
    kept = []
    seats = [lambda view, legal: kept.append(view) or legal[0], "greedy"]
    piecepack.playtest(GAME, seats, 1, seed=1, rounds=1)
    return kept[0]


@pytest.mark.parametrize(
    "use",
    [
        len,
        list,
        dict,
        repr,
        json.dumps,
        copy.copy,
        pprint.pformat,
        lambda view: json.dumps([view], indent=1),
        lambda view: {**view},
        lambda view: {"more": 1} | view,
        lambda view: dict(more=1, **view),
        lambda view: "{round}".format_map(view),
        lambda view: (dict(first_view()) == view, view != first_view()),
        lambda view: (view.get("round"), "round" in view),
        lambda view: (view.update(round=9), view),
        lambda view: list(reversed(view)),
    ],
)
def test_a_view_is_a_whole_dict_at_its_first_use_of_any_kind(use):
    read = first_view()
    assert read["round"] == 1
    assert use(first_view()) == use(read)
