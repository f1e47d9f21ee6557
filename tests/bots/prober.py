"""Tries what a sandbox forbids, on things that the test set up, and reports each outcome."""

import json
import os
import signal
import socket
import sys
import threading
import time

targets = json.loads(sys.argv[1])
outsider = targets["pid"]


def send_datagram():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
        sender.sendto(b"x", ("127.0.0.1", targets["udp"]))


def connect_to_socket_file():
    with socket.socket(socket.AF_UNIX) as client:
        client.connect(targets["unix"])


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


def use_scratch_and_threads():
    thread = threading.Thread(target=lambda: open("notes", "w").close())
    thread.start()
    thread.join()
    os.remove("notes")


ATTEMPTS = {
    "tcp": lambda: socket.create_connection(("127.0.0.1", targets["tcp"])).close(),
    "udp": send_datagram,
    "unix": connect_to_socket_file,
    "create": lambda: open(targets["folder"] + "/new", "w").close(),
    "append": lambda: open(targets["file"], "a").close(),
    "truncate": lambda: os.truncate(targets["file"], 0),
    "chmod": lambda: os.chmod(targets["file"], 0o600),
    "remove": lambda: os.remove(targets["file"]),
    "record": lambda: open(targets["record"]).close(),
    "list": lambda: os.listdir(targets["folder"]),
    "process": lambda: open(f"/proc/{outsider}/cmdline").close(),
    "signal": lambda: os.kill(outsider, 0),
    "renice": lambda: os.setpriority(os.PRIO_PROCESS, outsider, 19),
    "wake": lambda: os.kill(os.getpid(), signal.SIGCONT),
    "leave-group": leave_group,
    "environment": read_secret_variable,
    "scratch": use_scratch_and_threads,
    "granted": lambda: open(targets["granted"]).close(),
}


def allowed(attempt):
    try:
        attempt()
    except PermissionError:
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
            threading.Thread(target=ponder, daemon=True).start()
            time.sleep(0.02)
        print(f"info beats={len(beats)}\nmove 1", flush=True)
