"""Ordinary Java, Node and Python bots play in the sandbox, or the fault says what they lack."""

import os
import shutil

import pytest
from harness import judge, read_record
from test_sandbox import kernel_support  # noqa: F401

PYTHON_LOOP = """
import sys
for line in sys.stdin:
    if line.startswith(("hello", "new", "go")):
        print("move 1" if line.startswith("go") else "ready", flush=True)
"""

POOL = """
import multiprocessing
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map(abs, [-1, -2]) == [1, 2]
"""

NODE = """
require("crypto").randomUUID();
if (require("os").cpus().length === 0) process.exit(1);
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  if (/^(hello|new|go)/.test(line)) console.log(line.startsWith("go") ? "move 1" : "ready");
});
"""

JAVA = """
public class Player {
  public static void main(String[] arguments) throws Exception {
    java.util.UUID.randomUUID();
    java.nio.file.Files.createTempFile("notes", null);
    for (java.util.Scanner in = new java.util.Scanner(System.in); in.hasNextLine();) {
      String line = in.nextLine();
      if (line.matches("(hello|new).*")) System.out.println("ready");
      if (line.startsWith("go")) System.out.println("move 1");
    }
  }
}
"""

EVERY_KERNEL = pytest.mark.parametrize("landlock", ["1", ""], ids=["oldest", "own"])


def fault_of(bot, folder, *flags, landlock=""):
    record = folder / "record"
    record.unlink(missing_ok=True)
    judge(
        *("match", "insert", bot, "six", "--set", "tiles=2", "--only-game", 0, "--sandbox"),
        *("--move-time", 30000, "--start-time", 60000, "--out", record, *flags),
        cwd=folder,
        env=os.environ | {"VMAKNI_LANDLOCK": landlock},
    )
    return read_record(record)[1][0]["fault"]


def need(program):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")


@EVERY_KERNEL
def test_a_python_bot_with_a_pool_of_processes(tmp_path, landlock):
    (tmp_path / "bot.py").write_text(POOL + PYTHON_LOOP)
    fault = fault_of("bot.py", tmp_path, landlock=landlock)
    if fault and "user namespaces" in fault["detail"]:
        pytest.skip(fault["detail"])
    assert fault is None


@EVERY_KERNEL
def test_a_node_bot(tmp_path, landlock):
    need("node")
    (tmp_path / "bot.js").write_text(NODE)
    assert fault_of("node bot.js", tmp_path, landlock=landlock) is None


def test_the_fault_names_the_file_that_was_hidden(tmp_path):
    weights = tmp_path / "my data" / "weights"
    weights.parent.mkdir()
    weights.write_text("1")
    (tmp_path / "bot.py").write_text(f"open({str(weights)!r}).close()" + PYTHON_LOOP)

    assert f"--sandbox-read '{weights}'" in fault_of("bot.py", tmp_path)["detail"]
    assert fault_of("bot.py", tmp_path, "--sandbox-read", weights) is None
