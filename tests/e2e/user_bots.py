"""Tiny bots as a user would write them. Each plays one move, which a second file holds."""

import json
import tempfile
from pathlib import Path

from harness import judge, read_record, run

ONE_MOVE_EACH = ("--set", "tiles=2", "--games", 2, "--move-time", 30000, "--start-time", 60000)

C_BOT = """#include <stdio.h>
#include <string.h>
#include "choice.h"
int main() {
  for (char line[999]; fgets(line, sizeof line, stdin); fflush(stdout)) {
    if (!strncmp(line, "hello", 5) || !strncmp(line, "new", 3)) puts("ready");
    if (!strncmp(line, "go", 2)) printf("move %d\\n", choice());
  }
}
"""
RUST_BOT = """mod choice;
fn main() {
    for line in std::io::stdin().lines().flatten() {
        if line.starts_with("hello") || line.starts_with("new") { println!("ready"); }
        if line.starts_with("go") { println!("move {}", choice::CHOICE); }
    }
}
"""
JAVA_BOT = """class Player {
  public static void main(String[] words) throws Exception {
    var input = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
    for (String line; (line = input.readLine()) != null; ) {
      if (line.startsWith("hello") || line.startsWith("new")) System.out.println("ready");
      if (line.startsWith("go")) System.out.println("move ".concat(Choice.move()));
    }
  }
}
"""
JAVASCRIPT_BOT = """const choice = require("./lib/choice");
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  if (/^(hello|new)/.test(line)) console.log("ready");
  if (/^go/.test(line)) console.log("move", choice);
});
"""
PYTHON_BOT = """import sys
from engine.choice import CHOICE
for line in sys.stdin:
    if line.startswith(("hello", "new")):
        print("ready", flush=True)
    if line.startswith("go"):
        print("move", CHOICE, flush=True)
"""
# The main file comes first. MOVE stands for the move. engine/ has no __init__.py on purpose.
BOTS = {
    "C": {"bot.c": C_BOT, "choice.h": "int choice();", "choice.c": "int choice() { return MOVE; }"},
    "C++": {
        "src/main.cpp": C_BOT,
        "include/choice.h": "int choice();",
        "src/ai/pick.cpp": "int choice() { return MOVE; }",
    },
    "Rust": {"src/main.rs": RUST_BOT, "src/choice.rs": "pub const CHOICE: i32 = MOVE;"},
    "Java": {
        "Player.java": JAVA_BOT,
        "Choice.java": 'class Choice { static String move() { return "MOVE"; } }',
    },
    "JavaScript": {"bot.js": JAVASCRIPT_BOT, "lib/choice.js": "module.exports = MOVE;"},
    "Python": {"bot.py": PYTHON_BOT, "engine/choice.py": "CHOICE = MOVE\n"},
}


def write(folder, files):
    """Returns the first file."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder / next(iter(files))


def write_bot(folder, files, move):
    return write(folder, {name: text.replace("MOVE", str(move)) for name, text in files.items()})


def git(folder, *words):
    settings = ("user.name=test", "user.email=test@example.com", "commit.gpgsign=false")
    return run("git", *(w for s in settings for w in ("-c", s)), *words, cwd=folder).stdout.strip()


def commit(folder):
    git(folder, "add", ".")
    git(folder, "commit", "-m", "A version")
    return git(folder, "rev-parse", "HEAD")


def two_versions(parent, files):
    """A repository whose bot played 3 a commit ago, and plays 4 now."""
    folder = parent / "my bots"
    folder.mkdir()
    git(folder, "init")
    for move in (3, 4):
        write_bot(folder, files, move)
        commit(folder)
    return folder


class Duel:
    """Two bots that make one move each in a game of insert."""

    def __init__(self, *words, **options):
        with tempfile.TemporaryDirectory() as folder:
            record = Path(folder) / "record"
            done = judge(
                "match", "insert", *words, *ONE_MOVE_EACH, "--out", record, "--json", **options
            )
            header, games = read_record(record)
        assert not any(bot["forfeits"] for bot in json.loads(done.stdout)["bots"]), done.stderr
        self.messages = done.stderr
        self.bots = header["bots"]
        self.moves = [int(move["move"]) for move in games[0]["moves"]]
