import hashlib
import re
from pathlib import Path

import numpy as np
import pytest
from playing import positions

import piecepack

# A trained model depends on these. If one must change, raise the encoding's version.
DIGESTS = {("choosy-sushi", 1): "bdacc17c44d3fa16", ("under-the-cupboard", 1): "2a5a0fe8cab50ea8"}


@pytest.mark.parametrize("name", piecepack.GAMES)
def test_a_version_never_changes(name):
    game = piecepack.new(name, seed=1, players=3)
    encoding = game.encoding
    digest = hashlib.sha256(repr((encoding.actions, encoding.outcomes, encoding.layout)).encode())
    while game.to_act and game.step < 3000:
        for seat in (1, 2, 3, None):
            digest.update(game.observation(seat).astype("<f4").tobytes())
        legal = game.legal_indices()
        game.play(legal[game.step**2 // 7 % min(len(legal), 7)])
    assert digest.hexdigest()[:16] == DIGESTS[name, encoding.version]


def test_the_layout_tiles_the_array_and_every_number_is_in_range(table):
    for game in positions(table):
        array, end = game.observation(game.to_act), 0
        for where, shape in game.encoding.layout.values():
            assert (where.start, array[where].size) == (end, np.prod(shape))
            end = where.stop
        assert array.shape == (end,) == (game.encoding.observation_size,)
        assert array.dtype == np.float32
        assert 0 <= array.min() <= array.max() <= 1


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("choosy-sushi", {"players": 3, "repeat_repair": False}),
        ("under-the-cupboard", {"players": 3, "last_guest": "rests"}),
    ],
)
def test_every_part_is_used_and_documented(name, options):
    seen = [
        game.observation(seat)
        for seed in range(5)
        for game in positions((name, options), seed, bot="greedy:memory=0.4")
        for seat in (1, 2)
    ]
    page = (Path(__file__).parents[3] / "docs/encoding.md").read_text(encoding="utf-8")
    section = next(text for text in page.split("\n## ") if f"`{name}`" in text)
    rows = section.split("| part |")[1].splitlines()[2:]
    documented = [part for row in rows if row for part in re.findall(r"`(\w+)`", row.split("|")[1])]
    layout = piecepack.new(name, **options).encoding.layout
    assert documented == list(layout)
    spread = np.ptp(seen, axis=0)
    assert [part for part, (where, _) in layout.items() if not spread[where].any()] == []


def part(game, seat, name):
    where, shape = game.encoding.layout[name]
    return game.observation(seat)[where].reshape(shape)


def test_an_order_shows_only_to_its_seat():
    game = piecepack.new("choosy-sushi", seed=1)
    dealt = re.findall(r"\* order (\w)(\d)", game.record())
    for seat in (1, 2):
        own = dealt[4 * seat - 4 : 4 * seat]
        expected = [["SMCA".index(suit), int(value)] for suit, value in own]
        assert np.argwhere(part(game, seat, "order")).tolist() == expected
    assert not part(game, None, "order").any()


def test_rows_of_seats_start_with_the_viewers_own():
    game = piecepack.new("under-the-cupboard", seed=1)
    while "pass" not in game.legal():
        game.play(game.choose())
    bidder = game.to_act
    game.play("bid 40")
    for seat in (1, 2, 3):
        assert part(game, seat, "high_bidder").argmax() == (bidder - seat) % 3
        assert part(game, seat, "high_bid") == pytest.approx([0.4])
