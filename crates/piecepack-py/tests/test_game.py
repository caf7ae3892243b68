import copy
import html
import json
import pickle
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from playing import finish, midway, positions, steps

import piecepack


def test_the_mask_is_just_the_accepted_actions_at_every_step(table):
    for at, game in enumerate(positions(table)):
        words, mask = game.encoding.actions, game.mask()
        assert np.flatnonzero(mask).tolist() == game.legal_indices()
        assert [words[index] for index in game.legal_indices()] == game.legal()
        accepted, trial = [], game.copy()
        for index in range(len(words) + len(game.encoding.outcomes) + 1):
            try:
                trial.play(index)
            except piecepack.IllegalAction:
                continue
            accepted.append(index)
            trial = game.copy()
        assert accepted == game.legal_indices(), at
    assert not game.mask().any()
    assert game.legal() == []


def test_notation_and_indices_play_alike(table):
    name, options = table
    by_word, by_index = (piecepack.new(name, 5, **options) for _ in range(2))
    while by_word.to_act:
        word = by_word.choose("greedy")
        by_index.play(np.int32(by_index.encoding.actions.index(word)))
        by_word.play(f"  {word.upper()}\r\n")
    assert by_word.record() == by_index.record()


@pytest.mark.parametrize(
    "clone",
    [
        copy.copy,
        copy.deepcopy,
        lambda game: pickle.loads(pickle.dumps(game)),
        lambda game: piecepack.load(game.record()),
    ],
)
def test_a_copy_made_at_any_step_goes_on_identically_and_independently(table, clone):
    for at, game in enumerate(positions(table)):
        if at % 7 == 0:
            before, twin = game.record(), clone(game)
            assert finish(twin).record() == finish(game.copy()).record()
            assert game.record() == before


def test_a_sample_looks_the_same_to_its_seat(table):
    for at, game in enumerate(positions(table)):
        seat = at % game.players + 1
        sample = game.sample(seat=seat, seed=at)
        assert sample.view(seat) == game.view(seat)
        assert sample.log(seat) == game.log(seat)
        assert str(sample.board(seat)) == str(game.board(seat))
        assert np.array_equal(sample.observation(seat), game.observation(seat))


def test_a_sample_owes_nothing_to_secrets_or_to_the_dice_to_come(table):
    game = midway(table)
    twin = game.sample(1, seed=99)
    assert twin.record() != game.record()
    assert twin.sample(1, seed=7).record() == game.sample(1, seed=7).record()


def test_a_sample_has_other_dice_even_from_the_games_own_seed():
    game = piecepack.new("under-the-cupboard", seed=3)
    samples = [game.sample(1, seed) for seed in (3, 4)] + [game.sample(1), game.sample(1)]
    assert all(steps(sample) == steps(game) for sample in samples)

    def chance(game):
        while game.to_act:
            game.play(game.legal()[-1] if "leave" not in game.legal() else "leave")
        return tuple(step for step in steps(game) if step.startswith("*"))

    assert chance(game.copy()) == chance(game.copy())
    assert len({chance(each) for each in [game, *samples]}) == 5


def test_a_printed_game_shows_only_what_a_spectator_knows():
    game = midway(("choosy-sushi", {}), decisions=1)
    twin = game.sample(1, seed=1)
    assert twin.view(2) != game.view(2)
    assert (str(twin), repr(twin)) == (str(game), repr(game))
    assert twin._repr_html_() == game._repr_html_()
    assert str(game) == str(game.board()) != str(game.board(2))


def test_a_notebook_shows_the_same_text_as_print(table):
    for game in positions(table):
        board = game.board(game.to_act)
        text = re.sub(r"</?(pre|span)\b[^>]*>", "", board._repr_html_())
        assert html.escape(str(board), quote=False).split() == text.split()


def test_options_may_come_as_rules_and_a_seed_as_text():
    game = piecepack.new("under-the-cupboard", 7, players=4, cash=9)
    again = piecepack.new("under-the-cupboard", "7", rules=game.rules | {"cash": 1}, cash=9)
    assert again.record() == game.record()


def test_an_encoding_is_a_value(table):
    encoding = midway(table).encoding
    assert pickle.loads(pickle.dumps(encoding)) == copy.deepcopy(encoding) == encoding
    assert encoding != piecepack.new("under-the-cupboard", players=2).encoding


def test_the_end_gives_winners_scores_and_rewards(table):
    game = midway(table)
    assert (game.winners, game.scores, any(game.rewards)) == (None, None, False)
    finish(game)
    assert len(game.scores) == game.players
    assert [seat for seat, gain in enumerate(game.rewards, 1) if gain > 0] == game.winners
    assert sum(game.rewards) == pytest.approx(0)
    for call in (lambda: game.play(0), game.choose, game.advise):
        with pytest.raises(piecepack.IllegalAction, match="the game is over"):
            call()


def test_advice_is_legal_and_repeats_with_a_seed(table):
    game = midway(table)
    advice = game.advise("search:iterations=20", seed=1)
    assert advice["action"] in game.legal()
    assert advice == game.advise("search:iterations=20", seed=1)


def test_options_may_be_nested_dotted_or_numpy():
    def points(**options):
        return piecepack.new("under-the-cupboard", np.uint64(1), **options).rules["points"]

    assert points(points={"nectar": 7})["nectar"] == 7
    assert points(**{"points.nectar": np.int64(7)}) == points(points={"nectar": 7})


def test_an_untidy_record_loads_like_a_clean_one():
    game = midway(("under-the-cupboard", {}))
    text = game.record()
    for untidy in ("\ufeff" + text.replace("\n", "\r\n"), text.encode("utf-16"), text.rstrip()):
        assert piecepack.load(untidy).record() == text


def test_a_cut_last_line_is_dropped_with_a_warning():
    text = piecepack.new("under-the-cupboard", 1).record()
    with pytest.warns(UserWarning, match="1 sta"):
        game = piecepack.load("appended = true\n" + text + "1 sta")
    assert game.record() == text


def test_a_view_is_plain_data(table):
    view = midway(table).view(1)
    assert json.loads(json.dumps(view)) == view
    assert "phase" in view


def test_a_board_can_be_pickled(table):
    board = midway(table).board(1)
    twin = pickle.loads(pickle.dumps(board))
    assert (str(twin), twin._repr_html_()) == (str(board), board._repr_html_())


def test_a_game_or_a_batch_that_another_thread_is_using_refuses_to_change():
    game, batch = midway(("choosy-sushi", {})), piecepack.vector.Batch("choosy-sushi", 1, seed=1)
    for think, change in [(game.choose, lambda: game.play(-1)), (batch.choose, batch.reset)]:
        errors = set()
        with ThreadPoolExecutor() as pool:
            # The thought is repeated, since this thread may meet it at any moment or miss it.
            while not any("another thread" in error for error in errors):
                thought = pool.submit(think, "search:iterations=50")
                while not thought.done():
                    try:
                        change()
                    except piecepack.Error as error:
                        errors.add(str(error))
                assert isinstance(thought.exception(), piecepack.Error | None)
