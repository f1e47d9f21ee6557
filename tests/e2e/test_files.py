"""Books, random openings, and other people's game files."""

import json

import pytest
from harness import judge, read_record, refusal

SICILIAN = "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -"
CENTRE = "rnbqkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBQKBNR w KQkq -"


def play(record, game, *flags):
    judge("match", game, "random", "random", "--move-time", 60000, "--out", record, *flags)
    return read_record(record)[1]


def opening(game):
    return [move["move"] for move in game["moves"] if move.get("opening")]


def test_the_positions_of_an_epd_book_are_used_in_turn_and_resumed(tmp_path):
    book, record = tmp_path / "book.epd", tmp_path / "record"
    book.write_text(f"{SICILIAN} 0 2\n{CENTRE} hmvc 1; fmvn 2;\n")
    play(record, "chess", "--openings", book, "--games", 2)
    games = play(record, "chess", "--openings", book, "--games", 6)

    fens = [f"{SICILIAN} 0 2", f"{CENTRE} 1 2", f"{SICILIAN} 0 2"]
    assert [game["setup"]["fen"] for game in games] == [fen for fen in fens for _ in range(2)]
    judge("replay", record, "--verify")
    book.write_text(CENTRE)
    flags = ("--move-time", 60000, "--out", record, "--openings", book)
    assert "openings" in refusal("match", "chess", "random", "random", *flags)


def test_a_book_may_come_through_a_pipe(tmp_path):
    flags = ("--openings", "pgn:/dev/stdin", "--games", 2, "--out", tmp_path / "record")
    judge("match", "chess", "random", "random", *flags, stdin="1. e4 {a} (1. d4) c5 *")
    assert opening(read_record(tmp_path / "record")[1][0]) == ["e2e4", "c7c5"]


@pytest.mark.parametrize("game", ["insert", "doudizhu", "gomoku"])
def test_random_openings_are_new_for_each_group_and_follow_the_seed(tmp_path, game):
    flags = ("--openings", "random:6", "--seed", 3, "--games", 6)
    lines = [opening(played) for played in play(tmp_path / "one", game, *flags)]
    again = play(tmp_path / "two", game, *flags, "--concurrency", 2)

    assert lines == [opening(played) for played in again]
    assert lines[::2] == lines[1::2] and len(set(map(tuple, lines))) == 3
    assert {len(line) for line in lines} == {6}


@pytest.mark.parametrize(
    ("number", "cause"), [("0", "1 to 1000"), ("x", "random:N"), ("42", "choose fewer")]
)
def test_a_bad_number_of_random_moves_is_refused(number, cause):
    flags = ("--openings", f"random:{number}")
    assert cause in refusal("match", "connect4", "random", "random", *flags)


@pytest.mark.parametrize(("game", "kind"), [("chess", "pgn"), ("gomoku", "sgf")])
def test_a_game_is_written_and_read_back(tmp_path, game, kind):
    record, file = tmp_path / "record", tmp_path / f"game.{kind}"
    played = play(record, game, "--games", 2, "--openings", "random:3")[1]
    judge("replay", record, "--game", 1, f"--{kind}", file)
    request = json.loads(judge("replay", file, "--position", len(played["moves"])).stdout)

    assert request["moves"] == [move["move"] for move in played["moves"]]
    assert request["setup"] == played["setup"]
    assert "the rules agree" in judge("replay", file, "--verify").stdout
    other = {"pgn": "--sgf", "sgf": "--pgn"}[kind]
    assert f"this is {game}" in refusal("replay", file, other, tmp_path / "other")


def test_a_comment_stays_on_the_line_of_its_move_in_pgn(tmp_path):
    play(tmp_path / "record", "chess", "--games", 2, "--openings", "random:60", "--seed", 1)
    judge("replay", tmp_path / "record", "--pgn", tmp_path / "game.pgn")
    text = (tmp_path / "game.pgn").read_text()
    assert text.count(" {book}") == 60 and max(map(len, text.splitlines())) < 80


def test_a_result_that_the_moves_contradict_fails_to_verify(tmp_path):
    (tmp_path / "game").write_text('[Event "?"]\n\n1. f3 e5 2. g4 Qh4# 1-0\n')
    assert "rules give 0 : 1" in judge("replay", tmp_path / "game", "--verify", status=1).stdout


@pytest.mark.parametrize("text", ['<?xml version="1.0"?>\n<database/>', "h8 i9", '{"requests":[]}'])
def test_an_unknown_kind_of_file_is_refused_with_the_known_ones(tmp_path, text):
    (tmp_path / "games.rif").write_text(text)
    message = refusal("replay", tmp_path / "games.rif")
    assert all(kind in message for kind in ("record", ".psq", "SGF", "PGN", "Botzone"))


def test_a_request_with_very_many_keys_is_refused_and_the_next_is_answered():
    many = json.dumps({f"{key:x}": 0 for key in range(80000)})
    refused, answer = judge("rules", stdin=many + '\n{"game":"kalah"}\n').stdout.splitlines()
    assert "at most 1000 keys" in refused and "legal" in json.loads(answer)


def test_a_byte_order_mark_counts_only_at_the_start_of_a_line(tmp_path):
    (tmp_path / "joined").write_text("\ufeffh8i7\n\ufeffh8i8\n")
    games = play(tmp_path / "record", "gomoku", "--openings", tmp_path / "joined", "--games", 4)
    assert [opening(game) for game in games[::2]] == [["7,7", "8,6"], ["7,7", "8,7"]]
    assert "error" in judge("rules", stdin='{"game":"\ufeffkalah"}').stdout
