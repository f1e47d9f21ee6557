"""Turns a program of several files into one, by doing the preprocessor's #include and no more.

Conditions are left for the contest's compiler to decide. So a guarded header is left out only
where it is certain to have been seen; elsewhere it is written again, under its guard.
"""

import re
import subprocess
from pathlib import Path

from cpp_text import Line, read_source, split_lines

SOURCE_SUFFIXES = (".cpp", ".cc", ".cxx", ".c")
# Botzone supplies these, and its samples include them in quotes.
PLATFORM_HEADERS = ("jsoncpp/", "json/json.h", "nlohmann/", "Eigen/", "boost/")
MOST_LINES = 1_000_000

# The branches of #if that are open, outermost first; each has a number of its own.
Branches = tuple[int, ...]


class SubmitError(Exception):
    """What the user gave cannot be used. The message says what would be right."""


def guard_macro(lines: list[Line]) -> str | None:
    """The macro of an #ifndef guard that encloses the whole file."""
    code = [line for line in lines if line.tokens and line.words() != ["#", "pragma", "once"]]
    if len(code) < 3 or code[1].directive() != "define":
        return None
    macro = "".join(code[1].words()[2:3])
    test = [word for word in code[0].words()[1:] if word not in "()"]
    if test not in (["ifndef", macro], ["if", "!", "defined", macro]):
        return None
    depth = 0
    for line in code:
        directive = line.directive() or ""
        depth += directive.startswith("if") - (directive == "endif")
        if depth == 0 or (depth == 1 and directive.startswith("el")):
            return macro if depth == 0 and line is code[-1] else None
    return None


def compiler_has(header: str) -> bool:
    probe = f"#if !__has_include(<{header}>)\n#error\n#endif\n".encode(errors="replace")
    done = subprocess.run(["g++", "-E", "-x", "c++", "-"], input=probe, capture_output=True)
    return done.returncode == 0


class Inliner:
    def __init__(self, home: Path, include_folders: list[Path]) -> None:
        """Quoted names are looked for beside their file, in `home`, then in `include_folders`."""
        self.home = home
        self.include_folders = include_folders
        self.lines: list[Line] = []
        self.branches: Branches = ()
        self.branch_count = 0
        self.open_files: list[Path] = []
        # Where each file, or each system header, has been written so far.
        self.written: dict[Path | str, list[Branches]] = {}
        self.guards: dict[Path, str] = {}

    def add_text(self, text: str) -> None:
        self.add_lines(split_lines(text), self.home / "(generated)", None)

    def add_file(self, path: Path) -> None:
        path = path.resolve()
        if path in self.guards and self.certainly_written(path):
            return
        if path in self.open_files and path not in self.guards:
            raise SubmitError(f"{path} includes itself; give it #pragma once or an #ifndef guard")
        if len(self.lines) > MOST_LINES:
            raise SubmitError(f"the includes come to over {MOST_LINES:,} lines; add include guards")
        lines = split_lines(read_source(path))
        own_guard = guard_macro(lines)
        once = any(line.words() == ["#", "pragma", "once"] for line in lines)
        if own_guard or once:
            self.guards.setdefault(path, own_guard or f"BUNDLED_{len(self.guards)}")
        earlier = self.written.setdefault(path, [])
        needs_guard = once and not own_guard and bool(self.branches or earlier)
        earlier.append(self.branches)

        if needs_guard:
            self.lines += split_lines(f"#ifndef {self.guards[path]}\n#define {self.guards[path]}")
        self.open_files.append(path)
        self.add_lines(lines, path, own_guard)
        self.open_files.pop()
        if needs_guard:
            self.lines += split_lines("#endif")

    def add_companions(self) -> None:
        """Adds the source file of the same name for each header, and for each that those bring."""
        done: set[Path] = set()
        while headers := [p for p in self.written if isinstance(p, Path) and p not in done]:
            done.update(headers)
            for header in headers:
                source = self.companion_of(header)
                if source is None or source in self.written:
                    continue
                if () in self.written[header] or header not in self.guards:
                    self.add_file(source)
                else:  # The header may be left out, and then so is its source.
                    self.add_text(f"#ifdef {self.guards[header]}")
                    self.add_file(source)
                    self.add_text("#endif")

    def companion_of(self, header: Path) -> Path | None:
        folders = [header.parent]
        if header.parent.name in ("include", "inc"):
            folders += [header.parent.parent / "src", self.home]
        names = [
            folder / (header.stem + suffix) for folder in folders for suffix in SOURCE_SUFFIXES
        ]
        return next((name.resolve() for name in names if name.is_file()), None)

    def certainly_written(self, key: Path | str) -> bool:
        return any(self.branches[: len(then)] == then for then in self.written.get(key, []))

    def add_lines(self, lines: list[Line], path: Path, guard: str | None) -> None:
        conditions = [line for line in lines if (line.directive() or "").startswith(("if", "end"))]
        for line in lines:
            directive = line.directive() or ""
            if directive == "include":
                self.include(line, path)
            elif line.words() != ["#", "pragma", "once"]:
                self.lines.append(line)
            if guard and (line is conditions[0] or line is conditions[-1]):
                continue
            if directive.startswith(("el", "endif")):
                self.branches = self.branches[:-1]
            if directive.startswith(("el", "if")):
                self.branch_count += 1
                self.branches += (self.branch_count,)

    def include(self, line: Line, includer: Path) -> None:
        match = re.fullmatch(r'#\s*include\s*([<"])(.+)[>"]', line.without_comments())
        if not match:  # A macro names the file; the compiler will say if it is not the system's.
            self.lines.append(line)
            return
        quoted, name = match[1] == '"', match[2].replace("\\", "/")
        folders = [includer.parent, self.home] * quoted + self.include_folders
        for folder in folders:
            if (folder / name).is_file():
                self.add_file(folder / name)
                return
        known = name.startswith(PLATFORM_HEADERS)
        if quoted and not self.branches and not known and not compiler_has(name):
            raise SubmitError(
                f"{includer}:{line.number}: cannot find {name!r}; correct the name, or give its "
                "folder as INCLUDE=FOLDER"
            )
        # A program may include assert.h again on purpose, after changing NDEBUG.
        if not self.certainly_written(name) or "assert" in name:
            self.written.setdefault(name, []).append(self.branches)
            self.lines.append(line)
