"""Notes each turn on stderr. In its second game, the given turn ends in the given way."""

import sys
import time

fatal_turn, ending = int(sys.argv[1]), sys.argv[2]
game = turn = 0
for line in sys.stdin:
    command = line.split()[0]
    if command == "new":
        game, turn = game + 1, 0
    if command in ("hello", "new"):
        print("ready", flush=True)
    elif command == "end":
        print(f"game {game} is over", file=sys.stderr, flush=True)
    elif command == "go":
        turn += 1
        print(f"game {game} turn {turn}", file=sys.stderr, flush=True)
        print(f"info depth={turn}", flush=True)
        answer = ending if (game, turn) == (2, fatal_turn) else "move 1"
        if answer == "exit":
            sys.exit(1)
        if answer == "hang":
            time.sleep(3600)
        print(answer, flush=True)
