"""Tuning by play."""

import json
import shutil

import pytest
from harness import ROOT, refusal, summary

TUNE = ("tune", "insert", "classic:k=0,depth=2", "--nodes", 100000, "--set", "tiles=60")


def steps(path):
    return [json.loads(line) for line in path.read_text().splitlines()[1:]]


def test_from_a_bad_k_it_finds_a_classic_that_beats_it():
    result = summary(*TUNE, "--seed", 1, "--games", 40, "--confirm", 20)

    assert result["confirmed"] and result["player"].endswith(",depth=2")
    assert result["confirmation"]["bots"][0]["name"] == result["player"]
    assert result["confirmation"]["seed"] != "1"


def test_a_torn_run_goes_on_to_the_same_values(tmp_path):
    whole, resumed = tmp_path / "whole", tmp_path / "resumed"
    summary(*TUNE, "--seed", 2, "--games", 16, "--confirm", 2, "--out", whole)
    resumed.write_bytes(whole.read_bytes()[:-100])

    summary(*TUNE, "--games", 16, "--confirm", 2, "--concurrency", 2, "--out", resumed)

    assert steps(resumed) == steps(whole) and len(steps(whole)) == 4
    assert "--param differs" in refusal(*TUNE, "--param", "k=0,2", "--out", resumed)


def test_version_1_goes_on(tmp_path):
    stored = ROOT / "tests/data/records/tuning-v1.jsonl"
    copy = tmp_path / "tuning.jsonl"
    shutil.copy(stored, copy)

    assert summary(*TUNE, "--games", 12, "--confirm", 2, "--out", copy)["games"] == 12
    assert steps(copy)[:-1] == steps(stored)


@pytest.mark.parametrize(
    ("words", "remedy"),
    [
        ("random", "no numeric setting"),
        ("classic --param q", "depth"),
        ("classic --param k=2,2", "no choice"),
        ("samples/starters/starter.py", "built-in player"),
    ],
)
def test_what_cannot_be_tuned_is_refused(words, remedy):
    assert remedy in refusal("tune", "insert", *words.split())
