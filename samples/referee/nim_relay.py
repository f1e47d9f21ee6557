#!/usr/bin/env python3
"""A referee for `--referee relay:CMD`, to copy for a game of your own. It holds only the rules:
the judge starts, times and confines the bots.

The game is Nim, for any number of seats. Each turn a bot reads the heaps on one line, and answers
"HEAP COUNT", with heaps counted from 0. Whoever takes the last counter wins.
"""

import random
import sys

command, number = input().split()
if command == "###Seed":
    random.seed(number)
    command, number = input().split()
seats = int(number)  # From "###Start SEATS".
heaps = [random.randint(1, 9) for _ in range(4)]

seat = 0
while True:
    # What goes to stderr is shown as the position in a replay.
    print(*(f"{i}: {'o' * heap}" for i, heap in enumerate(heaps)), sep="\n", file=sys.stderr)
    print(
        f"###Input {seat}", " ".join(map(str, heaps)), f"###Output {seat} 1", sep="\n", flush=True
    )
    answer = input()
    others = "".join(str(other) for other in range(seats) if other != seat)
    try:
        heap, count = map(int, answer.split())
    except ValueError:
        heap = count = 0
    if not (0 <= heap < len(heaps) and 1 <= count <= heaps[heap]):
        print(f"###Error {seat} {answer!r} is no legal move", f"###End {others} {seat}", sep="\n")
        break
    heaps[heap] -= count
    if not any(heaps):
        print("all heaps are empty", file=sys.stderr)
        print(f"###End {seat} {others}")
        break
    seat = (seat + 1) % seats
