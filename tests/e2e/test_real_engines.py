"""Engines and bots that behave as real ones do."""

import os
import shlex
import sys

import pytest
from harness import BOT, ROOT, judge, read_record

STOCKFISH = "/usr/games/stockfish"
ROOMY = ("--move-time", 60000, "--seed", 1)


def python(protocol, path, *arguments):
    return f"{protocol}:" + shlex.join([sys.executable, str(path), *map(str, arguments)])


def faultless_games(folder, *words, **options):
    judge("match", *words, "--out", folder / "record", **options)
    games = read_record(folder / "record")[1]
    assert games and [game["fault"] for game in games if game["fault"]] == []
    return games


def moves_of_first_bot(game):
    seat = game["seats"].index(0)
    return [move for move in game["moves"] if move["seat"] == seat and not move.get("opening")]


def test_an_engine_that_clears_its_board_only_on_restart(tmp_path):
    engine = python("gomocup", ROOT / "tests/bots/restart_only.py")
    games = faultless_games(tmp_path, "gomoku", engine, "classic:depth=1", "--games", 4, *ROOMY)
    assert [moves_of_first_bot(game)[0]["move"] for game in games] == ["0,0"] * 4


def test_set_up_is_off_the_clock_and_no_command_is_lost(tmp_path):
    engine = python("gomocup", ROOT / "tests/bots/slow_brain.py", 1.5)
    games = faultless_games(tmp_path, "gomoku", engine, "random", "--games", 2, "--move-time", 1000)
    # Nor is it taken for pondering.
    assert all(game["off_turn_cpu_ms"][game["seats"].index(0)] < 100 for game in games)


@pytest.mark.skipif(not os.path.exists(STOCKFISH), reason="Stockfish is not installed")
def test_stockfish_mates_from_a_book_position(tmp_path):
    book = tmp_path / "book.epd"
    book.write_text("r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - fmvn 3;\n")
    flags = ("--openings", book, "--nodes", 2000, "--games", 2, "--option", "0:Hash=1")
    for game in faultless_games(tmp_path, "chess", f"uci:{STOCKFISH}", "random", *flags):
        last = moves_of_first_bot(game)[-1]
        assert game["reason"] == "checkmate" and last == game["moves"][-1]
        assert int(last["info"]["mate"]) == 1 and last["info"]["line"] == last["move"]


SIMPLE_BOT = """
import sys
lines = sys.stdin.read().split("\\n")
turn = int(lines[0])
data, games = lines[2 * turn], int(lines[2 * turn + 1] or 0) + (turn == 1)
assert data == ("" if turn == 1 else f"turn {turn - 1}"), data
print(ANSWER, "", f"turn {turn}", games, sep="\\r\\n")
"""


def test_simple_interaction_gives_data_back_after_an_empty_debug_line(tmp_path):
    (tmp_path / "bot.py").write_text(SIMPLE_BOT.replace("ANSWER", 'f"{turn} {games}"'))
    bot = python("botzone", tmp_path / "bot.py")
    flags = ("--option", "0:io=simple", "--games", 2, *ROOMY)
    games = faultless_games(tmp_path, "gomoku", bot, "random", *flags)
    assert [moves_of_first_bot(game)[-1]["move"] for game in games] == ["5,1", "5,2"]


def test_simple_interaction_works_under_an_outside_judge(tmp_path):
    (tmp_path / "bot.py").write_text(SIMPLE_BOT.replace("ANSWER", 'lines[2 * turn - 1] + "!"'))
    (tmp_path / "judge.py").write_text(
        "import json\nlog = json.loads(input())['log']\n"
        "out = {'command': 'request', 'content': {'0': f'say {len(log)}', '1': 'say'}}\n"
        "if len(log) == 4:\n"
        "    right = log[3]['0']['response'] == 'say 2!'\n"
        "    out = {'command': 'finish', 'content': {'0': 5 * right, '1': 1}}\n"
        "print(json.dumps(out))\n"
    )
    bot = python("botzone", tmp_path / "bot.py")
    flags = ("--referee", python("botzone", tmp_path / "judge.py"), "--games", 2, *ROOMY)
    options = ("--option", "0:io=simple", "--option", "1:io=simple")
    games = faultless_games(tmp_path, "echo", bot, bot, *flags, *options)
    assert [game["points"] for game in games] == [[5, 1]] * 2


def test_our_uci_bot_plays_from_a_book_with_a_small_table(tmp_path):
    (tmp_path / "book.pgn").write_text('[FEN "7k/8/6K1/8/8/8/8/1R6 b - - 0 1"]\n1... Kg8 *\n')
    engine = f"uci:{shlex.quote(BOT)} --protocol uci"
    flags = ("--openings", tmp_path / "book.pgn", "--option", "0:Hash=1", "--nodes", 500)
    game = faultless_games(tmp_path, "chess", engine, "strong", "--games", 2, *flags)[0]
    assert [move["move"] for move in game["moves"]] == ["h8g8", "b1b8"]


def test_an_engine_that_reads_its_own_folder_plays_with_the_dir_that_its_fault_suggests(tmp_path):
    (tmp_path / "brain").mkdir()
    (tmp_path / "brain/config.txt").touch()
    source = (ROOT / "tests/bots/restart_only.py").read_text()
    (tmp_path / "brain/pbrain.py").write_text('open("config.txt").close()\n' + source)
    words = ("gomoku", "gomocup:brain/pbrain.py", "random", "--games", 2, *ROOMY)

    assert "--dir I:brain" in judge("match", *words, cwd=tmp_path, status=None).stderr
    faultless_games(tmp_path, *words, "--dir", "0:brain", cwd=tmp_path)
