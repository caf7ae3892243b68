"""Tries several rules on a local Dask cluster: python examples/sweep.py

For a real cluster, give `Client` its scheduler's address, and install piecepack on each worker.
"""

import argparse
import itertools

from distributed import Client

import piecepack


def main() -> None:
    """Asks how cash and Nimskill's will change the first divider's share of the wins."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3000, help="for each set of rules")
    games = parser.parse_args().games

    with Client(threads_per_worker=1, dashboard_address="127.0.0.1:0") as client:
        print("cash  will  wins by order of play")
        for cash, will in itertools.product((20, 100), (30, 50)):
            report = piecepack.playtest(
                "under-the-cupboard",
                seats=["greedy"] * 3,
                games=games,
                seed=1,
                executor=client.get_executor(),
                cash=cash,
                will_power=will,
            )
            shares = "  ".join(f"{wins / games:5.1%}" for wins in report["wins_by_order"])
            print(f"{cash:4}  {will:4}  {shares}", flush=True)


if __name__ == "__main__":
    main()
