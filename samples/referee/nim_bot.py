#!/usr/bin/env python3
"""Plays Nim under either referee: perfectly, or one counter at a time with the argument "timid"."""

import sys
from functools import reduce
from operator import xor

for line in sys.stdin:
    heaps = list(map(int, line.split()))
    surplus = 0 if "timid" in sys.argv else reduce(xor, heaps)
    winning = [
        (i, heap - (heap ^ surplus)) for i, heap in enumerate(heaps) if heap ^ surplus < heap
    ]
    print(*(winning[0] if winning else (heaps.index(max(heaps)), 1)), flush=True)
