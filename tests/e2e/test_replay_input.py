"""replay's --input, --list and --position with --bot, on our own games."""

import shutil

import pytest
from harness import BOT, ROOT, judge, read_record, refusal, rogue, run

STARTER = "python3 samples/starters/starter.py"


def sent(log, game, seat):
    """What --log says that a seat was sent."""
    lines = [line for line in log.read_text().splitlines() if f" game {game} seat {seat} " in line]
    return "".join(line.split(" <- ", 1)[1] + "\n" for line in lines if " <- " in line)


@pytest.mark.parametrize(
    "match",
    [
        ("insert", STARTER, "greedy", "--set", "tiles=12", "--clock", "60000+10"),
        ("doudizhu", "random", "classic", "--set", "rules=botzone", "--nodes", 10),
        ("insert", rogue("say", "move 0"), "greedy", "--move-time", 30000),
        ("chess", f"uci:{BOT} random --protocol uci", "random", "--clock", "60000"),
    ],
)
def test_input_is_what_the_seat_was_sent(tmp_path, match):
    record, log = tmp_path / "record", tmp_path / "log"
    judge("match", *match, "--only-game", 0, "--seed", 1, "--out", record, "--log", log)

    for seat in range(len(read_record(record)[1][0]["seats"])):
        text = judge("replay", record, "--seat", seat, "--input").stdout
        assert text == sent(log, 0, seat).removesuffix("quit\n")


def test_input_of_a_later_game_makes_a_new_process_repeat_it(tmp_path):
    record = tmp_path / "record"
    judge("match", "connect4", "random", "strong", "--games", 2, "--nodes", 9, "--out", record)
    moves = read_record(record)[1][1]["moves"]

    text = judge("replay", record, "--game", 1, "--seat", 1, "--input").stdout
    answers = run(BOT, "random", stdin=text).stdout.splitlines()
    assert [line[5:] for line in answers if line.startswith("move ")] == [
        move["move"] for move in moves[1::2]
    ]
    part = judge("replay", record, "--game", 1, "--position", 3, "--input").stdout
    assert text.startswith(part) and part.count("\ngo ") == 2
    assert "--seat" in refusal("replay", record, "--game", 1, "--input")


def test_position_with_bot_asks_about_that_position():
    record = "samples/connect4/match.jsonl"
    moves = read_record(ROOT / record)[1][0]["moves"]
    ask = ("replay", record, "--game", 0, "--bot", "strong", "--nodes", 1000, "--position")

    lines = judge(*ask, len(moves) - 1).stdout.splitlines()
    assert lines[1] == f"Move {len(moves)}:"
    assert [line.split()[:2] for line in lines[2:4]] == [
        [label, moves[-1]["move"]] for label in ("recorded", "now")
    ]
    assert "nobody is to move" in refusal(*ask, len(moves))
    assert "seat 0 is to move" in refusal(*ask, 0, "--seat", 1)


def test_the_list_and_its_filters(tmp_path):
    record = tmp_path / "record"
    bots = ("random", "classic", rogue("say", "move 0"))
    flags = ("--games", 2, "--nodes", 99, "--seed", 1, "--concurrency", 2, "--out", record)
    judge("tournament", "insert", *bots, "--set", "tiles=30", *flags)

    def listed(*flags):
        lines = judge("replay", record, "--list", *flags).stdout.splitlines()
        return [int(line.split()[0]) for line in lines]

    assert listed() == [0, 1, 2, 3, 4, 5]
    assert listed("--only", "faults") == listed("--only", "losses", "--of", 2) == [2, 3, 4, 5]
    assert listed("--only", "losses") == [0, 1]
    assert "--list" in refusal("replay", record, "--only", "losses")


@pytest.mark.parametrize("option", ["--html", "--psq"])
def test_no_output_overwrites_another_record(tmp_path, option):
    other = shutil.copy(ROOT / "samples/chess/match.jsonl", tmp_path / "other")
    before = other.read_bytes()
    command = ("replay", "samples/gomoku/match.jsonl", "--game", 0, option)

    assert "would overwrite" in refusal(*command, other)
    assert other.read_bytes() == before
    for _ in range(2):
        judge(*command, tmp_path / "output")


def test_a_seat_is_not_shown_the_cards_in_another_seats_fault(tmp_path):
    record = tmp_path / "record"
    bots = (rogue("say", "move 3579JK"), "classic")
    judge(
        "match",
        "doudizhu",
        *bots,
        "--only-game",
        0,
        "--name",
        "0:x",
        "--move-time",
        30000,
        "--out",
        record,
    )
    culprit = read_record(record)[1][0]["fault"]["seat"]

    assert "3579JK" in judge("replay", record, "--seat", culprit).stdout
    other = judge("replay", record, "--seat", (culprit + 1) % 3).stdout
    assert "illegal" in other and "3579JK" not in other
