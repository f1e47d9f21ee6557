"""Plays its first legal move. In every other game, the given turn ends in the given fault."""

import sys
import time

fatal_turn, fault = int(sys.argv[1]), sys.argv[2]
game = turn = 0
for line in sys.stdin:
    command, *rest = line.split()
    if command == "hello":
        print("ready legal", flush=True)
    elif command == "new":
        game, turn = game + 1, 0
        print("ready", flush=True)
    elif command == "legal":
        legal = rest
    elif command == "go":
        turn += 1
        print(f"turn {turn}: {len(legal)} moves", file=sys.stderr, flush=True)
        fatal = turn == fatal_turn and game % 2 == 1
        if fatal and fault == "crash":
            raise RuntimeError("stumbled")
        if fatal and fault == "timeout":
            time.sleep(3600)
        print("move", "AAAAA" if fatal else legal[0], flush=True)
