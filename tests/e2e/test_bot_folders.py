"""A folder with a vmakni.toml as a bot."""

import pytest
from harness import judge, refusal, summary
from user_bots import BOTS, ONE_MOVE_EACH, Duel, commit, git, two_versions, write, write_bot

BUILDS = {
    "make": BOTS["C"]
    | {
        "Makefile": "bot: bot.o choice.o\n",
        "vmakni.toml": 'build = "make"\nrun = "./bot"\n',
    },
    "cmake": BOTS["C"]
    | {
        "CMakeLists.txt": "cmake_minimum_required(VERSION 3.13)\nproject(bot C)\n"
        "add_executable(bot bot.c choice.c)\n",
        "vmakni.toml": 'build = "cmake -B build && cmake --build build"\nrun = "build/bot"\n',
    },
    "cargo": BOTS["Rust"]
    | {
        "Cargo.toml": '[package]\nname = "bot"\nversion = "0.1.0"\nedition = "2021"\n',
        "vmakni.toml": 'build = "cargo build --offline"\nrun = "target/debug/bot"\n',
    },
}
MADE = BUILDS["make"]


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("VMAKNI_CACHE", str(tmp_path / "cache"))


@pytest.mark.parametrize("tool", BUILDS)
def test_each_build_tool_plays_its_own_earlier_revision(tmp_path, tool):
    folder = two_versions(tmp_path, BUILDS[tool])

    duel = Duel(".", ".@HEAD~1", cwd=folder)

    assert duel.moves == [4, 3] and duel.bots[0]["hash"] != duel.bots[1]["hash"]
    assert git(folder, "status", "--porcelain", "--ignored") == ""
    again = Duel(".", ".@HEAD", cwd=folder).messages
    assert "building" not in again and "are the same program" in again


def test_a_stale_program_in_the_work_tree_is_built_again(tmp_path):
    folder = two_versions(tmp_path, MADE)
    write(folder, {"bot": b"\x7fELF stale", "choice.o": b"\x7fELF stale"})
    assert Duel(".", "six", cwd=folder).moves == [4, 6]


def test_a_revision_without_the_file_uses_todays(tmp_path):
    folder = two_versions(tmp_path, {f"mine/{name}": text for name, text in BOTS["C++"].items()})
    write(folder, {"mine/vmakni.toml": 'source = "src/main.cpp"\ninclude = ["include"]\n'})
    duel = Duel("mine/", "mine@HEAD~1", cwd=folder)
    assert duel.moves == [4, 3] and "today's is used" in duel.messages
    assert duel.bots[0]["dirty"]


@pytest.mark.parametrize("in_git", [True, False])
def test_the_judges_own_output_does_not_make_a_new_bot(tmp_path, in_git):
    folder = tmp_path / "bot"
    write_bot(folder, MADE | {"vmakni.toml": MADE["vmakni.toml"] + 'source = "bot.c"\n'}, 4)
    if in_git:
        git(folder, "init")
        commit(folder)
    command = ("match", "insert", ".", "six", *ONE_MOVE_EACH, "--out", "games", "--log", "lines")
    (folder / "summary.json").write_text(judge(*command, "--json", cwd=folder).stdout)
    judge("replay", "games", "--html", "page.html", cwd=folder)
    judge("submit", ".", "--no-check", cwd=folder)

    assert "building" not in judge(*command, cwd=folder).stderr
    write(folder, {"weights.txt": "1"})
    assert "changed or rebuilt" in judge(*command, cwd=folder, status=2).stderr


def test_it_starts_in_its_copy_and_finds_files_that_git_ignores(tmp_path):
    files = BOTS["Python"] | {
        "engine/choice.py": "CHOICE = open('weights.txt').read()\n",
        "vmakni.toml": 'run = "python3 bot.py"\n',
        ".gitignore": "weights.txt\n",
        "weights.txt": "MOVE",
    }
    folder = tmp_path / "bot"
    write_bot(folder, files, 5)
    git(folder, "init")
    commit(folder)
    assert Duel(folder, "six").moves == [5, 6]


def test_a_failed_build_shows_its_errors_and_is_not_kept(tmp_path):
    folder = tmp_path / "bot"
    write_bot(folder, MADE, "oops")
    for _ in range(2):
        message = judge("match", "insert", folder, "six", status=2).stderr
        assert "the build, 'make', failed" in message and "choice.c:1" in message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", 'needs a line run = "./bot"'),
        ("\nrun = ./bot\n", "vmakni.toml:2: "),
        ('run = "./bot"\nbiuld = "make"\n', "vmakni.toml:2: unknown key 'biuld'"),
        ('run = ["./bot"]\n', "vmakni.toml:1: run must be some text in quotes"),
        ('run = "./bot"\n', "'./bot' does not exist; to make it, add"),
        ('source = "lost.cpp"\n', "'lost.cpp' does not exist"),
        ('run = "."\n', "must be a command or a source file"),
    ],
)
def test_a_mistake_in_the_file_is_named(tmp_path, text, message):
    folder = write(tmp_path / "bot", {"vmakni.toml": text}).parent
    assert message in refusal("match", "insert", folder, "six")


def test_the_file_reads_the_same_however_it_was_saved(tmp_path):
    text = "\ufeff# Mine.\r\n\r\n  Source='bot.c'  \r\n"
    write_bot(tmp_path / "bot", BOTS["C"] | {"vmakni.toml": text}, 4)
    assert summary("match", "insert", tmp_path / "bot", "six", *ONE_MOVE_EACH)["games"] == 2


def test_a_folder_without_the_file_is_told_what_to_write(tmp_path):
    assert "no vmakni.toml; write one" in refusal("match", "insert", ".", "six", cwd=tmp_path)
