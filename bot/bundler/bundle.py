"""The text of a submission: one of our players, or a user's own bot."""

import json
from dataclasses import dataclass
from pathlib import Path

from cpp_text import contest_length, minify
from inliner import Inliner, SubmitError
from short_names import shorten_names

ROOT = Path(__file__).resolve().parents[2]
# CodinGame's limit, which is the tightest known.
MOST_CHARACTERS = 100_000
# Contests may pass no -O. This only works in full ahead of every include, and with "inline".
OPTIMISE = '#pragma GCC optimize("O3,inline")\n'

PAIRINGS = "vmakni suits every game, botzone suits gomoku and doudizhu, gomocup suits gomoku"
# The loop of each platform and game: its header in bot/loops, and its function.
LOOPS = {
    ("botzone", "gomoku"): ("botzone_gomoku", "run_botzone_gomoku"),
    ("botzone", "doudizhu"): ("botzone_doudizhu", "run_botzone_doudizhu"),
    ("gomocup", "gomoku"): ("gomocup_loop", "run_gomocup"),
}


@dataclass(frozen=True)
class Entry:
    game: str
    spec: str  # A player with its settings, which vmakni-bot has accepted.
    platform: str = "vmakni"
    rule: str = ""  # For Botzone's Gomoku, whose messages do not tell it.

    @property
    def player(self) -> str:
        return self.spec.partition(":")[0]

    @property
    def name(self) -> str:
        return "-".join(
            [self.game, self.player, self.platform] + ["renju"] * (self.rule == "renju")
        )


def loop_for(platform: str, game: str) -> tuple[str, str]:
    if platform == "vmakni":
        return "line_loop", "run_line_protocol"
    if (platform, game) not in LOOPS:
        raise SubmitError(f"FOR={platform!r} does not suit {game}: {PAIRINGS}")
    return LOOPS[platform, game]


def player_source(game: str, player: str) -> tuple[list[str], str]:
    """The headers that a player needs, and the expression that makes it."""
    rules = f"protocol/games/{game}.hpp"
    if not (ROOT / rules).exists():
        rules = f"protocol/games/{game}/state.hpp"
    candidates = [
        ([f"bot/{game}/{player}.hpp"], f"{game}::{player}_player()"),
        ([f"bot/driver/{player}_player.hpp", rules], f"{player}_player<{game}::State>()"),
        (
            [f"bot/search/{player}_player.hpp", f"bot/{game}/toolkit.hpp"],
            f"search::{player}_player<{game}::Toolkit>()",
        ),
    ]
    for headers, expression in candidates:
        if all((ROOT / header).exists() for header in headers):
            return headers, expression
    raise SubmitError(f"{player} needs a header, bot/{game}/{player}.hpp, with {player}_player()")


def bundle_player(entry: Entry, version: str, most_characters: int = MOST_CHARACTERS) -> str:
    loop_header, loop = loop_for(entry.platform, entry.game)
    headers, player = player_source(entry.game, entry.player)
    arguments = [json.dumps(entry.game), player, json.dumps(entry.spec), loop]
    if loop == "run_botzone_gomoku":
        arguments.append(f'Fields{{{{"rule", {json.dumps(entry.rule or "freestyle")}}}}}')

    inliner = Inliner(ROOT, [])
    for header in [*headers, f"bot/loops/{loop_header}.cpp", "bot/loops/submission.hpp"]:
        inliner.add_file(ROOT / header)
    inliner.add_companions()
    inliner.add_text(f"""
        namespace vmakni {{ const char* version() {{ return {json.dumps(version)}; }} }}
        int main() {{ using namespace vmakni; return run_submission({", ".join(arguments)}); }}""")
    stamp = f"// Vmakni {version}: {entry.game}, {entry.spec}, for {entry.platform}. Generated.\n"
    head = stamp + OPTIMISE + "#define NDEBUG 1\n"
    text = head + minify(inliner.lines)
    if contest_length(text) > most_characters:
        text = head + minify(shorten_names(inliner.lines))
    return text


def bundle_source(main: Path, include_folders: list[Path], platform: str, stamp: str) -> str:
    """Comments and layout are kept, unless the file would be too long with them."""
    inliner = Inliner(main.resolve().parent, include_folders)
    inliner.add_file(main)
    inliner.add_companions()
    head = f"// {stamp}\n"
    unoptimised = platform in ("codingame", "vmakni")
    pragmas = [line.words()[1:4] for line in inliner.lines if line.directive() == "pragma"]
    if unoptimised and ["pragma", "GCC", "optimize"] not in pragmas:
        head += OPTIMISE
    text = head + "".join(f"{line.source}\n" for line in inliner.lines)
    too_long = unoptimised and contest_length(text) > MOST_CHARACTERS
    return head + minify(inliner.lines) if too_long else text
