import gc
import weakref

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import piecepack
import piecepack.gymnasium

SUSHI, CUPBOARD = "piecepack/ChoosySushi-v1", "piecepack/UnderTheCupboard-v1"


def play(env, seed=None):
    """One episode in which `greedy` chooses for the learner: its seat and its rewards."""
    _, info = env.reset(seed=seed)
    rewards, done = [], False
    while not done:
        game = env.unwrapped.game
        assert game.to_act == info["seat"] and len(game.legal()) > 1
        assert np.array_equal(env.unwrapped.action_masks(), game.mask())
        seen, reward, over, cut, info = env.step(game.encoding.actions.index(game.choose()))
        assert np.array_equal(seen, env.unwrapped.game.observation(info["seat"]))
        rewards.append(reward)
        done = over or cut
    return info["seat"], rewards


@pytest.mark.parametrize("name", [SUSHI, CUPBOARD])
def test_gymnasiums_own_check_passes(name):
    check_env(gymnasium.make(name).unwrapped)


def test_the_seat_moves_round_unless_it_is_fixed():
    env = gymnasium.make(CUPBOARD, rounds=1)
    seats = [play(env, 1)[0], play(env)[0], play(env)[0]]
    assert sorted(seats) == [1, 2, 3]
    fixed = gymnasium.make(CUPBOARD, rounds=1, seat=2)
    assert {play(fixed, seed)[0] for seed in range(4)} == {2}


def test_a_score_reward_adds_the_dishes_to_the_win():
    won, scored = (gymnasium.make(SUSHI, reward=reward) for reward in ("win", "score"))
    (seat, wins), (_, scores) = play(won, 1), play(scored, 1)
    game = won.unwrapped.game
    assert wins == [0] * (len(wins) - 1) + [game.rewards[seat - 1]]
    assert sum(scores) == game.rewards[seat - 1] + game.scores[seat - 1] / 4


def test_a_function_plays_the_seat_on_the_learners_left_from_its_own_view():
    viewers = set()

    def spy(view, legal):
        viewers.add(view["viewer"])
        return view.choose("greedy")

    play(gymnasium.make(CUPBOARD, rounds=1, seat=3, opponents=[spy, "random"]), 1)
    assert viewers == {1}


def test_a_position_is_dealt_its_unknown_secrets_anew():
    known = piecepack.new("choosy-sushi", seed=1).position(1)
    env, orders = gymnasium.make(SUSHI, position=known, seat=1), set()
    for seed in range(5):
        env.reset(seed=seed)
        assert env.unwrapped.game.view(1) == piecepack.load(known).view(1)
        orders.add(str(env.unwrapped.game.view(2)["seats"][1]["order"]))
    assert len(orders) > 1


def test_an_action_outside_the_mask_ends_the_episode():
    env = gymnasium.make(SUSHI)
    _, info = env.reset(seed=1)
    with pytest.raises(piecepack.IllegalAction, match="no action has the index"):
        env.step(10**6)
    _, reward, over, _, info = env.step(info["action_mask"].argmin())
    assert (reward, over, info["illegal"]) == (-1, True, True)
    with pytest.raises(piecepack.IllegalAction, match="call `reset`"):
        env.step(0)


def test_the_vector_form_truncates_restarts_and_ignores_its_threads():
    def run(threads):
        envs = gymnasium.make_vec(CUPBOARD, 100, threads=threads, max_episode_steps=5)
        assert isinstance(envs, piecepack.gymnasium.VectorEnv)
        envs.reset(seed=1)
        return [envs.step(envs.action_masks().argmax(axis=1)) for _ in range(7)]

    one, two = run(1), run(2)
    assert [cut.all() for _, _, _, cut, _ in one] == [False] * 4 + [True, False, False]
    assert all(np.array_equal(a[0], b[0]) for a, b in zip(one, two, strict=True))


def test_after_an_opponent_fails_the_vector_form_must_be_reset():
    faults = []
    envs = gymnasium.make_vec(SUSHI, 2, opponents=lambda view, legal: (faults or legal)[0])
    envs.reset(seed=1)
    faults.append("nonsense")
    for error, cause in [(piecepack.BotError, "nonsense"), (piecepack.IllegalAction, "`reset`")]:
        with pytest.raises(error, match=cause):
            for _ in range(20):
                envs.step(envs.action_masks().argmax(axis=1))
    with pytest.raises(piecepack.OptionError, match="reset_mask"):
        envs.reset(options={"reset_mask": np.array([True, False])})


def test_an_environment_whose_opponent_refers_to_it_is_freed():
    class SelfPlay:
        def __init__(self):
            self.env = piecepack.gymnasium.Env("choosy-sushi", opponents=self.act)

        def act(self, view, legal):
            return legal[0]

    gone = weakref.ref(SelfPlay())
    gc.collect()
    assert gone() is None


def test_the_render_mode_that_stable_baselines_always_asks_for_is_ignored():
    assert piecepack.gymnasium.Env("choosy-sushi", render_mode="rgb_array").render_mode is None


def test_quitting_never_pays_more_than_the_worst_loss():
    env = gymnasium.make(CUPBOARD, reward="score")
    _, info = env.reset(seed=1)
    total = 0.0
    while total < 0.3:
        game = env.unwrapped.game
        _, reward, over, _, info = env.step(game.encoding.actions.index(game.choose()))
        total += reward
        assert not over
    _, reward, over, _, info = env.step(info["action_mask"].argmin())
    assert (over, info["illegal"]) == (True, True)
    assert total + reward <= -1 + 1e-9


def test_np_random_decides_the_next_episode():
    def first(env, number):
        env.unwrapped.np_random = np.random.default_rng(number)
        return env.reset()[0].tolist()

    for env in (gymnasium.make(SUSHI), gymnasium.make_vec(SUSHI, 2)):
        env.reset(seed=1)
        assert first(env, 5) == first(env, 5) != first(env, 6)


def test_a_list_of_seeds_gives_each_game_the_episodes_of_a_single_environment():
    envs = gymnasium.make_vec(SUSHI, 2, max_episode_steps=1)
    firsts = envs.reset(seed=[1, 2])[0]
    envs.step(envs.action_masks().argmax(axis=1))
    seconds = envs.step([0, 0])[0]
    for seed, first, second in zip([1, 2], firsts, seconds, strict=True):
        env = gymnasium.make(SUSHI)
        assert np.array_equal(env.reset(seed=seed)[0], first)
        assert np.array_equal(env.reset()[0], second)
    with pytest.raises(piecepack.OptionError, match="one `seed` or 2"):
        envs.reset(seed=[1])
