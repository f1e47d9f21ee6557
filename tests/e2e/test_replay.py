import csv
import json
import os
import pty
import re
import select
import signal
import subprocess
import termios
from pathlib import Path

import pytest
from harness import BOT, JUDGE, ROOT, judge, read_record, refusal, run
from replay_records import HOSTILE_NAME, SETUPS, hostile_record, play, tiny_game, write_record


@pytest.fixture
def record(tmp_path):
    return tmp_path / "match.jsonl"


def points_text(game):
    return " : ".join(str(points) for points in game["points"])


@pytest.mark.parametrize("name", SETUPS)
def test_every_game_replays_as_plain_text_and_verifies(name, record):
    games = play(record, name)
    text = judge("replay", record, "--game", 1).stdout

    assert "\x1b" not in text
    assert re.findall(r"^\d+\. .* plays (\S+)", text, re.M) == [
        move["move"] for move in games[1]["moves"]
    ]
    assert text.endswith(f", {points_text(games[1])} ({games[1]['reason']})\n")
    assert f"verified {len(games)} games" in judge("replay", record, "--verify").stdout


def test_verify_names_the_line_and_game_of_the_first_difference(record):
    games = [tiny_game(index) for index in range(4)]
    games[2]["points"] = games[3]["points"] = [4, 0]
    write_record(record, games)

    assert judge("replay", record, "--verify", status=1).stdout == (
        f"{record}:4: game 2: the record has points 4 : 0, but the rules give 3 : 0\n"
    )
    judge("replay", record, "--verify", "--game", 1)
    write_record(record, [tiny_game(0), tiny_game(0)])
    assert "recorded twice" in judge("replay", record, "--verify", status=1).stdout


def test_record_saved_on_windows_reads_like_a_clean_one(record):
    clean = judge("replay", write_record(record, [tiny_game(0)])).stdout
    record.write_text(
        "\ufeff\r\n" + record.read_text().replace("AAA", "aaa").replace("\n", "\r\n\r\n")
    )

    assert judge("replay", record).stdout == clean
    assert judge("replay", "/dev/stdin", stdin=record.read_text()).stdout == clean


def test_one_seats_view_hides_the_other_hands_and_what_their_bots_said(record):
    moves = [(0, "33"), (1, "pass"), (2, "pass"), (0, "4")]
    game = tiny_game(0) | {"setup": {"hands": "334,QQ,KA", "landlord": "0"}, "seats": [0, 1, 1]}
    game |= {"points": [2, -1, -1], "ranks": [0, 1, 1], "reason": "out"}
    game["moves"] = [{"seat": seat, "move": move, "stderr": f"I am {seat}"} for seat, move in moves]
    write_record(record, [game], game="doudizhu")
    everything = judge("replay", record).stdout
    seen = judge("replay", record, "--seat", 1).stdout

    for secret in ("K A", "3 3 4", "I am 0", "I am 2"):
        assert secret in everything and secret not in seen
    assert "Q Q" in seen and "I am 1" in seen


def test_markup_and_escapes_stay_text(record):
    text = judge("replay", hostile_record(record)).stdout

    assert HOSTILE_NAME in text and "\\x1b[2J" in text
    assert all(letter.isprintable() or letter == "\n" for letter in text)


def test_position_goes_into_rules_and_analyse(record):
    games = play(record, "chess")
    request = judge("replay", record, "--game", 1, "--position", 3).stdout

    assert json.loads(request)["moves"] == [move["move"] for move in games[1]["moves"][:3]]
    legal = json.loads(judge("rules", stdin=request).stdout)["legal"]
    assert json.loads(run(BOT, "analyse", "random", stdin=request).stdout)["move"] in legal


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--game", 5], "no game 5; it holds 2, numbered 0 to 1"),
        (["--game", 5, "--html", "page.html"], "no game 5"),
        (["--game", "last"], "--game must be a whole number"),
        (["--seat", 2], "--seat must be a whole number from 0 to 1"),
        (["--game", 0, "--position", 4], "from 0 to 3"),
        (["--game", 0, "--psq", "game.psq"], "holds gomoku"),
        (["--set", "rule=renju"], "for a .psq file"),
        (["--html", "match.jsonl"], "would overwrite"),
        (["--html", "nowhere/page.html"], "cannot write nowhere/page.html"),
        (["--nodes", 5], "--bot"),
        (["--game", 0, "--bot", "./nobody"], "./nobody"),
    ],
)
def test_bad_usage_is_refused_and_writes_nothing(options, words, record):
    before = write_record(record, [tiny_game(0), tiny_game(1)]).read_text()

    assert words in refusal("replay", record, *options, cwd=record.parent)
    assert list(record.parent.iterdir()) == [record] and record.read_text() == before


