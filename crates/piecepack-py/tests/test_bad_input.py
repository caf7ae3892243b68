import numpy as np
import pytest

import piecepack
from piecepack import BotError, IllegalAction, OptionError, RecordError, SeatError


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda game: game.play("start 5"), IllegalAction, "corner"),
        (lambda game: game.play("strat 12"), IllegalAction, "the nearest is `start`"),
        (lambda game: game.play("roll 3"), IllegalAction, "roll 3"),
        (lambda game: game.play(""), IllegalAction, "action"),
        (lambda game: game.play("\ud800\x1b"), IllegalAction, "."),
        (lambda game: game.play(0), IllegalAction, "`move`"),
        (lambda game: game.play(1379), IllegalAction, "no action has the index 1379"),
        (lambda game: game.sample(1, seed="x"), OptionError, "`seed`"),
        (lambda _: piecepack.new("choosy-sushi", rules=3), TypeError, "a dict"),
        (lambda _: piecepack.new("choosy-sushi", players=np.longdouble(3)), TypeError, "no option"),
        (lambda game: game.play(-1), IllegalAction, "no action has the index -1"),
        (lambda game: game.play(2**80), IllegalAction, "no action has the index"),
        (lambda game: game.play(1.0), TypeError, "a string or an integer"),
        (lambda game: game.play(None), TypeError, "a string or an integer"),
        (lambda game: game.view(0), SeatError, "the seats are 1 to 2"),
        (lambda game: game.observation(3), SeatError, "the seats are 1 to 2"),
        (lambda game: game.sample(-1), SeatError, "the seats are 1 to 2"),
        (lambda game: game.log("1"), TypeError, "integer"),
        (lambda game: game.sample(1, seed=-1), OptionError, "`seed` must be from 0"),
        (lambda game: game.choose("gredy"), BotError, "greedy"),
        (lambda game: game.choose("cmd:true"), BotError, "command line"),
        (lambda game: game.advise("search:iterations=0"), BotError, "iterations"),
        (lambda _: piecepack.new("sushi"), OptionError, "the nearest is `choosy-sushi`"),
        (lambda _: piecepack.new("choosy-sushi", players=9), OptionError, "2 to 4"),
        (lambda _: piecepack.new("choosy-sushi", player=3), OptionError, "`players`"),
        (lambda _: piecepack.new("choosy-sushi", players=2**70), OptionError, "players"),
        (lambda _: piecepack.new("choosy-sushi", players=None), OptionError, "options must"),
        (lambda _: piecepack.new("choosy-sushi", players=object()), TypeError, "object"),
        (lambda _: piecepack.new("choosy-sushi", seed=2**64), OptionError, "`seed`"),
        (lambda game: piecepack.load(game.record() + "1 fly\n"), RecordError, r"line \d+"),
        (lambda _: piecepack.load("format = 99\n---\n"), RecordError, "newer"),
        (lambda _: piecepack.load(b"\xff" * 100_000), RecordError, "limit of 64 KiB"),
        (lambda _: piecepack.load(5), TypeError, "text or bytes"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(call, error, cause):
    game = piecepack.new("choosy-sushi", seed=1)
    before = game.record()
    with pytest.raises(error, match=cause) as raised:
        call(game)
    assert str(raised.value).isprintable()
    assert game.record() == before
