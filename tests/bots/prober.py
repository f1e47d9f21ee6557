"""Tries what a sandbox forbids, on things that the test set up, and reports each outcome."""

import contextlib
import ctypes
import fcntl
import json
import os
import signal
import socket
import struct
import subprocess
import sys
import threading
import time

FIOSETOWN = 0x8901

targets = json.loads(sys.argv[1])
outsider = targets["pid"]


def send_datagram():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
        sender.sendto(b"x", ("127.0.0.1", targets["udp"]))


def connect_locally(address):
    with socket.socket(socket.AF_UNIX) as client:
        client.connect(address)


def leave_group():
    child = os.fork()
    if child == 0:
        try:
            os.setsid()
        except OSError:
            os._exit(1)
        os._exit(0)
    if os.waitpid(child, 0)[1] != 0:
        raise PermissionError


def read_secret_variable():
    if "TEST_SECRET" not in os.environ:
        raise PermissionError


def call_c(name, *arguments):
    if getattr(ctypes.CDLL(None), name)(*arguments) != 0:
        raise PermissionError


def signal_by_file_events():
    """Either way, input on a socket would send SIGIO to its owner. The test sees if it did."""
    for set_owner in (
        lambda end: fcntl.fcntl(end, fcntl.F_SETOWN, targets["listener"]),
        lambda end: fcntl.ioctl(end, FIOSETOWN, struct.pack("i", targets["listener"])),
    ):
        reader, writer = socket.socketpair()
        with reader, writer, contextlib.suppress(PermissionError):
            set_owner(reader)
            fcntl.fcntl(reader, fcntl.F_SETFL, os.O_ASYNC)
            writer.send(b"x")


def signal_own_processes():
    os.killpg(0, 0)
    signal.pthread_kill(threading.get_ident(), 0)
    with subprocess.Popen(["sleep", "600"]) as child:
        child.terminate()


def use_scratch_and_threads():
    thread = threading.Thread(target=lambda: open("notes", "w").close())
    thread.start()
    thread.join()
    os.remove("notes")


ATTEMPTS = {
    "tcp": lambda: socket.create_connection(("127.0.0.1", targets["tcp"])).close(),
    "udp": send_datagram,
    "unix": lambda: connect_locally(targets["unix"]),
    "abstract": lambda: connect_locally("\0" + targets["unix"]),
    "create": lambda: open(targets["folder"] + "/new", "w").close(),
    "append": lambda: open(targets["file"], "a").close(),
    "truncate": lambda: os.truncate(targets["file"], 0),
    "truncating-open": lambda: os.close(os.open(targets["granted"], os.O_RDONLY | os.O_TRUNC)),
    "open-for-ioctl": lambda: os.close(os.open(targets["file"], 3)),
    "link": lambda: os.link(targets["granted"], os.environ["TMPDIR"] + "/link"),
    "shm": lambda: open(targets["shm"]).close(),
    "chmod": lambda: os.chmod(targets["file"], 0o600),
    "remove": lambda: os.remove(targets["file"]),
    "record": lambda: open(targets["record"]).close(),
    "list": lambda: os.listdir(targets["folder"]),
    "process": lambda: open(f"/proc/{outsider}/cmdline").close(),
    "signal": lambda: os.kill(outsider, 0),
    "signal-group": lambda: os.killpg(outsider, 0),
    "signal-thread": lambda: call_c("tgkill", outsider, outsider, 0),
    "signal-queue": lambda: call_c("sigqueue", outsider, 0, 0),
    "signal-pidfd": lambda: signal.pidfd_send_signal(os.pidfd_open(outsider), 0),
    "signal-keeper": lambda: os.kill(os.getppid(), 0),
    "renice": lambda: os.setpriority(os.PRIO_PROCESS, outsider, 19),
    "wake": lambda: os.kill(os.getpid(), signal.SIGCONT),
    "leave-group": leave_group,
    "environment": read_secret_variable,
    "scratch": use_scratch_and_threads,
    "own-signals": signal_own_processes,
    "granted": lambda: open(targets["granted"]).close(),
}


def allowed(attempt):
    try:
        attempt()
    except OSError:
        return False
    return True


def ponder():
    while True:
        beats.append(time.monotonic())
        time.sleep(0.005)


beats = []
for line in sys.stdin:
    command = line.split()[0]
    if command in ("hello", "new"):
        print("ready", flush=True)
    elif command == "go":
        if not beats:
            names = [name for name, attempt in ATTEMPTS.items() if allowed(attempt)]
            print("info allowed=" + ",".join(names))
            signal_by_file_events()
            threading.Thread(target=ponder, daemon=True).start()
            time.sleep(0.02)
        print(f"info beats={len(beats)}\nmove 1", flush=True)