@pytest.mark.parametrize("options", [[], ["--verify"], ["--html", "/dev/null"]])
def test_records_that_cannot_be_replayed_say_why(options, record):
    def complaint(games, **header):
        return refusal("replay", write_record(record, games, **header), *options)

    assert "no game has been recorded" in complaint([])
    assert "unknown game 'tron'; choose from insert" in complaint([tiny_game(0)], game="tron")
    assert ":2: setup: tile 2" in complaint([tiny_game(0) | {"setup": {"deal": "AXA"}}])
    assert ':3: "index"' in complaint([tiny_game(0), {}])


def test_psq_file_is_written_and_read_back(record, tmp_path):
    game = play(record, "gomoku")[0]
    psq = tmp_path / "game.psq"
    judge("replay", record, "--game", 0, "--psq", psq)
    request = json.loads(judge("replay", psq, "--position", len(game["moves"])).stdout)

    assert request["setup"] == game["setup"]
    assert request["moves"] == [move["move"] for move in game["moves"]]
    assert points_text(game) in judge("replay", psq).stdout.splitlines()[-1]


def test_psq_rule_is_guessed_unless_it_is_named(tmp_path):
    overline = "1,1 1,3 2,1 3,3 3,1 5,3 5,1 7,3 6,1 9,3 4,1 9,9"
    psq = tmp_path / "game.txt"
    psq.write_text("Piskvorky 15x15, 11:11, 0\n" + "\n".join(overline.split()))
    text = judge("replay", psq).stdout

    assert "rule=standard" in text and text.endswith("Unfinished: the file gives no result\n")
    assert "line 13: by the renju rule" in refusal("replay", psq, "--set", "rule=renju")


