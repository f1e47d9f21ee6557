"""A Gomocup engine like Rapfi: slow to take its memory, and deaf for a moment after each move.

Its argument is how many seconds the memory takes. It answers RESTART with UNKNOWN.
"""

import sys
import time

taken = set()
deaf = False
for line in sys.stdin:
    if deaf:
        deaf = False
        continue
    word, _, rest = line.strip().partition(" ")
    if word == "END":
        break
    if word == "INFO":
        if rest.startswith("max_memory"):
            while time.process_time() < 0.2:
                pass
            time.sleep(float(sys.argv[1]))
        told_time = rest.startswith("time_left")
    elif word in ("BEGIN", "TURN"):
        assert told_time, "a command was lost"
        taken.add(rest)
        move = next(m for i in range(225) if (m := f"{i % 15},{i // 15}") not in taken)
        taken.add(move)
        print(move, flush=True)
        deaf, told_time = True, False
    else:
        print({"START": "OK", "ABOUT": 'name="slow"'}.get(word, "UNKNOWN"), flush=True)
