"""`make submit`: turns make's variables into a command of `vmakni-judge submit`.

They come from the environment, as SUBMIT_GAME and so on; see bot/submit.mk.
"""

import os
import re
import sys
from pathlib import Path

from cpp_text import SubmitError

USAGE = "make submit GAME=insert [PLAYER=strong] [FOR=vmakni], or make submit SRC=my/main.cpp"


def given(name: str) -> str:
    return os.environ.get(f"SUBMIT_{name}", "").strip()


def bot_name() -> str:
    if not given("SRC"):
        if not given("GAME"):
            raise SubmitError(f"say what to submit: {USAGE}")
        if given("RULE") and given("FOR").lower() != "botzone":
            raise SubmitError("RULE is for FOR=botzone; elsewhere the bot is told its rule")
        return re.sub(r"\s*([:,=+])\s*", r"\1", given("PLAYER")) or "strong"
    if given("PLAYER"):
        raise SubmitError("give SRC for a bot of your own or PLAYER for one of ours, not both")
    source = os.path.join(".", os.path.expanduser(given("SRC")))
    if not os.path.exists(source) and "@" not in source:
        raise SubmitError(f"SRC={given('SRC')!r} is not a file; name the one that has main()")
    return source


def submit_command(build: Path) -> list[str]:
    command = [str(build / "bin/vmakni-judge"), "submit", "-o", f"{build / 'submit'}/"]
    flags = {"GAME": "--game=", "FOR": "--for=", "RULE": "--set=rule=", "SCALE": "--scale="}
    command += [flag + given(name) for name, flag in flags.items() if given(name)]
    command += [f"--include={os.path.expanduser(f)}" for f in given("INCLUDE").split(":") if f]
    if given("CHECK").lower() not in ("", "yes", "no"):
        raise SubmitError(f"unknown CHECK={given('CHECK')!r}; choose from yes, no")
    return [*command, *["--no-check"] * (given("CHECK").lower() == "no"), "--", bot_name()]


if __name__ == "__main__":
    try:
        words = submit_command(Path(sys.argv[1]))
    except SubmitError as error:
        print(f"make submit: {error}", file=sys.stderr)
        sys.exit(2)
    os.execve(
        words[0], words, {**os.environ, "VMAKNI_SOURCES": str(Path(__file__).resolve().parents[2])}
    )
