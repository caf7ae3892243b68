"""Games played for the tests."""

import random

import piecepack


def positions(table, seed=1, bot="greedy"):
    """A whole game, at each decision. Most choices are greedy, so that it ends soon."""
    name, options = table
    game, dice = piecepack.new(name, seed, **options), random.Random(seed)
    while game.to_act:
        yield game
        game.play(game.choose(bot) if dice.random() < 0.8 else dice.choice(game.legal()))


def midway(table, decisions=40, seed=1):
    return next(game for at, game in enumerate(positions(table, seed)) if at == decisions)


def finish(game):
    while game.to_act:
        game.play(game.choose("greedy"))
    return game


def steps(game):
    return game.record().split("---\n")[1].splitlines()


def highest(view, legal):
    """A seat for playtests, which other processes can import."""
    return legal[(len(legal) * 7 + int(view.observation.sum())) % len(legal)]


def never_passes(view, legal):
    """Plays as `greedy`, but takes the last legal action where that would pass."""
    action = view.choose("greedy")
    return legal[-1] if action == "pass" else action
