"""`vmakni-judge check`. A bot that should pass gets limits that no busy machine can break."""

import platform
import re

import pytest
from harness import ROOT, judge, refusal

BOT = """\
import sys, time
for line in sys.stdin:
    word, *rest = line.split()
    if word == "hello":
        print("ready legal", flush={flush_ready})
    elif word == "new":
        print("ready", flush={flush_ready})
    elif word == "legal":
        move = rest[0]
    elif word == "go":
        {thought}
        print("move", move, flush={flush_move})
"""
ROOMY = ["--move-time", 60000, "--start-time", 60000]


def script(folder, thought="pass", flush_ready=True, flush_move=True):
    path = folder / "my bot.py"
    path.write_text(BOT.format(thought=thought, flush_ready=flush_ready, flush_move=flush_move))
    return path


@pytest.fixture(autouse=True)
def buffered_python(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


def failure(*words):
    """The report from its first failure on."""
    report = judge("check", *words, status=1).stdout
    assert "FAILS the check" in report and "What to change: " in report
    return " ".join(report[report.index("FAIL") :].split())


def test_a_sound_bot_passes_every_item(tmp_path):
    report = judge("check", "insert", script(tmp_path), "--set", "tiles=10", *ROOMY).stdout
    topics = [line.split()[1] for line in report.splitlines() if line.startswith("  ok")]
    assert topics == ["size", "compile", "handshake", "legality", "time", "memory"]
    assert "10 moves in 2 games" in report


@pytest.mark.parametrize(
    "game, platform", [("gomoku", "gomocup"), ("gomoku", "botzone"), ("doudizhu", "botzone")]
)
def test_our_players_pass_in_the_platforms_own_protocol(game, platform):
    report = judge("check", game, "random", "--for", platform, "--games", 1, *ROOMY).stdout
    assert report.endswith(f"random passes the check for {platform}.\n")


def test_a_slow_bot_is_caught(tmp_path):
    bot = script(tmp_path, "time.sleep(1)")
    report = failure("insert", bot, "--move-time", 80, "--start-time", 240000, "--scale", 4)
    assert report.startswith("FAIL time timeout in game 0, move 1: no answer within 20 ms")
    assert "too slow" in report and "flush" not in report


def test_a_bot_that_does_not_flush_its_moves_is_told_so(tmp_path):
    report = failure("insert", script(tmp_path, flush_move=False), "--move-time", 20)
    assert "flush=True" in report and "too slow" not in report


def test_a_bot_that_never_flushes_fails_the_handshake(tmp_path):
    report = failure("insert", script(tmp_path, flush_ready=False), "--start-time", 100)
    assert report.startswith("FAIL handshake") and "flush" in report


def test_a_memory_hungry_bot_is_caught(tmp_path):
    bot = script(tmp_path, "table = b'x' * (120 << 20); time.sleep(60)")
    report = failure("insert", bot, "--memory", 80, *ROOMY)
    assert report.startswith("FAIL memory") and "limit is 80 MB" in report


def test_an_illegal_move_and_a_crash_are_quoted_as_text(tmp_path):
    assert "played '99'" in failure("insert", script(tmp_path, "move = 99"), *ROOMY)
    report = failure("insert", script(tmp_path, r"sys.exit('\x1b[2J oops')"), *ROOMY)
    assert "crash" in report and r"stderr: \x1b[2J oops" in report


@pytest.mark.parametrize("letter, count, status", [("é", 99_984, 0), ("😀", 49_993, 1)])
def test_size_is_counted_as_codingame_does(tmp_path, letter, count, status):
    source = tmp_path / "big.cpp"
    source.write_text(f"int main() {{}}//{letter * count}\n")
    report = judge("check", "other", source, "--for", "codingame", status=status).stdout
    assert ("cut 2 characters" in report) == bool(status)
    assert "#pragma GCC optimize" in report


def test_a_file_is_compiled_alone_and_with_the_platforms_flags(tmp_path):
    (tmp_path / "own.hpp").write_text("")
    source = tmp_path / "bot.cpp"
    source.write_text('#ifdef _BOTZONE_ONLINE\n#include "own.hpp"\n#endif\nint main() {}\n')
    judge("check", "other", source, "--for", "codingame")
    report = failure("gomoku", source, "--for", "botzone")
    assert "bot.cpp:2" in report and "make submit SRC=" in report


@pytest.mark.skipif(platform.machine() != "x86_64", reason="this machine lacks AVX2")
def test_botzone_compiles_with_the_sites_flags():
    source = ROOT / "tests/data/sources/botzone-avx.cpp"
    assert "-mavx" in judge("check", "other", source, "--for", "botzone").stdout


def test_a_botzone_source_is_compiled_for_a_match_as_for_the_check(tmp_path):
    source = tmp_path / "bot.cpp"
    source.write_text(
        "#if defined _BOTZONE_ONLINE && _GLIBCXX_USE_CXX11_ABI == 0 && __cplusplus == 201703\n"
        "#error as on the site\n#endif\nint main() {}"
    )
    message = judge("match", "gomoku", f"botzone:{source}", "random", status=2).stderr
    assert "as on the site" in message


@pytest.mark.parametrize(("flags", "ms"), [((), 6000), (("--option", "keep-running=on"), 4000)])
def test_botzone_gives_python_its_own_time(tmp_path, flags, ms):
    """The first turn has twice as much. The bot never answers, so the fault names its limit."""
    (tmp_path / "bot.py").write_text("import time\ntime.sleep(60)")
    report = failure("gomoku", tmp_path / "bot.py", "--for", "botzone", "--scale", 100, *flags)
    assert f"no answer within {2 * ms // 100} ms" in report


def test_codecup_gives_one_time_for_the_whole_game(tmp_path):
    bot = script(tmp_path)
    words = ("insert", bot, "--for", "codecup", "--set", "tiles=4")
    assert re.search(r"the tightest game took \S+ of its 30000 ms", judge("check", *words).stdout)


def test_bad_words_are_refused():
    assert "choose from vmakni" in refusal("check", "insert", "random", "--for", "kaggle")
    assert "suits gomoku, not insert" in refusal("check", "insert", "random", "--for", "gomocup")
    assert "--scale" in refusal("check", "insert", "random", "--scale", 0)
    assert "does not exist" in refusal("check", "insert", "lost.cpp")
    assert "source file" in refusal("check", "other", "random")
