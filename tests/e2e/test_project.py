"""The shape of the project, and the ways in which it is installed."""

import json
import re
import tarfile

import pytest
from harness import BIN, ROOT, run


def includes(folder):
    for path in (ROOT / folder).rglob("*.[ch]pp"):
        for name in re.findall(r'^#include [<"](.+)[>"]', path.read_text(), re.MULTILINE):
            yield str(path.relative_to(ROOT)), name


@pytest.mark.parametrize(
    ("folder", "barred"),
    [
        ("protocol", ("bot/", "judge/")),
        ("judge", ("bot/",)),
        ("bot", ("judge/",)),
        ("judge/process", ("protocol/games/", "judge/dialects/", "judge/match/")),
        ("judge/match", ("judge/record/", "nlohmann/")),
        ("judge/stats", ("judge/system/", "judge/match/")),
    ],
)
def test_includes_point_one_way(folder, barred):
    found = list(includes(folder))
    assert found
    assert [pair for pair in found if pair[1].startswith((*barred, "tests/", ".."))] == []


def test_links_in_the_manual_lead_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        (page, link)
        for page in pages
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    ]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def test_an_installed_judge_finds_its_bot_and_samples(tmp_path):
    prefix = tmp_path / "my prefix"
    run("make", "-o", "all", "install", f"BUILD={BIN.parent}", f"PREFIX={prefix}")
    judge = prefix / "bin/vmakni-judge"

    bots = ("classic", "samples/starters/starter.py")
    done = run(
        judge, "match", "insert", *bots, "--games", 2, "--move-time", 9000, "--json", cwd=tmp_path
    )

    assert json.loads(done.stdout)["bots"][0]["wins"] == 2
    assert re.match(r"vmakni-judge \d+\.\d+\.\d+ \(", run(judge, "--version").stdout)


def test_the_archive_holds_the_sources_and_its_commit(tmp_path):
    archive = run("make", "dist", f"BUILD={tmp_path}").stdout.strip()
    with tarfile.open(archive) as packed:
        names = {name.partition("/")[2] for name in packed.getnames()}
    assert {"Makefile", ".commit", ".ci/packages", "judge/cli/main.cpp", "docs/judge.md"} <= names
    assert not any(name.startswith(("build", ".git/")) for name in names)
