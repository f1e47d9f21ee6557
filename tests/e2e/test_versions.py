"""Source files and revisions as bots."""

import json
import os

import pytest
from harness import judge, read_record, refusal, run, start_judge

SOURCE = """#include <stdio.h>
#include <string.h>
#include "my move.h"
int main() {
  for (char line[999]; fgets(line, sizeof line, stdin); fflush(stdout)) {
    if (!strncmp(line, "hello", 5) || !strncmp(line, "new", 3)) puts("ready");
    if (!strncmp(line, "go", 2)) puts("move " MOVE);
  }
}
"""
FLAGS = ("--set", "tiles=2", "--games", 2, "--move-time", 30000)


def commit(folder):
    run("git", "add", ".", cwd=folder)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    run("git", *identity, "-c", "commit.gpgsign=false", "commit", "-m", "A version", cwd=folder)


@pytest.fixture
def repository(tmp_path, monkeypatch):
    """A user's repository whose bot played 3 a commit ago, and plays 4 now."""
    monkeypatch.setenv("VMAKNI_CACHE", str(tmp_path / "cache"))
    folder = tmp_path / "my bots"
    folder.mkdir()
    run("git", "init", cwd=folder)
    (folder / "bot.cpp").write_text(SOURCE)
    for move in (3, 4):
        (folder / "my move.h").write_text(f'#define MOVE "{move}"\n')
        commit(folder)
    return folder


def first_moves(record):
    return [move["move"] for move in read_record(record)[1][0]["moves"]]


def test_an_old_revision_is_built_once_without_touching_the_work_tree(repository, tmp_path):
    command = ("match", "insert", "bot.cpp", "bot.cpp@HEAD~1", *FLAGS)
    first = judge(*command, "--out", tmp_path / "record", cwd=repository)

    assert first_moves(tmp_path / "record") == ["4", "3"]
    assert first.stderr.count("compiling") == 2
    assert "compiling" not in judge(*command, cwd=repository).stderr
    assert run("git", "status", "--porcelain", cwd=repository).stdout == ""


def test_a_changed_header_is_noticed(repository, tmp_path):
    judge("match", "insert", "bot.cpp", "six", *FLAGS, cwd=repository)
    (repository / "my move.h").write_text('#define MOVE "5"\n')
    judge("match", "insert", "bot.cpp", "six", *FLAGS, "--out", tmp_path / "record", cwd=repository)
    assert first_moves(tmp_path / "record") == ["5", "6"]


def test_shards_that_start_at_once_share_one_build(repository):
    command = ("match", "insert", f"{repository}/bot.cpp@HEAD~1", "six", *FLAGS, "--seed", 1)
    shards = [start_judge(*command, "--shard", f"{index}/4", "--json") for index in range(4)]
    outputs = [shard.communicate(timeout=300) for shard in shards]

    assert sum(errors.count("compiling") for _, errors in outputs) == 1
    assert [json.loads(result)["games"] for result, _ in outputs] == [2, 0, 0, 0]


@pytest.mark.parametrize("revision", ["HEAD~9", "--output=x", "$(touch x)"])
def test_a_missing_revision_is_named(repository, revision):
    message = refusal("match", "insert", f"bot.cpp@{revision}", "six", cwd=repository)
    assert f"no revision '{revision}'" in message
    assert not (repository / "x").exists()


@pytest.mark.parametrize(("name", "line"), [("bad.cpp", "bad.cpp:2"), ("bad.py", "line 2")])
def test_a_compile_error_is_shown_as_such(tmp_path, name, line):
    (tmp_path / name).write_text("\nint main( {\n")
    message = judge("match", "insert", name, "six", cwd=tmp_path, status=2).stderr
    assert "does not compile" in message and line in message


def test_a_built_in_player_is_built_from_its_revision(repository, tmp_path):
    """A stand-in for this project's repository, since the real one takes a minute to build."""
    (repository / "bot/driver").mkdir(parents=True)
    (repository / "bot/driver/player.hpp").touch()
    (repository / "Makefile").write_text(
        ".PHONY: bot\nbot:\n\tmkdir -p build/bin && g++ bot.cpp -o build/bin/vmakni-bot\n"
    )
    commit(repository)
    (repository / "my move.h").write_text("not committed, and not C++")
    command = ("match", "insert", "strong@HEAD", "six", *FLAGS)

    first = judge(*command, "--out", tmp_path / "record", cwd=repository)

    assert first_moves(tmp_path / "record") == ["4", "6"]
    assert "building" in first.stderr and "building" not in judge(*command, cwd=repository).stderr
    assert not os.path.exists(repository / "build")
