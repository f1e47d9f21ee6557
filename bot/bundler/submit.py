"""`make submit`: writes one source file for a contest, then has the judge check it.

The user's words come from the environment, as SUBMIT_GAME and so on; see bot/submit.mk.
"""

import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

from bundle import Entry, bundle_player, bundle_source, loop_for
from cpp_text import contest_length
from inliner import SubmitError

USAGE = "make submit GAME=insert [PLAYER=strong] [FOR=vmakni], or make submit SRC=my/main.cpp"
# Windows gives a stack only 1 MB, and aligns it too loosely for the AVX moves that GCC picks.
WINDOWS_COMPILER = (
    "x86_64-w64-mingw32-g++ -std=c++17 -O2 -static -s -Wno-psabi -Wl,--stack,8388608 "
    "-Wa,-muse-unaligned-vector-move"
).split()
GOMOCUP_MOST_BYTES = 8 << 20


def given(name: str) -> str:
    return os.environ.get(f"SUBMIT_{name}", "").strip()


def choice(name: str, choices: list[str]) -> str:
    """The first is the default."""
    value = given(name).lower() or choices[0]
    if value not in choices:
        raise SubmitError(f"unknown {name}={given(name)!r}; choose from {', '.join(choices)}")
    return value


def ask_bot(build: Path, *arguments: str) -> str:
    done = subprocess.run([build / "bin/vmakni-bot", *arguments], capture_output=True, text=True)
    if done.returncode != 0:
        raise SubmitError(done.stderr.strip().removeprefix("vmakni-bot: "))
    return done.stdout.strip()


def our_version(build: Path) -> str:
    return ask_bot(build, "--version").removeprefix("vmakni-bot ")


def write_submission(build: Path, name: str, text: str) -> Path:
    path = build / "submit" / f"{name}.cpp"
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}")
    draft.write_bytes(text.encode("utf-8", "surrogateescape"))
    draft.replace(path)
    return path


def submit_player(build: Path) -> tuple[str, str, str]:
    """Returns the platform, the file's name and its text."""
    game = given("GAME").lower()
    if not game:
        raise SubmitError(f"say what to submit: {USAGE}")
    spec = given("PLAYER") or "strong"
    ask_bot(build, "players", f"--game={game}", f"--check={spec}")
    platform = given("FOR").lower() or "vmakni"
    rule = choice("RULE", ["freestyle", "renju"])
    if loop_for(platform, game)[1] != "run_botzone_gomoku" and given("RULE"):
        raise SubmitError("RULE is for GAME=gomoku FOR=botzone; elsewhere the bot is told its rule")
    entry = Entry(game, "".join(spec.lower().split()), platform, rule)
    return platform, entry.name, bundle_player(entry, our_version(build))


def submit_source(build: Path) -> tuple[str, str, str]:
    """As submit_player."""
    if given("PLAYER"):
        raise SubmitError("give SRC for a bot of your own or PLAYER for one of ours, not both")
    main = Path(os.path.expanduser(given("SRC")))
    if not main.is_file():
        raise SubmitError(f"SRC={given('SRC')!r} is not a file; name the one that has main()")
    folders = [Path(os.path.expanduser(name)) for name in given("INCLUDE").split(":") if name]
    for folder in folders:
        if not folder.is_dir():
            raise SubmitError(f"INCLUDE names {str(folder)!r}, which is not a folder")
    platform = choice("FOR", ["codingame", "vmakni", "botzone", "gomocup"])
    name = re.sub(r"[^A-Za-z0-9_.-]", "_", main.stem)
    if main.resolve() == (build / "submit" / f"{name}-{platform}.cpp").resolve():
        raise SubmitError("SRC is the file that would be written; move it first")
    stamp = f"{name}{commit_of(main)}, bundled by Vmakni {our_version(build)}"
    return platform, f"{name}-{platform}", bundle_source(main, folders, platform, stamp)


def commit_of(path: Path) -> str:
    """Such as " (1a2b3c4-dirty)"; empty outside a repository."""
    command = ["git", "describe", "--always", "--dirty", "--exclude=*"]
    try:
        done = subprocess.run(command, cwd=path.parent, capture_output=True, text=True)
    except FileNotFoundError:
        return ""
    return f" ({done.stdout.strip()})" if done.returncode == 0 else ""


def build_for_windows(source: Path, brain: str) -> Path:
    """Returns the ZIP that Gomocup takes."""
    program = source.with_name(f"pbrain-{brain}.exe")
    archive = source.with_suffix(".zip")
    archive.unlink(missing_ok=True)
    if subprocess.run([*WINDOWS_COMPILER, source, "-o", program]).returncode != 0:
        raise SubmitError(f"{source} does not compile for Windows; see the messages above")
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as file:
        file.write(program, program.name)
    if archive.stat().st_size > GOMOCUP_MOST_BYTES:
        raise SubmitError(f"{archive} is larger than the 8 MB that Gomocup takes without approval")
    return archive


def check_command(build: Path, source: Path, platform: str) -> list[str]:
    game = given("GAME") or ("gomoku" if platform == "gomocup" else "other")
    command = [str(build / "bin/vmakni-judge"), "check", f"--for={platform}"]
    if given("RULE"):
        command.append(f"--set=rule={given('RULE')}")
    if given("SCALE"):
        command.append(f"--scale={given('SCALE')}")
    return [*command, "--", game, str(source)]


def main(build: Path) -> int:
    wants_check = choice("CHECK", ["yes", "no"]) == "yes"
    platform, name, text = submit_source(build) if given("SRC") else submit_player(build)
    source = write_submission(build, name, text)
    print(f"Wrote {source} ({contest_length(text):,} characters)", flush=True)
    if platform == "gomocup":
        brain = name.removesuffix("-gomocup") if given("SRC") else "vmakni"
        print(f"Wrote {build_for_windows(source, brain)}", flush=True)
    return subprocess.run(check_command(build, source, platform)).returncode if wants_check else 0


if __name__ == "__main__":
    try:
        sys.exit(main(Path(sys.argv[1])))
    except (SubmitError, OSError) as error:
        message = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(error))
        print(f"make submit: {message}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
