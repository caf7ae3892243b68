"""Trains sb3-contrib's MaskablePPO at Under the Cupboard, and then lets it take a seat against you.

    pip install "./crates/piecepack-py[gymnasium]" sb3-contrib
    python examples/ppo.py train
    python examples/ppo.py join LINK

For the link, open a table for three in the browser, and make the model's seat a person.
"""

import argparse
import time
from typing import Any

import gymnasium
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import piecepack
import piecepack.gymnasium

GAME = "under-the-cupboard"
ENVIRONMENTS, STEPS = 64, 128


def train(minutes: float) -> Any:
    def make() -> gymnasium.Env[Any, Any]:
        return gymnasium.make("piecepack/UnderTheCupboard-v1", opponents="random", reward="score")

    torch.set_num_threads(1)  # So small a network gains nothing from more.
    model = MaskablePPO(
        "MlpPolicy",
        make_vec_env(make, ENVIRONMENTS, seed=1),
        n_steps=STEPS,
        batch_size=1024,
        n_epochs=3,
        learning_rate=1e-3,
        ent_coef=0.005,
        policy_kwargs={"net_arch": [128, 128], "activation_fn": torch.nn.ReLU},
        seed=1,
    )
    end = time.monotonic() + 60 * minutes
    while time.monotonic() < end:
        model.learn(10 * ENVIRONMENTS * STEPS, reset_num_timesteps=False)
        print(f"{model.num_timesteps:,} decisions", flush=True)
    return model


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--model", default="cupboard-ppo.zip", help="where the model is kept")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("train").add_argument("--minutes", type=float, default=5)
    commands.add_parser("join").add_argument("link")
    arguments = parser.parse_args()
    is_training = arguments.command == "train"
    model = train(arguments.minutes) if is_training else MaskablePPO.load(arguments.model)

    def ppo(view: piecepack.View, legal: list[str]) -> int:
        return int(model.predict(view.observation, action_masks=view.mask, deterministic=True)[0])

    if not is_training:
        print("The model is taking its seat. Play yours in the browser.", flush=True)
        print("The winners are seats", piecepack.join(arguments.link, ppo)["winners"])
        return
    model.save(arguments.model)
    for rival in ("random", "easy"):
        report = piecepack.playtest(GAME, [ppo, rival, rival], games=1000, seed=1)
        print(f"It won {report['wins'][0] / 1000:.0%} of 1,000 games against two of `{rival}`.")


if __name__ == "__main__":
    main()
