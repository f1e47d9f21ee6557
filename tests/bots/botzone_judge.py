"""A Botzone judge that deals by chance, whatever the seed. Both seats guess its number at once,
twice, and the nearer guess wins."""

import json
import random
import sys

request = json.loads(input())
if "die" in sys.argv and request["log"]:
    sys.exit("out of order")
if not request["log"]:
    output = {"initdata": {"number": random.randrange(10**9)}}
    output |= {"command": "request", "content": {"0": {"round": 0}, "1": {"round": 0}}}
elif len(request["log"]) == 2:
    output = {"command": "request", "content": {"0": {"round": 1}, "1": {"round": 1}}}
else:
    misses = {
        seat: abs(answer["response"]["guess"] - request["initdata"]["number"])
        for seat, answer in request["log"][-1].items()
    }
    output = {"command": "finish", "content": {seat: -miss for seat, miss in misses.items()}}
print(json.dumps(output))
