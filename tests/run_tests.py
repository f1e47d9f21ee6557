"""Runs the GoogleTest programs and the end-to-end tests, and adds up their results.

With VMAKNI_EXPECTED_SKIPS set, a skip fails unless that pattern is found in its reason.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree


def outcome(case: ElementTree.Element) -> str:
    if case.find("failure") is not None or case.find("error") is not None:
        return "failed"
    skip = case.find("skipped")
    if skip is None:
        return "passed"
    reason = skip.get("message", "")
    if re.search(os.environ.get("VMAKNI_EXPECTED_SKIPS", ""), reason):
        return "skipped"
    print(f"  {case.get('name')} was skipped, which is not expected here: {reason}")
    return "failed"


def run_suite(name: str, command: list[str], report_flag: str) -> Counter[str]:
    """Runs one program that writes a JUnit report, and shows its output only if it fails."""
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.xml"
        done = subprocess.run(
            [*command, f"{report_flag}{report}"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        seconds = 0.0
        for case in ElementTree.parse(report).iter("testcase") if report.exists() else []:
            seconds += float(case.get("time", 0))
            counts[outcome(case)] += 1
    if done.returncode != 0:
        # A crash, or a sanitizer's report at exit, fails no single test.
        counts["failed"] = max(counts["failed"], 1)
        print(done.stdout.decode(errors="replace"))
    verdict = "FAIL" if counts["failed"] else "ok"
    print(f"  {verdict:4} {name} ({counts.total()} tests, {seconds:.1f} s)", flush=True)
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--unit", nargs="*", default=[])
    parser.add_argument("--pytest", nargs="*", type=Path, default=[])
    arguments = parser.parse_args()
    os.environ["VMAKNI_BIN"] = str(arguments.build.resolve() / "bin")
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    for inherited in ("MAKEFLAGS", "MAKELEVEL", "MFLAGS"):  # Some tests run make themselves.
        os.environ.pop(inherited, None)

    suites = [
        (str(file), ["pytest-3", "-q", "-p", "no:cacheprovider", str(file)], "--junitxml=")
        for path in arguments.pytest
        for file in (sorted(path.glob("test_*.py")) if path.is_dir() else [path])
    ]
    for program in arguments.unit:
        name = str(Path(program).parent.relative_to(arguments.build))
        suites.append((name, [program, "--gtest_brief=1"], "--gtest_output=xml:"))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        total = sum(pool.map(lambda suite: run_suite(*suite), suites), Counter[str]())
    print(f"{total['passed']} passed, {total['failed']} failed, {total['skipped']} skipped")
    return 1 if total["failed"] or not total["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
