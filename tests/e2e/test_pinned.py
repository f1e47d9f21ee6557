"""Fixed work gives fixed results, so a refactor or a speed-up can show that it changed nothing.

After a change of strength, write a game's file anew: run this file with the Python that has
pytest, and name the game.
"""

import json
import platform
import shutil
import sys
import tempfile
from pathlib import Path

import pytest
from harness import BOT, ROOT, SANITIZED, judge, read_record, run

PINNED = ROOT / "tests/data/pinned"
GAMES = sorted(path.stem for path in PINNED.glob("*.json"))


def fingerprint(game, *emulator):
    return run(*emulator, BOT, "bench", "--game", game).stdout.split()[-1]


def seeded_games(game, arguments):
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder) / "record"
        judge("match", game, *arguments.split(), "--games", 2, "--seed", 5, "--out", record)
        games = read_record(record)[1]
    return [" ".join(move["move"] for move in played["moves"]) for played in games]


def pinned(game):
    return json.loads((PINNED / f"{game}.json").read_text())


@pytest.mark.skipif(SANITIZED, reason="slow under the sanitizers")
@pytest.mark.parametrize("game", GAMES)
def test_the_bench_fingerprint_is_unchanged(game):
    assert fingerprint(game) == pinned(game)["fingerprint"]


@pytest.mark.skipif(SANITIZED, reason="the sanitizers do not run under qemu")
@pytest.mark.skipif(
    platform.machine() != "x86_64" or not shutil.which("qemu-x86_64"), reason="needs qemu-x86_64"
)
@pytest.mark.parametrize("game", ["insert", "gomoku", "doudizhu"])
def test_a_cpu_without_avx_gives_the_same_results(game):
    """VMAKNI_CPU=scalar cannot show an AVX instruction that strayed into the scalar level."""
    assert fingerprint(game, "qemu-x86_64", "-cpu", "Nehalem") == pinned(game)["fingerprint"]


@pytest.mark.parametrize("game", GAMES)
def test_seeded_games_are_unchanged(game):
    matches = pinned(game)["matches"]
    assert matches
    assert {arguments: seeded_games(game, arguments) for arguments in matches} == matches


if __name__ == "__main__":
    for name in sys.argv[1:]:
        played = {arguments: seeded_games(name, arguments) for arguments in pinned(name)["matches"]}
        text = json.dumps({"fingerprint": fingerprint(name), "matches": played}, indent=1)
        (PINNED / f"{name}.json").write_text(text + "\n")
