import copy
import pickle

import numpy as np
import pytest

import piecepack
from piecepack.vector import Batch


def make(table, size=4, **more):
    name, options = table
    return Batch(name, size, seed=1, **options, **more)


def same(one, other):
    return all(np.array_equal(a, b) for a, b in zip(one, other, strict=True))


@pytest.mark.parametrize(("step_limit", "ends_by_rules"), [(2000, True), (70, False)])
def test_each_slot_equals_a_single_game_and_starts_again(table, step_limit, ends_by_rules):
    batch = make(table, step_limit=step_limit)
    step, finished = batch.reset(), 0
    while finished < 6:
        games, actions = [batch.game(slot) for slot in range(4)], batch.choose("greedy")
        for slot, game in enumerate(games):
            assert step.to_act[slot] == game.to_act
            assert np.array_equal(step.mask[slot], game.mask())
            assert np.array_equal(step.observation[slot], game.observation(game.to_act))
            game.play(actions[slot])
        step = batch.step(actions)
        assert step.terminated.tolist() == [game.to_act is None for game in games]
        assert not (step.truncated if ends_by_rules else step.terminated).any()
        assert np.allclose(step.rewards, [game.rewards for game in games])
        done = np.flatnonzero(step.terminated | step.truncated)
        for slot, last in zip(done, step.final_observation, strict=True):
            game = games[slot]
            assert same(last, [game.observation(seat + 1) for seat in range(game.players)])
            assert game.to_act is None or game.step >= step_limit
            assert batch.game(slot).step < game.step
        finished += len(done)


def test_each_slot_has_its_own_stream_whatever_the_size_or_the_other_slots(table):
    small, large = make(table, 2, step_limit=70), make(table, 5, step_limit=70)
    seeds = set()
    for _ in range(150):
        one = small.step(small.choose("greedy"))
        other = large.step(np.where(np.arange(5) < 2, large.choose(), large.choose("random")))
        assert np.array_equal(one.observation, other.observation[:2])
        seeds |= {(slot, large.game(slot).record().split("seed")[1][:30]) for slot in range(5)}
    assert len({seed for _, seed in seeds}) == len(seeds) > 5


def test_an_illegal_action_changes_no_slot_and_reset_equals_a_fresh_batch(table):
    batch = make(table)
    first = batch.reset()
    before, actions = [batch.game(slot).record() for slot in range(4)], batch.choose()
    for illegal in (first.mask[3].argmin(), -1, 2**40):
        with pytest.raises(piecepack.IllegalAction, match="slot 3"):
            batch.step([*actions[:3], illegal])
    assert [batch.game(slot).record() for slot in range(4)] == before
    batch.step(actions)
    batch.reset()
    assert batch.game(0).record() != before[0]
    assert same(batch.reset(seed=1), first)
    assert [batch.game(slot).record() for slot in range(4)] == before


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_goes_on_identically(table, clone):
    batch = make(table, step_limit=70)
    for _ in range(45):
        batch.step(batch.choose("random"))
    twin = clone(batch)
    for _ in range(100):
        assert same(twin.step(twin.choose("random")), batch.step(batch.choose("random")))


def test_each_reset_starts_other_games():
    batch = Batch("choosy-sushi", 1, seed=1)
    assert len({batch.reset().observation.tobytes() for _ in range(5)}) == 5


def test_a_bot_chooses_only_where_it_is_wanted():
    batch = Batch("under-the-cupboard", 3, seed=1)
    assert batch.choose(where=[False, True, False]).tolist() == [-1, batch.choose()[1], -1]


def test_any_integer_array_will_do():
    batch = Batch("under-the-cupboard", 3, seed=1)
    strided = np.repeat(batch.choose(), 2).astype(">u2")[::2]
    assert same(copy.copy(batch).step(strided), batch.step(batch.choose().tolist()))


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda _: Batch("choosy-sushi", 0), piecepack.OptionError, "`size`"),
        (lambda _: Batch("choosy-sushi", 10**9), piecepack.OptionError, "100000"),
        (lambda _: Batch("choosy-sushi", 1, step_limit=0), piecepack.OptionError, "step_limit"),
        (lambda batch: batch.step([1]), piecepack.IllegalAction, "shape"),
        (lambda batch: batch.step([1.0, 2.0]), TypeError, "integers"),
        (lambda batch: batch.choose(where=[True]), piecepack.OptionError, "shape"),
        (lambda batch: batch.game(2), IndexError, "0 to 1"),
        (lambda batch: batch.choose(where=[0, 1]), TypeError, "a flag"),
        (lambda _: Batch("choosy-sushi", 1, dtype=int), piecepack.OptionError, "`dtype`"),
        (lambda _: Batch("choosy-sushi", 1, threads=0), piecepack.OptionError, "`threads`"),
        (
            lambda batch: batch.reset(out=Batch("choosy-sushi", 3).reset()),
            piecepack.OptionError,
            "`out.observation`",
        ),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call(Batch("choosy-sushi", 2))


def test_threads_and_the_callers_arrays_change_no_result(table):
    plain, quick = make(table, 100, step_limit=70), make(table, 100, step_limit=70, threads=3)
    out = quick.reset()
    for _ in range(80):
        step = quick.step(quick.choose("random"), out=out)
        assert step.observation is out.observation and step.mask is out.mask
        assert same(step, plain.step(plain.choose("random")))


@pytest.mark.parametrize(("dtype", "scale"), [(np.float16, 1), (np.uint8, 255)])
def test_a_smaller_type_holds_the_nearest_values(table, dtype, scale):
    plain, small = make(table, step_limit=70), make(table, step_limit=70, dtype=dtype)
    for _ in range(150):
        actions = plain.choose()
        exact, rough = plain.step(actions), small.step(actions)
        for field in ("observation", "final_observation"):
            wanted = getattr(exact, field) if scale == 1 else np.rint(getattr(exact, field) * scale)
            assert getattr(rough, field).dtype == dtype
            assert np.array_equal(getattr(rough, field), wanted.astype(dtype))


def test_random_in_a_slot_is_random_in_its_game_however_often_it_is_asked(table):
    batch = make(table, step_limit=200)
    for turn in range(300):
        actions = batch.choose("random" if turn % 7 else "greedy")
        if turn % 5 == 0:
            words = [batch.encoding.actions[index] for index in batch.choose("random")]
            assert words == [batch.game(slot).choose("random") for slot in range(4)]
        batch.step(actions)
