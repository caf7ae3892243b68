import copy
import pickle

import numpy as np
import pettingzoo
import pytest
from pettingzoo.test import api_test, render_test, seed_test
from playing import steps

import piecepack


def make(table, **more):
    name, options = table
    return piecepack.pettingzoo.env(name, **options, **more)


def story(env):
    """Plays to the end with greedy bots, and gives all that the agents were told."""
    told = []
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        arrays = seen["observation"].tobytes(), seen["action_mask"].tobytes()
        told.append((agent, reward, terminated, truncated, arrays))
        index = None if terminated or truncated else env.game.choose()
        env.step(index and env.game.encoding.actions.index(index))
    return told


# It warns of any observation that is a dict, though that is how its own games give a mask.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
def test_pettingzoos_api_test(table):
    api_test(make(table), num_cycles=1500)


def test_pettingzoos_seed_test(table):
    seed_test(lambda: make(table), num_cycles=1000)


def test_pettingzoos_render_test(table, capsys):
    render_test(lambda render_mode: make(table, render_mode=render_mode))
    assert capsys.readouterr().out


def test_only_the_agent_to_act_has_a_mask_from_the_first_step(table):
    env = make(table)
    env.reset(seed=2)
    while env.game.to_act:
        for seat, agent in enumerate(env.agents, 1):
            expected = env.game.legal_indices() if seat == env.game.to_act else []
            assert np.flatnonzero(env.observe(agent)["action_mask"]).tolist() == expected
        env.step(env.game.encoding.actions.index(env.game.choose()))


def test_an_illegal_action_then_reset_equals_a_fresh_environment(table):
    used, fresh = make(table), make(table)
    used.reset(seed=1)
    illegal = int(np.argmin(used.last()[0]["action_mask"]))
    for action in (illegal, None, -1, 10**6):
        with pytest.raises(piecepack.IllegalAction):
            used.step(action)
    for seed in (7, None):
        used.reset(seed=seed)
        fresh.reset(seed=seed)
        assert story(used) == story(fresh)


def test_each_agent_is_told_its_reward_at_the_end(table):
    env = make(table)
    env.reset(seed=3)
    told = story(env)
    last = {agent: (reward, *ends) for agent, reward, *ends, _ in told[-env.game.players :]}
    expected = {f"seat_{n}": (gain, True, False) for n, gain in enumerate(env.game.rewards, 1)}
    assert last == expected
    assert max(env.game.rewards) > 0


def test_the_step_limit_truncates(table):
    env = make(table, step_limit=60)
    env.reset(seed=3)
    assert story(env)[-1][1:4] == (0, False, True)
    choices = [at for at, step in enumerate(steps(env.game)) if not step.startswith("*")]
    assert choices[-1] < 60 <= env.game.step


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_identically(table, clone):
    env = make(table)
    env.reset(seed=4)
    for _ in range(21):
        env.step(env.game.legal_indices()[0])
    twin = clone(env)
    assert story(twin) == story(env)


def test_the_state_is_every_agents_observation(table):
    env = make(table)
    assert env.state_space.contains(env.state())
    seen = [env.observe(agent)["observation"] for agent in env.possible_agents]
    assert np.array_equal(env.state(), np.concatenate(seen))


def test_pettingzoo_makes_it_by_name_with_its_own_step_limit():
    env = pettingzoo.make("aec", "piecepack/UnderTheCupboard-v1", max_cycles=4, players=2)
    env.reset(seed=1)
    assert [truncated for _, _, _, truncated, _ in story(env)] == [False] * 8 + [True] * 2
