#!/usr/bin/env python3
"""A small referee in cg-brutaltester's convention, to copy for a contest of your own.

The game is Nim. Each turn a bot reads the heaps on one line, and answers "HEAP COUNT", with heaps
counted from 0. Whoever takes the last counter wins.
"""

import argparse
import random
import select
import subprocess

SECONDS_A_MOVE = 5.0


def play_turn(bot: "subprocess.Popen[bytes]", heaps: list[int]) -> bool:
    """False if the bot is dead, late or wrong."""
    assert bot.stdin and bot.stdout
    try:
        bot.stdin.write(" ".join(map(str, heaps)).encode() + b"\n")
        if not select.select([bot.stdout], [], [], SECONDS_A_MOVE)[0]:
            return False
        heap, count = map(int, bot.stdout.readline().split())
    except (OSError, ValueError):
        return False
    if not (0 <= heap < len(heaps) and 1 <= count <= heaps[heap]):
        return False
    heaps[heap] -= count
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-p1", required=True)
    parser.add_argument("-p2", required=True)
    parser.add_argument("-d", default="", help="seed=N")
    parser.add_argument("-seed")
    arguments = parser.parse_args()
    properties = dict(pair.split("=", 1) for pair in arguments.d.split())
    dice = random.Random(arguments.seed or properties.get("seed"))
    heaps = [dice.randint(1, 9) for _ in range(4)]
    parameters = f"heaps={heaps}"
    bots = [
        subprocess.Popen(command.split(), stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        for command in (arguments.p1, arguments.p2)
    ]

    scores = [0, 0]
    seat = 0
    while scores == [0, 0]:
        if not play_turn(bots[seat], heaps):
            scores[seat] = -1  # A negative score says that the bot failed.
        elif not any(heaps):
            scores[seat] = 1
        seat = 1 - seat
    for bot in bots:
        bot.kill()
    print(*scores, parameters, sep="\n")


if __name__ == "__main__":
    main()
