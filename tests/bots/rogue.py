"""A bot that misbehaves in the way that its first argument names. Otherwise it plays move 1."""

import json
import mmap
import os
import signal
import subprocess
import sys
import time

mode, *arguments = sys.argv[1:]
kept = []


def say(text, end=b"\n"):
    data = (text if isinstance(text, bytes) else text.encode()) + end
    if mode == "pieces":
        for byte in data.replace(b"\n", b"\r\n"):
            os.write(1, bytes([byte]))
            time.sleep(0.001)
    else:
        sys.stdout.buffer.write(data)
        sys.stdout.flush()


def hang():
    time.sleep(3600)


def note_pid(pid):
    with open(arguments[0], "a") as file:
        print(pid, file=file)


def breed():
    """Leaves a child, and a daemon that has left both the session and its parent."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    note_pid(os.getpid())
    note_pid(subprocess.Popen(["sleep", "3600"]).pid)
    daemon = subprocess.Popen(
        ["sh", "-c", "sleep 3600 >/dev/null & echo $!"],
        stdout=subprocess.PIPE,
        start_new_session=True,
    )
    note_pid(int(daemon.stdout.readline()))


def on_hello():
    if mode == "slow-start":
        time.sleep(float(arguments[0]))
    elif mode == "noisy":
        os.write(2, b"starting\n" * 20000)
    elif mode == "reserve":
        kept.append(mmap.mmap(-1, 8 << 30, flags=mmap.MAP_PRIVATE | 0x4000))  # MAP_NORESERVE
    elif mode.startswith("breed"):
        breed()
    say("ready legal" if mode == "deaf" else "ready")


def on_new(words):
    if mode == "listener":
        note_pid(os.getpid())
    say("ready")
    if mode == "leave":
        os._exit(3)
    if mode == "deaf":
        hang()
    if mode == "hog-off-turn":
        kept.append(bytearray(b"x") * (150 << 20))


def on_go(words):
    move = "move 1"
    if mode in ("hang", "breed-hang"):
        hang()
    elif mode == "sleep":
        time.sleep(float(arguments[0]))
    elif mode == "spin":
        while True:
            pass
    elif mode == "nap-then-think":
        time.sleep(0.3)
        until = time.process_time() + 0.3
        while time.process_time() < until:
            pass
    elif mode == "late-once" and not os.path.exists(arguments[0]):
        note_pid(os.getpid())
        time.sleep(3)
        move = "move 99"
    elif mode == "chatter":
        while True:
            say("info depth=1 text=" + "thinking " * 100)
    elif mode == "endless-line":
        while True:
            say("x" * 65536, end=b"")
    elif mode == "bytes":
        say(b"info text=\xff\xfe\x00\x1b[31m end")
        os.write(2, b"\xc3\x28\x00\n")
    elif mode == "noisy":
        os.write(2, b"noise\n" * 100000)
    elif mode == "segfault":
        os.write(2, b"last words \x1b[2J\n")
        os.kill(os.getpid(), signal.SIGSEGV)
    elif mode == "hog":
        kept.append(bytearray(b"x") * (150 << 20))
    elif mode == "hog-child":
        subprocess.run(
            [sys.executable, "-c", "import time; x = b'x' * (150 << 20); time.sleep(60)"]
        )
    elif mode == "forks" and not kept:
        kept.append(bytearray(b"x") * (40 << 20))
        for _ in range(3):
            if os.fork() == 0:
                hang()
        time.sleep(0.1)
    elif mode == "say":
        move = arguments[0].replace("|", "\n")
    elif mode == "echo":
        say("info text=" + json.dumps(words))
    elif mode == "tags":
        os.write(2, b"[PDATA+] turns = 1\n[TDATA] board = small\n[PDATA][3] depth = 7\n")
    elif mode == "listener" and os.path.exists(arguments[1]):
        os.remove(arguments[1])
        time.sleep(0.3)
    say(move)


for line in sys.stdin:
    command, *rest = line.split()
    if command == "hello":
        on_hello()
    elif command == "new":
        on_new(rest)
    elif command == "go":
        on_go(rest)
if mode.startswith("breed"):
    hang()
