"""A referee in cg-brutaltester's convention, which splits commands on spaces. It sends each seat
"ping N" in each round, and a seat scores the length of its answers."""

import argparse
import select
import subprocess
import sys

parser = argparse.ArgumentParser()
for flag in ("-p1", "-p2", "-p3", "-p4", "-d", "-seed", "--log", "--echo"):
    parser.add_argument(flag)
parser.add_argument("--rounds", type=int, default=2)
parser.add_argument("--padding", type=int, default=0)
parser.add_argument("--patience", type=float, default=60)
parser.add_argument("--restart", action="store_true")
options = parser.parse_args()
commands = [command for command in (options.p1, options.p2, options.p3, options.p4) if command]
pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


def start(seat):
    return subprocess.Popen(commands[seat].split(" "), bufsize=0, **pipes)


def answer(seat, question):
    if options.restart:
        return start(seat).communicate(question)[0]
    try:
        while question:
            question = question[bots[seat].stdin.write(question) :]
    except OSError:
        return b""
    if not select.select([bots[seat].stdout], [], [], options.patience)[0]:
        return b""
    return bots[seat].stdout.readline()


bots = [] if options.restart else [start(seat) for seat in range(len(commands))]
scores = [0] * len(commands)
for turn in range(options.rounds * len(commands)):
    seat = turn % len(commands)
    line = answer(seat, f"ping {turn // len(commands)}{' ' * options.padding}\n".encode())
    if not line:
        print(f"seat {seat} is silent", file=sys.stderr)
        scores[seat] = -1
        break
    scores[seat] += len(line)
if options.log:
    open(options.log, "w").close()
print(*scores, f"seed={options.echo}" if options.echo else options.d or "", sep="\n")