@pytest.mark.skipif(not os.environ.get("VMAKNI_DATA"), reason="VMAKNI_DATA is not set")
def test_gomocup_games_replay_to_their_results():
    folder = Path(os.environ["VMAKNI_DATA"]) / "gomoku/games"
    rows = list(csv.DictReader((folder / "results.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(rows) == 10
    for row in rows:
        lines = judge("replay", folder / row["file"]).stdout.splitlines()
        assert f"rule={row['rule']} size={row['size']}" in lines[0]
        assert {"black": "1 : 0", "white": "0 : 1", "draw": "0.5 : 0.5"}[row["result"]] in lines[-1]
        assert (
            f"of {row['plies']} moves" in judge("replay", folder / row["file"], "--verify").stdout
        )


def test_botzone_logs_replay_alone_and_in_bulk(tmp_path):
    whole = ROOT / "tests/data/botzone/doudizhu.json"
    late = ROOT / "tests/data/botzone/doudizhu-timeout.json"
    bulk = tmp_path / "bulk.json"
    bulk.write_text(
        "".join(json.dumps(json.loads(log.read_text())) + "\n" for log in (whole, late))
    )

    assert judge("replay", whole).stdout.endswith("bot 0 and bot 2 win, 3 : -6 : 3 (out)\n")
    assert "bot 0 in seat 0: timeout" in judge("replay", bulk, "--game", 1).stdout
    assert "verified 2 games" in judge("replay", bulk, "--verify").stdout
    assert "1000 ms a move" in judge("replay", whole, "--bot", "random", status=1).stdout


def test_botzone_scores_that_name_another_winner_fail_to_verify(tmp_path):
    match = json.loads((ROOT / "tests/data/botzone/doudizhu.json").read_text())
    match["log"][-1]["output"]["content"] = {"0": 0, "1": 2, "2": 0}
    (tmp_path / "log.json").write_text(json.dumps(match))

    assert "ranks 1 : 0 : 1" in judge("replay", tmp_path / "log.json", "--verify", status=1).stdout


@pytest.mark.parametrize("name", ["insert", "doudizhu"])
def test_the_same_bot_plays_its_moves_again(name, record):
    game = play(record, name)[1]
    for seat in range(len(game["seats"])):
        moves = sum(move["seat"] == seat for move in game["moves"])
        report = judge("replay", record, "--game", 1, "--bot", "random", "--seat", seat).stdout
        assert f"No move differs: it played its {moves} moves again" in report


def test_another_bot_is_caught_at_its_first_other_move(record):
    game = play(record, "insert", bots=("six", "random"))[0]
    ply = next(ply for ply, move in enumerate(game["moves"]) if move["move"] != "6")
    report = judge("replay", record, "--game", 0, "--bot", "six", "--seat", 1, status=1).stdout

    assert f"Move {ply + 1} differs" in report
    assert f"recorded  {game['moves'][ply]['move']} " in report and "now       6 " in report


class Terminal:
    """The judge on a pseudo-terminal."""

    def __init__(self, *words):
        self.ours, self.theirs = pty.openpty()
        self.settings = termios.tcgetattr(self.theirs)
        self.text = b""
        ends = dict.fromkeys(("stdin", "stdout", "stderr"), self.theirs)
        environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""}
        self.process = subprocess.Popen([JUDGE, *map(str, words)], env=environment, **ends)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.ours)
        os.close(self.theirs)

    def press(self, keys, expect):
        os.write(self.ours, keys.encode())
        start = len(self.text)
        while expect.encode() not in self.text[start:]:
            assert select.select([self.ours], [], [], 60)[0], self.text[start:]
            self.text += os.read(self.ours, 1 << 16)


def test_keys_step_through_moves_and_games(record):
    with Terminal(
        "replay", write_record(record, [tiny_game(0), tiny_game(1, lost=True)])
    ) as screen:
        screen.press("", "move 0/3")
        screen.press("\x1b[C\x1b[C", "move 2/3")
        screen.press("\x1b[D", "move 1/3")
        screen.press("G", "one wins, 3 : 0")
        screen.press("\x1b[B", "game 1")
        screen.press("s", "two wins, 3 : 0")
        screen.press("g", "move 0/3")
        screen.press(" ", "move 2/3")
        screen.press("q", "\x1b[?1049l")

        assert screen.process.wait(60) == 0
        assert b"48;5;203m A " in screen.text
        assert termios.tcgetattr(screen.theirs) == screen.settings


def test_a_signal_leaves_the_terminal_as_it_was(record):
    with Terminal("replay", hostile_record(record)) as screen:
        screen.press("G", "move 3/3")
        screen.process.terminate()

        assert screen.process.wait(60) == 128 + signal.SIGTERM
        assert termios.tcgetattr(screen.theirs) == screen.settings
        assert b"\x1b[2J" not in screen.text and b"\x07" not in screen.text


HUMAN_MATCH = ("match", "insert", "human", "random", "--set", "tiles=4", "--games", 2)


def test_human_is_asked_again_after_an_illegal_move(record):
    done = judge(*HUMAN_MATCH, "--out", record, stdin="16\n\n?\n 7\r\n8\n9\n10")
    typed = [
        move["move"]
        for game in read_record(record)[1]
        for move in game["moves"]
        if game["seats"][move["seat"]] == 0
    ]

    assert typed == ["7", "8", "9", "10"]
    assert "from 1 to 15, not '16'" in done.stderr and "Legal moves: 1 2 3" in done.stderr


def test_human_sees_only_one_hand_and_is_not_scored_when_input_ends(record):
    deal = ("--set", "hands=334,QQ,KA", "--set", "landlord=0")
    done = judge("match", "doudizhu", "human", "random", *deal, "--out", record, status=2)

    assert "3 3 4" in done.stderr and "Q Q" not in done.stderr and "K A" not in done.stderr
    assert "input ended" in done.stderr
    assert not record.exists() or read_record(record)[1] == []


def test_waiting_for_a_human_ends_on_ctrl_c():
    with Terminal(*HUMAN_MATCH) as screen:
        screen.press("", "m> ")
        screen.process.send_signal(signal.SIGINT)

        assert screen.process.wait(60) == 128 + signal.SIGINT
