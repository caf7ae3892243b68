"""Learns Under the Cupboard against `random`, with numpy alone: python examples/learn.py

The policy is a small network from the observation to a score for each action. It learns by
REINFORCE: after each round of games, the choices of the games that went best grow more likely.
"""

import argparse

import numpy as np
from numpy.typing import NDArray

import piecepack
from piecepack.vector import Batch

GAME, SEAT, HIDDEN, SLOTS, RATE = "under-the-cupboard", 1, 64, 128, 0.004
Floats = NDArray[np.float32]


class Policy:
    """A network with one hidden layer, which is also a seat for `piecepack.playtest`."""

    def __init__(self, encoding: piecepack.Encoding) -> None:
        first = np.random.default_rng(1).normal(0, 0.15, (encoding.observation_size, HIDDEN))
        second = np.zeros((HIDDEN, len(encoding.actions)), np.float32)
        self.weights = [first.astype(np.float32), second]
        self.moments = [np.zeros((2, *layer.shape), np.float32) for layer in self.weights]

    def think(self, seen: Floats, mask: NDArray[np.bool_]) -> tuple[Floats, Floats]:
        """The hidden layer, and the chance of each action."""
        hidden = np.maximum(seen @ self.weights[0], 0)
        scores = np.where(mask, hidden @ self.weights[1], -np.inf)
        odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
        return hidden, odds / odds.sum(axis=-1, keepdims=True)

    def improve(
        self, seen: Floats, mask: NDArray[np.bool_], taken: NDArray[np.int64], gain: Floats
    ) -> None:
        """One step of Adam along the policy gradient."""
        hidden, chances = self.think(seen, mask)
        chances[np.arange(len(taken)), taken] -= 1
        pull = chances * -gain[:, None]
        slopes = [seen.T @ (pull @ self.weights[1].T * (hidden > 0)), hidden.T @ pull]
        for layer, (mean, square), slope in zip(self.weights, self.moments, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            layer += RATE * mean / (np.sqrt(square) + 1e-3)

    def __call__(self, view: piecepack.View, legal: list[str]) -> int:
        return int(self.think(view.observation, view.mask)[1].argmax())


def train(updates: int) -> Policy:
    """Plays one game in each slot for each update, in seat 1."""
    batch, dice = Batch(GAME, SLOTS, seed=1), np.random.default_rng(1)
    policy = Policy(batch.encoding)
    for update in range(1, updates + 1):
        step, playing, gain = batch.reset(), np.ones(SLOTS, bool), np.zeros(SLOTS, np.float32)
        choices = []
        while playing.any():
            actions = batch.choose("random")
            own = np.flatnonzero(playing & (step.to_act == SEAT))
            seen, mask = step.observation[own], step.mask[own]
            below = policy.think(seen, mask)[1].cumsum(axis=1)
            actions[own] = (below > dice.random((len(own), 1)) * below[:, -1:]).argmax(axis=1)
            choices.append((own, seen, mask, actions[own]))
            step = batch.step(actions)
            gain += playing * step.rewards[:, SEAT - 1]
            playing &= ~(step.terminated | step.truncated)
        slots, seen, mask, taken = (np.concatenate(column) for column in zip(*choices, strict=True))
        policy.improve(seen, mask, taken, (gain - gain.mean())[slots])
        if update % 20 == 0:
            print(f"after {update * SLOTS} games it wins {(gain > 0).mean():.0%}", flush=True)
    return policy


def main() -> None:
    """Trains, and then measures the policy in every seat, on other seeds."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--updates", type=int, default=300)
    policy = train(parser.parse_args().updates)
    report = piecepack.playtest(GAME, [policy, "random", "random"], games=1000, seed=2)
    print(f"Against two of `random`, it won {report['wins'][0]:.0f} of 1000. Even is 333.")


if __name__ == "__main__":
    main()
