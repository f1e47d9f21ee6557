#!/usr/bin/env python3
"""A bot that plays every game: it asks the judge for the legal moves, and picks one."""

import os
import random
import sys

# The judge's --option and tune give values as environment variables. A contest gives none.
REACH = float(os.environ.get("REACH", 1.0))  # It picks from this share of the legal moves.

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
        print("move", random.choice(legal[: max(1, int(REACH * len(legal)))]), flush=True)
    elif command == "quit":
        break
