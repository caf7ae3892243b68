import copy
import pickle
import random
import re

import pyspiel
import pytest
from playing import finish, midway, positions, steps

import piecepack
import piecepack.open_spiel


def spiel(table, **more):
    name, options = table
    return pyspiel.load_game(name.replace("-", "_"), options | more)


def at_a_secret(table):
    """A game in which the seat to act does not know all."""
    for game in positions(table):
        twin = game.sample(game.to_act, 1)
        if any(twin.view(seat + 1) != game.view(seat + 1) for seat in range(game.players)):
            return game
    pytest.fail("the game had no secret")


def test_a_position_goes_on_as_its_game_does(table):
    game = midway(table)
    cut, loaded = game.step, piecepack.load(game.position())
    assert (loaded.step, loaded.log(1), loaded.view(1)) == (0, [], game.view(1))
    loaded.play(loaded.choose("greedy"))
    twins = [loaded.copy(), copy.deepcopy(loaded), pickle.loads(pickle.dumps(loaded)), loaded]
    finish(game)
    for twin in twins:
        assert (steps(finish(twin)), twin.scores) == (steps(game)[cut:], game.scores)


def test_a_seats_position_holds_only_what_it_knows(table):
    game = at_a_secret(table)
    seat = game.to_act
    text = game.position(seat)
    assert "seed" not in text
    assert game.sample(seat, 1).position(seat) == text
    guesses = [piecepack.load(text, seed) for seed in range(12)]
    assert all(guess.view(seat) == game.view(seat) for guess in guesses)
    assert len({guess.position().split("[position]")[1] for guess in guesses}) > 1
    assert pickle.loads(pickle.dumps(guesses[0])).record() == guesses[0].record()
    with pytest.raises(piecepack.SeatError):
        game.position(9)


def test_a_game_from_a_position_is_sampled_log_and_all(table):
    game = piecepack.load(at_a_secret(table).position())
    for seed in range(40):
        seat = seed % game.players + 1
        twin = game.sample(seat, seed)
        assert (twin.view(seat), twin.log(seat)) == (game.view(seat), game.log(seat))
        game.play(game.choose("greedy"))


def test_open_spiels_random_sim_test_from_a_position_and_a_record(table):
    game, played = spiel(table, step_limit=100), at_a_secret(table)
    for text in (played.position(played.to_act), midway(table, 60).record()):
        start = game.new_initial_state(text)
        assert start.history() == []
        pyspiel.random_sim_test(game, 1, True, False, specific_initial_state=start)


def test_open_spiel_replays_the_rest_of_a_game_from_a_position(table):
    played = midway(table)
    cut, state = played.step, spiel(table).new_initial_state(played.position())
    assert state.observation_tensor(0) == played.observation(1).tolist()
    for line in steps(finish(played))[cut:]:
        state = state.clone() if len(state.history()) % 2 else pickle.loads(pickle.dumps(state))
        state.apply_action(state.string_to_action(line.split(" ", 1)[1]))
    assert (state.is_terminal(), state.returns()) == (True, played.rewards)
    assert spiel(table).new_initial_state(played.record()).returns() == played.rewards


def test_the_step_limit_counts_from_the_position(table):
    state = spiel(table, step_limit=3).new_initial_state(midway(table).record())
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[0])
    assert len(state.history()) == 3


def test_information_states_differ_just_where_views_do(table):
    game, played = spiel(table), at_a_secret(table)
    twins = [played, *(played.sample(played.to_act, seed) for seed in range(4)), midway(table, 3)]
    for player in range(played.players):
        pairs = {
            (str(twin.view(player + 1)), state.information_state_string(player))
            for twin in twins
            for state in map(game.new_initial_state, (twin.position(), twin.record()))
        }
        assert len(pairs) == len(dict(pairs)) == len({told for _, told in pairs}) > 1
        if player + 1 == played.to_act:
            assert len(pairs) == 2


def test_a_record_with_no_steps_is_the_usual_start():
    game = pyspiel.load_game("choosy_sushi")
    state = game.new_initial_state('format = 1\ngame = "choosy-sushi"\n---\n')
    assert state.information_state_string(0) == game.new_initial_state().information_state_string(0)


def test_a_state_from_a_position_is_resampled_with_its_information_state(table):
    played, dice, others = at_a_secret(table), random.Random(1), 0
    state = spiel(table).new_initial_state(played.position())
    for at in range(60):
        player = (played.to_act - 1 + at) % played.players
        # A clone is asked, so that the twin has to tell its own log.
        told = state.clone().information_state_string(player)
        twin = state.resample_from_infostate(player, pyspiel.UniformProbabilitySampler(at, 0, 1))
        assert (twin.information_state_string(player), len(twin.history())) == (told, at)
        others += str(twin) != str(state)
        state.apply_action(dice.choice(state.legal_actions()[:8]))
    assert others > 0


def test_open_spiel_refuses_a_text_that_is_not_of_its_game():
    game = pyspiel.load_game("choosy_sushi")
    for other, cause in [
        (piecepack.new("under-the-cupboard"), "is of under-the-cupboard"),
        (piecepack.new("choosy-sushi", players=3), "`players` 3, but this game 2"),
    ]:
        with pytest.raises(piecepack.OptionError, match=re.escape(cause)):
            game.new_initial_state(other.position())
    with pytest.raises(piecepack.RecordError, match="expected a line `---`"):
        game.new_initial_state("chess")
