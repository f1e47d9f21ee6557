#include "protocol/games/insert.hpp"

#include <gtest/gtest.h>

#include "protocol/error.hpp"
#include "tests/support/data.hpp"

namespace vmakni::insert {
namespace {

Board board_from(const std::string& text) {
  Board board;
  const std::string cells = join(split(text, '/'), "");
  std::copy(cells.begin(), cells.end(), board.begin());
  return board;
}

TEST(InsertRules, RecordedGamesReachTheirBoardsAndScores) {
  for (const auto& row : test::read_table("tests/data/insert/games.tsv")) {
    State state({{"deal", row.at("deal")}});
    for (const auto& move : words(row.at("moves"))) state.play(state.parse_move(move));
    EXPECT_EQ(state.view(), row.at("board"));
    EXPECT_EQ(number_text(state.points(0)) + " " + number_text(state.points(1)), row.at("scores"));
  }
}

TEST(InsertRules, SecondWaveCountsDouble) {
  Board board = board_from("....B/....B/....A/D..BD/D..BA");
  std::vector<Stage> stages;

  EXPECT_EQ(insert_tile(board, 14, 'A', &stages), 3 + 6);

  EXPECT_EQ(board_text(board), "...../...../...../D..../D..DB");
  EXPECT_EQ(board_text(stages.front().after), "....B/....B/....A/D.BDA/D..BA");
  EXPECT_EQ(stages.back().after, board);
}

TEST(InsertRules, FullLineEjectsItsFarTile) {
  Board board = board_from("...../...../...../...../ABCDA");
  EXPECT_FALSE(fills(board, 5));
  EXPECT_TRUE(fills(board, 4));

  EXPECT_EQ(insert_tile(board, 5, 'D'), 0);

  EXPECT_EQ(board_text(board), "...../...../...../...../DABCD");
}

TEST(InsertRules, BadSetupsAreRefused) {
  Random dealer(1);
  EXPECT_THROW(State::complete({{"deal", "ABE"}}, &dealer), InputError);
  EXPECT_THROW(State::complete({{"tiles", "10001"}}, &dealer), InputError);
  EXPECT_THROW(State::complete({{"tiles", "2"}, {"deal", "ABC"}}, &dealer), InputError);
  EXPECT_THROW(State::complete({{"colours", "5"}}, &dealer), InputError);
  EXPECT_THROW(State::complete({}, nullptr), InputError);
  EXPECT_EQ(State::complete({{"deal", "abC"}}, nullptr).wire_text(), " tiles=3 deal=ABC");
}

}  // namespace
}  // namespace vmakni::insert
