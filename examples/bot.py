"""A bot of your own for Under the Cupboard, as a program.

piecepack play under-the-cupboard --seats "human,greedy,cmd:python3 examples/bot.py"
"""

import json
import sys
from typing import Any


def choose(seen: dict[str, Any]) -> str:
    """Bids a little for honey, spends its highest disc, and leaves when it can."""
    legal: list[str] = seen["legal"]
    phase = seen["view"]["phase"]["name"]
    if phase == "bidding":
        cheap = [bid for bid in legal if bid != "pass" and int(bid.split()[1]) <= 25]
        return cheap[0] if cheap else "pass"
    if phase == "picking":
        return max(legal, key=lambda honey: int(honey.split()[1]))
    if "leave" in legal:
        return "leave"
    step: int = seen["step"]
    return legal[step % len(legal)]


def main() -> None:
    """Answers each line of JSON with one action, until the game closes the input."""
    for line in sys.stdin:
        print(choose(json.loads(line)), flush=True)


if __name__ == "__main__":
    main()
