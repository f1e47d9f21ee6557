"""`make test-submissions`: compiles every submission and plays a game with it.

The `strong` players of the contest games are compiled as a contest would. The others, which are
many, go without optimisation.
With VMAKNI_GCC7 set, that compiler takes the Botzone files and those others.
"""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bundle import LOOPS, MOST_CHARACTERS, OPTIMISE, Entry, bundle_player
from cpp_text import contest_length
from inliner import SubmitError
from submit import ask_bot, build_for_windows, our_version

OLD_COMPILER = os.environ.get("VMAKNI_GCC7") or "g++"
CONTEST_GAMES = ("insert", "gomoku", "doudizhu")
# Parsing these takes most of a small submission's compile time, so it is done once.
COMMON_HEADERS = "algorithm array chrono cmath functional iostream memory optional string vector"
QUICK_FLAGS = ["-std=c++17", "-w", "-DNDEBUG=1"]


def entries(build: Path) -> list[Entry]:
    found = []
    for game in json.loads(ask_bot(build, "players", "--json"))["games"]:
        names = [player["name"] for player in game["players"]]
        found += [Entry(game["name"], name) for name in names]
        found += [
            Entry(game["name"], "strong", platform)
            for platform, suited in LOOPS
            if suited == game["name"] and "strong" in names
        ]
    return sorted(found, key=lambda entry: entry.player != "strong")


def run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode != 0:
        raise SubmitError(f"{' '.join(map(str, command))}\n{done.stderr[:3000]}")
    return done.stdout


def compile_entry(entry: Entry, text: str, folder: Path) -> Path:
    source, program = folder / f"{entry.name}.cpp", folder / entry.name
    if entry.player != "strong" or entry.game not in CONTEST_GAMES:
        source.write_text(text.replace(OPTIMISE, ""))
        run(OLD_COMPILER, *QUICK_FLAGS, "-include", folder / "common.hpp", source, "-o", program)
        return program
    source.write_text(text)
    if entry.platform == "botzone":
        flags = ["-std=c++1z", "-O2", "-D_BOTZONE_ONLINE", "-D_GLIBCXX_USE_CXX11_ABI=0"]
        run(OLD_COMPILER, *flags, source, "-o", program)
        return program
    if entry.platform == "gomocup":
        build_for_windows(source, "vmakni")
    elif OLD_COMPILER != "g++":
        run(OLD_COMPILER, *QUICK_FLAGS, "-fsyntax-only", "-include", folder / "common.hpp", source)
    run("g++", source, "-o", program)
    return program


def play(build: Path, entry: Entry, program: Path) -> None:
    protocol = "cmd" if entry.platform == "vmakni" else entry.platform
    command = ["match", entry.game, f"{protocol}:'{program}'", "random", "--json", "--seed", "1"]
    command += ["--games", "1", "--nodes", "50"]
    if entry.platform == "botzone":  # Its messages have no node limit, so the bot caps itself.
        command += ["--set", "rules=botzone"] * (entry.game == "doudizhu")
    summary = json.loads(run(build / "bin/vmakni-judge", *command))
    faults = summary["bots"][0]["faults"]
    if summary["games"] < 1 or any(faults.values()):
        raise SubmitError(f"faults in {summary['games']} games: {faults}")


def try_entry(build: Path, entry: Entry, folder: Path) -> bool:
    try:
        if entry.platform == "botzone":
            entry = Entry(entry.game, f"{entry.spec}:move-time=3", entry.platform)
        text = bundle_player(entry, our_version(build))
        length = contest_length(text)
        if entry.platform == "vmakni" and length >= MOST_CHARACTERS:
            raise SubmitError(f"{length:,} characters")
        play(build, entry, compile_entry(entry, text, folder))
    except SubmitError as error:
        print(f"  FAIL {entry.name}: {error}", flush=True)
        return False
    print(f"  ok   {entry.name} ({length:,} characters)", flush=True)
    return True


def main(build: Path, only: list[str]) -> int:
    chosen = [e for e in entries(build) if not only or any(word in e.name for word in only)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        common = folder / "common.hpp"
        common.write_text("".join(f"#include <{header}>\n" for header in COMMON_HEADERS.split()))
        run(OLD_COMPILER, *QUICK_FLAGS, "-x", "c++-header", common, "-o", f"{common}.gch")
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            results = list(pool.map(lambda entry: try_entry(build, entry, folder), chosen))
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
