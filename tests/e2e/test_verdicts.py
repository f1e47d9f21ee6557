"""A verdict rests on enough different games, and says when forfeits decided it."""

import json
import shlex

import pytest
from harness import ROOT, judge, read_record, refusal, run, summary

KALAH = ("kalah", "alphabeta:depth=3,eval=stores", "alphabeta:depth=2,eval=home")
QUICK = ("--nodes", 100000, "--seed", 1)
SEED_IGNORED = "sh -c '$2 >&2; $4 >&2; echo 1; echo 0' referee"


@pytest.mark.parametrize("half", [slice(0, 50), slice(50, 100)])
def test_an_sprt_stops_without_a_verdict_when_the_openings_run_out(tmp_path, half):
    lines = (ROOT / "samples/kalah/openings.txt").read_text().splitlines()
    openings, record = tmp_path / "openings", tmp_path / "record"
    openings.write_text("\n".join([line for line in lines if line[:1].isdigit()][half]))
    flags = ("--sprt", "-10,10", "--openings", openings, "--out", record, *QUICK)

    text = judge("match", *KALAH, *flags).stdout
    result = summary("stats", record)

    assert "No verdict: no new games come" in text and "--openings random:" in text
    assert (result["verdict"], sum(result["pairs"])) == ("continue", 50)
    assert result["games"] == 2 * (50 + result["repeated_groups"]) <= 200
    assert summary("match", *KALAH, *flags)["games"] == result["games"]


def test_copies_at_the_head_of_a_file_do_not_end_an_sprt(tmp_path):
    (tmp_path / "openings").write_text("1\n" * 30 + "2\n")
    flags = ("--sprt", "0,10", "--openings", tmp_path / "openings", *QUICK)
    assert sum(summary("match", *KALAH, *flags)["pairs"]) == 2


@pytest.mark.parametrize(
    ("match", "remedy"),
    [
        (KALAH + QUICK, "--openings random:"),
        (("x", "echo a", "echo b", "--referee", SEED_IGNORED), "--seed-flag seed"),
    ],
)
def test_an_sprt_on_one_pair_of_games_stops_without_a_verdict(match, remedy):
    text = judge("match", *match, "--sprt", "0,200").stdout
    assert "No verdict: no new games come" in text and remedy in text


def test_one_game_played_again_and_again_is_no_evidence():
    done = judge("match", *KALAH, "--games", 40, *QUICK)
    result = summary("match", *KALAH, "--games", 40, *QUICK)

    assert "confidence" not in done.stdout and "±" not in done.stdout
    assert "--openings random:" in done.stdout and "--openings random:" in done.stderr
    assert (result["games"], result["repeated_groups"], sum(result["pairs"])) == (40, 19, 1)
    assert sum(result["bots"][0][key] for key in ("wins", "draws", "losses")) == 40
    assert [result[key] for key in ("score_error", "elo_error", "los", "margin_error")] == [
        None
    ] * 4


def test_a_tournament_counts_each_pairings_game_once():
    result = summary("tournament", *KALAH, "alphabeta:depth=1", "--games", 10, *QUICK)
    assert (result["games"], result["repeated_groups"]) == (30, 12)
    assert [bot["rating_error"] for bot in result["bots"]] == [None] * 3


def test_one_deal_at_a_table_of_three_gives_no_intervals():
    result = summary("match", "doudizhu", *["random"] * 3, "--games", 6, *QUICK)
    assert [(bot["rating_error"], bot["wp_error"]) for bot in result["bots"]] == [(None, None)] * 3


@pytest.mark.parametrize("game", ["insert", "connect4"])
@pytest.mark.parametrize("flags", [("--games", 10), ("--sprt", "0,100")])
def test_a_result_that_forfeits_decided_says_so(game, flags):
    text = judge("match", game, "random", "cmd:false", *flags, *QUICK).stdout
    assert "forfeits decided" in text.splitlines()[-1] and "stronger" not in text


def test_the_rows_of_roles_add_up():
    flags = ("--set", "rules=botzone", "--games", 24, *QUICK)
    for bot in summary("match", "doudizhu", "classic", "random", *flags)["bots"]:
        roles = bot["roles"].values()
        assert sum(role["games"] for role in roles) == 24
        for key in ("wp", "adp"):
            assert sum(role[key] * role["games"] for role in roles) == pytest.approx(24 * bot[key])


@pytest.mark.parametrize("damage", ['{"index":1,"gro', "\0" * 50, '{"index":1}'])
def test_the_remedy_for_a_damaged_line_works(tmp_path, damage):
    record = tmp_path / "my record.jsonl"
    match = ("match", "insert", "six", "random", "--games", 6, *QUICK, "--out", record)
    judge(*match)
    lines = record.read_text().splitlines()
    record.write_text("\n".join([*lines[:2], damage, *lines[3:]]) + "\n")

    messages = [refusal(*command) for command in [("stats", record), ("replay", record), match]]
    assert len(set(messages)) == 1 and "my record.jsonl:3: " in messages[0]
    run(*shlex.split(messages[0].split("delete this line: ")[1]))

    assert summary("stats", record)["games"] == 5
    judge(*match)
    assert [game["index"] for game in read_record(record)[1]] == list(range(6))


def test_a_line_of_very_many_values_is_refused(tmp_path):
    header = (ROOT / "tests/data/records/match-v1.jsonl").read_text().splitlines()[0]
    (tmp_path / "record").write_text(f"{header}\n{json.dumps({'moves': [0] * 1_000_000})}\n")
    assert "record:2: a line may have at most 1000000" in refusal("stats", tmp_path / "record")
