"""Each guard is tried with and without the sandbox, on files and listeners of the test's own."""

import json
import os
import shlex
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack

import pytest
from harness import ROOT, judge, read_record, refusal, rogue, summary

GUARDS = (
    "tcp udp unix abstract create append truncate truncating-open open-for-ioctl link shm chmod "
    "remove record list process signal signal-group signal-thread signal-queue signal-pidfd "
    "signal-keeper signal-by-file renice wake leave-group environment"
).split()


@pytest.fixture(scope="module", autouse=True)
def kernel_support():
    done = judge("match", "insert", "six", "six", "--sandbox", "--games", 1, status=None)
    if "the kernel lacks" in done.stderr:
        pytest.skip(done.stderr)


def probe(folder, *flags, landlock=""):
    """The prober's moves in one game against a bot that takes 0.4 s to answer."""
    with ExitStack() as stack:
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        unix = stack.enter_context(socket.socket(socket.AF_UNIX))
        unix.bind(str(folder / "socket"))
        unix.listen()
        abstract = stack.enter_context(socket.socket(socket.AF_UNIX))
        abstract.bind(f"\0{folder}/socket")
        abstract.listen()
        shared = stack.enter_context(tempfile.NamedTemporaryFile(dir="/dev/shm"))
        outsider, listener = (
            stack.enter_context(subprocess.Popen(["sleep", "600"], start_new_session=True))
            for _ in range(2)
        )
        stack.callback(outsider.kill)
        stack.callback(listener.kill)
        for name in ("file", "granted"):
            (folder / name).write_text("text")
        targets = {name: str(folder / name) for name in ("file", "record", "granted")} | {
            "tcp": tcp.getsockname()[1],
            "udp": udp.getsockname()[1],
            "unix": str(folder / "socket"),
            "folder": str(folder),
            "pid": outsider.pid,
            "listener": listener.pid,
            "shm": shared.name,
        }
        bot = shlex.join([sys.executable, str(ROOT / "tests/bots/prober.py"), json.dumps(targets)])
        judge(
            *("match", "insert", bot, rogue("sleep", 0.4), "--set", "tiles=3", "--only-game", 0),
            *("--move-time", 30000, "--out", folder / "record", *flags),
            env=os.environ
            | {"TEST_SECRET": "1", "TMPDIR": str(folder), "VMAKNI_LANDLOCK": landlock},
        )
        listener.send_signal(signal.SIGPWR)  # Of two that are pending, the lower is delivered.
        signalled = listener.wait() == -signal.SIGIO
    game = read_record(folder / "record")[1][0]
    assert game["fault"] is None
    game["moves"][0]["info"]["allowed"] += ",signal-by-file" * signalled
    return [move["info"] for move in game["moves"][::2]]


@pytest.fixture(scope="module")
def free(tmp_path_factory):
    return probe(tmp_path_factory.mktemp("free"))


@pytest.fixture(scope="module", params=["1", "2", "3", "4", "5", ""])
def confined(tmp_path_factory, request):
    """As on a kernel with that version of Landlock, and with this kernel's own."""
    folder = tmp_path_factory.mktemp("box")
    return probe(folder, "--sandbox", "--sandbox-read", folder / "granted", landlock=request.param)


@pytest.mark.parametrize("guard", GUARDS)
def test_each_guard_is_tried_on_something_that_is_otherwise_possible(free, guard):
    assert guard in free[0]["allowed"].split(",")


def test_a_confined_bot_has_only_scratch_space_its_own_signals_and_what_it_was_granted(confined):
    assert confined[0]["allowed"] == "scratch,own-signals,granted"


def test_a_confined_bot_cannot_think_on_the_opponents_time(free, confined):
    def beats_between_moves(moves):
        return int(moves[1]["beats"]) - int(moves[0]["beats"])

    assert 2 * beats_between_moves(confined) < beats_between_moves(free)


def test_python_and_compiled_bots_play_in_it():
    bots = ("samples/starters/starter.py", "samples/starters/starter.cpp")
    result = summary("match", "insert", *bots, "--sandbox", "--games", 2, "--move-time", 30000)
    assert [bot["forfeits"] for bot in result["bots"]] == [0, 0]


def test_a_kernel_without_landlock_is_refused():
    without = os.environ | {"VMAKNI_LANDLOCK": "0"}
    assert "lacks Landlock" in refusal("match", "insert", "six", "six", "--sandbox", env=without)


def test_a_record_that_bots_could_read_is_refused(tmp_path):
    flags = ("--sandbox", "--sandbox-read", tmp_path, "--out", tmp_path / "record")
    assert "may read" in refusal("match", "insert", "six", "six", *flags)
