#!/usr/bin/env python3
"""A bot that plays every game: it asks the judge for the legal moves, and picks one."""

import random
import sys

legal: list[str] = []
for line in sys.stdin:
    command, *rest = line.split() or [""]
    if command == "hello":
        print("ready legal name=starter", flush=True)
    elif command == "new":  # new GAME SEAT SEED KEY=VALUE...
        random.seed(int(rest[2]))
        print("ready", flush=True)
    elif command == "legal":
        legal = rest
    elif command == "go":  # go MS: your thinking belongs here.
        print("move", random.choice(legal), flush=True)
    elif command == "quit":
        break
