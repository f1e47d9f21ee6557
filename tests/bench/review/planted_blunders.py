#!/usr/bin/env python3
"""Counts how often a planted blunder heads its game's review.

Usage: planted_blunders.py GAME [GAMES [NODES [SEED]]], with Vmakni's programs on the PATH.

`strong` plays itself from a random opening. In a position that it does not think lost, one move is
replaced by a blunder, and play goes on. The rules alone say what a blunder is.
"""

import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

Json = dict[str, Any]
Ask = Callable[[list[str]], Json]
MOST_MOVES = 60
MOVES_AFTER_BLUNDER = 12
GIVEN_POINTS = 9
# In each game's units of `value`.
NEARLY_LOST = {"insert": -1000, "connect4": -0.1, "gomoku": -200, "chess": -150}


@contextmanager
def server(command: list[str], position: Json) -> Iterator[Ask]:
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True) as process:

        def ask(moves: list[str]) -> Json:
            assert process.stdin and process.stdout
            print(json.dumps(position | {"moves": moves}), file=process.stdin, flush=True)
            answer: Json = json.loads(process.stdout.readline())
            return answer

        yield ask


def chess_pieces(state: Json) -> dict[str, str]:
    ranks = state["view"].replace("_", " ").split()[0].split("/")
    rows = ["".join("." * int(c) if c.isdigit() else c for c in rank) for rank in ranks]
    return {f"{'abcdefgh'[x]}{8 - y}": rows[y][x].lower() for y in range(8) for x in range(8)}


def is_blunder(game: str, rules: Ask, moves: list[str], move: str) -> bool:
    """Whether the reply can win at once, gain many points, or take the queen for a small piece."""
    before, after = rules(moves), rules([*moves, move])
    seat = before["to_move"]
    if game == "chess":
        pieces = chess_pieces(after)
        return chess_pieces(before)[move[2:4]] in ".p" and any(
            pieces[reply[2:4]] == "q" and pieces[reply[:2]] in "pnb" for reply in after["legal"]
        )

    def deficit(state: Json) -> float:
        return float(state["points"][1 - seat] - state["points"][seat])

    least = deficit(before) + (GIVEN_POINTS if game == "insert" else 1)
    return any(deficit(rules([*moves, move, reply])) >= least for reply in after["legal"])


def play_on(rules: Ask, strong: Ask, moves: list[str], count: int) -> dict[int, float]:
    """Adds up to `count` moves, and returns the mover's value before each."""
    values = {}
    for _ in range(count):
        if rules(moves)["over"]:
            break
        answer = strong(moves)
        if answer["value"] is not None:
            values[len(moves)] = answer["value"]
        moves.append(answer["move"])
    return values


def plant(game: str, rules: Ask, strong: Ask, dice: random.Random) -> tuple[list[str], int] | None:
    """A game, and the number of its blunder. The first two moves are the opening."""
    moves: list[str] = []
    for _ in range(2):
        central = [f"{x},{y}" for x in range(4, 11) for y in range(4, 11)]
        legal = [move for move in rules(moves)["legal"] if game != "gomoku" or move in central]
        moves.append(dice.choice(legal))
    values = play_on(rules, strong, moves, MOST_MOVES)
    for ply in dice.sample(sorted(values), len(values)):
        legal = rules(moves[:ply])["legal"]
        if values[ply] < NEARLY_LOST[game] or is_blunder(game, rules, moves[:ply], moves[ply]):
            continue
        for move in dice.sample(legal, min(len(legal), 1 if game == "gomoku" else 15)):
            if is_blunder(game, rules, moves[:ply], move):
                planted = [*moves[:ply], move]
                play_on(rules, strong, planted, MOVES_AFTER_BLUNDER)
                return planted, ply + 1
    return None


def head_of_review(position: Json, rules: Ask, moves: list[str], nodes: str) -> int | None:
    header = {"format": "vmakni", "version": 1, "game": position["game"], "rules_version": 1}
    header |= {"seed": "1", "limits": {}, "bots": [{"name": "one"}, {"name": "two"}]}
    played = [
        {"seat": ply % 2, "move": move, "ms": 0, "opening": ply < 2}
        for ply, move in enumerate(moves)
    ]
    game = {"index": 0, "group": 0, "setup": position["setup"], "seats": [0, 1], "moves": played}
    game |= {"points": rules(moves)["points"], "ranks": [0, 0], "reason": "unfinished"}
    with tempfile.NamedTemporaryFile("w") as file:
        print(json.dumps(header), json.dumps(game), sep="\n", file=file, flush=True)
        command = ["vmakni-judge", "replay", file.name, "--review", "--json", "--nodes", nodes]
        review = map(json.loads, subprocess.check_output(command, text=True).splitlines())
    return next((move["number"] for move in review if move.get("rank") == 1), None)


def main(game: str, games: str = "100", nodes: str = "20000", seed: str = "1") -> None:
    dice = random.Random(int(seed))
    found = planted = 0
    while planted < int(games):
        setup = {"deal": "".join(dice.choices("ABCD", k=100))} if game == "insert" else {}
        position = {"game": game, "setup": setup}
        with (
            server(["vmakni-judge", "rules"], position) as rules,
            server(["vmakni-bot", "analyse", "--nodes", nodes], position) as strong,
        ):
            if case := plant(game, rules, strong, dice):
                moves, number = case
                head = head_of_review(position, rules, moves, nodes)
                planted += 1
                found += head == number
                if head != number:
                    request = json.dumps(position | {"moves": moves})
                    print(f"move {head} heads the review, not {number}: {request}", flush=True)
    print(f"{game}: the blunder heads {found} of {planted} reviews")


if __name__ == "__main__":
    main(*sys.argv[1:])
