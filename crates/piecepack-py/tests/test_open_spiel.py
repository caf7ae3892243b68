import pickle
import random

import pyspiel
import pytest
from open_spiel.python.algorithms import generate_playthrough
from open_spiel.python.observation import make_observation
from playing import finish, steps

import piecepack.open_spiel


def load(table, **more):
    name, options = table
    return pyspiel.load_game(name.replace("-", "_"), options | more)


def walk(game, seed, most):
    state, dice = game.new_initial_state(), random.Random(seed)
    while not state.is_terminal() and len(state.history()) < most:
        yield state
        state.apply_action(dice.choice(state.legal_actions()[:8]))


def test_open_spiels_random_sim_test(table):
    # It checks the whole history at each step, so its time grows with the square of a game.
    game = load(table, step_limit=250)
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


def test_open_spiels_random_sim_test_to_an_end_by_the_rules():
    for name in ("choosy_sushi(turn_limit=20)", "under_the_cupboard(players=2)"):
        pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=1, serialize=True, verbose=False)


def test_open_spiel_writes_a_playthrough():
    text = generate_playthrough.playthrough("choosy_sushi(step_limit=50)", None, seed=1)
    secrets = [line for line in text.splitlines() if line.startswith("PrivateObservationString(1)")]
    assert '"seats": {"1": {"order": ["S' in secrets[-1].replace("\\", "")


def test_a_whole_game_replays_with_the_same_returns(table):
    name, options = table
    played, state = finish(piecepack.new(name, 1, **options)), load(table).new_initial_state()
    for line in steps(played):
        actor, action = line.split(" ", 1)
        assert state.current_player() == (-1 if actor == "*" else int(actor) - 1)
        state.apply_action(state.string_to_action(action))
    assert state.is_terminal()
    assert state.returns() == played.rewards
    assert state.observation_tensor(1) == played.observation(2).tolist()


def test_chance_nodes_have_exact_chances():
    rolls = (
        {state.action_to_string(action): chance for action, chance in state.chance_outcomes()}
        for state in walk(pyspiel.load_game("under_the_cupboard"), 1, 2000)
        if state.is_chance_node()
    )
    two_dice = next(chances for chances in rolls if len(chances) == 21)
    assert (two_dice["roll 1 1"], two_dice["roll 1 2"]) == (1 / 36, 2 / 36)


def test_a_resampled_state_has_the_same_information_state(table):
    game, others = load(table), 0
    for at, state in enumerate(walk(game, 1, 150)):
        player = at % game.num_players()
        twin = state.resample_from_infostate(player, pyspiel.UniformProbabilitySampler(at, 0, 1))
        replayed = game.new_initial_state()
        for action in twin.history():
            replayed.apply_action(action)
        for each in (twin, replayed):
            assert each.information_state_string(player) == state.information_state_string(player)
            assert each.observation_tensor(player) == state.observation_tensor(player)
        assert twin.move_number() == state.move_number()
        assert [it.player for it in twin.full_history()] == [
            it.player for it in state.full_history()
        ]
        others += twin.history() != state.history()
    assert others > 0


def test_an_information_state_recalls_every_step(table):
    told = [state.information_state_string(0) for state in walk(load(table), 2, 150)]
    assert len(set(told)) == len(told)
    assert all(told[-1].startswith(earlier) for earlier in told)


def test_a_pickle_goes_on_identically(table):
    *_, state = walk(load(table), 3, 60)
    twin = pickle.loads(pickle.dumps(state))
    assert (str(twin), twin.history()) == (str(state), state.history())
    twin.apply_action(twin.legal_actions()[0])
    assert twin.history() != state.history()
    assert str(twin) == str(state.child(state.legal_actions()[0]))


def test_bad_input_is_refused():
    with pytest.raises(piecepack.OptionError, match="2 to 4"):
        pyspiel.load_game("choosy_sushi(players=7)")
    state = pyspiel.load_game("choosy_sushi").new_initial_state()
    with pytest.raises(piecepack.IllegalAction):
        state.apply_action(0)
    assert state.history() == []


@pytest.mark.parametrize(("public", "recalls"), [(True, False), (True, True), (False, False)])
def test_each_observer_keeps_open_spiels_contract(public, recalls):
    game = pyspiel.load_game("choosy_sushi")
    kind = pyspiel.IIGObservationType(public_info=public, perfect_recall=recalls)
    observer = make_observation(game, kind)
    *_, state = walk(game, 1, 60)
    observer.set_from(state, 0)
    assert bool(observer.dict) == (observer.tensor is not None) == (public and not recalls)
    assert observer.string_from(state, 0) != observer.string_from(state, 1)
