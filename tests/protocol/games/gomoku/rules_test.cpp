#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "protocol/error.hpp"
#include "protocol/games/gomoku/openings.hpp"
#include "protocol/games/gomoku/state.hpp"
#include "protocol/games/position.hpp"
#include "tests/support/data.hpp"
#include "tests/support/errors.hpp"

namespace vmakni::gomoku {
namespace {

using test::error_of;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::unique_ptr<Game> game_after(const Fields& setup, const std::string& moves) {
  auto game = first_position({"gomoku", setup, {}});
  play_moves(*game, words(moves));
  return game;
}

/// The seat to move has these stones; the other's are scattered along the bottom rows.
std::unique_ptr<Game> game_with(const char* rule, int seat, const std::string& own) {
  std::vector<std::string> stones;
  int others = 0;
  const auto add_other = [&] {
    stones.push_back(point_text({others * 2 % 14, 14 - others / 7 * 2}));
    ++others;
  };
  if (seat == 1) add_other();
  for (const std::string& stone : words(own)) {
    stones.push_back(stone);
    add_other();
  }
  return game_after({{"rule", rule}, {"stones", join(stones, ";")}}, "");
}

State state_after(const char* rule, const std::string& moves) {
  State state({{"rule", rule}});
  for (const std::string& move : words(moves)) state.play(state.parse_move(move));
  return state;
}

TEST(GomokuRules, OnlyEnemyStonesAtBothEndsCloseAFiveInCaro) {
  for (const char* rule : {"caro", "caro6"}) {
    EXPECT_FALSE(state_after(rule, "1,7 0,7 2,7 6,7 3,7 0,0 4,7 0,2 5,7").over());
    EXPECT_TRUE(state_after(rule, "1,7 0,7 2,7 7,7 3,7 0,0 4,7 0,2 5,7").over());
    EXPECT_TRUE(state_after(rule, "0,7 5,7 1,7 9,9 2,7 0,0 3,7 0,2 4,7").over());
  }
  EXPECT_TRUE(state_after("caro6", "1,7 0,7 2,7 7,7 3,7 0,0 5,7 0,2 6,7 0,4 4,7").over());
}

TEST(GomokuRules, NamesTheStonesThatDecidedAGame) {
  const auto decided = [](const char* rule, const char* moves) {
    const Decider decider = state_after(rule, moves).decider();
    std::string text = decider.foul;
    for (const Point stone : decider.stones) text += " " + point_text(stone);
    return text;
  };
  const char* six = "1,7 0,0 2,7 0,2 3,7 0,4 5,7 0,6 6,7 0,8 4,7";
  EXPECT_EQ(decided("freestyle", six), " 1,7 2,7 3,7 4,7 5,7 6,7");
  EXPECT_EQ(decided("standard", six), "");
  EXPECT_EQ(decided("renju", six), "overline 4,7");
  EXPECT_EQ(decided("renju", "5,7 0,0 6,7 0,2 7,5 0,4 7,6 0,6 7,7"), "double three 7,7");
  EXPECT_EQ(decided("renju", "3,7 0,0 5,7 0,2 7,7 0,4 9,7 0,6 6,7"), "double four 6,7");
}

TEST(GomokuRules, AnOverlineWinsLosesOrDoesNothingByRuleAndColour) {
  const struct {
    const char* rule;
    int seat;
    const char* outcome;
  } cases[] = {{"freestyle", 0, "five 1"}, {"freestyle", 1, "five 1"}, {"standard", 0, "open"},
               {"standard", 1, "open"},    {"renju", 0, "foul 0"},     {"renju", 1, "five 1"},
               {"caro", 0, "open"},        {"caro6", 1, "five 1"}};
  for (const auto& [rule, seat, outcome] : cases) {
    const auto game = game_with(rule, seat, "2,7 3,7 4,7 6,7 7,7");
    game->play("5,7");
    EXPECT_EQ(game->over() ? game->reason() + " " + number_text(game->points()[seat]) : "open",
              outcome)
        << rule << seat;
  }
}

TEST(GomokuRules, AFiveOverridesAnOverline) {
  const auto game = game_with("renju", 0, "2,7 3,7 4,7 5,7 7,7 6,3 6,4 6,5 6,6");
  EXPECT_THAT(game->legal(), Contains("6,7"));
  game->play("6,7");
  EXPECT_EQ(game->reason(), "five");
  EXPECT_THAT(game->points(), ElementsAre(1, 0));
}

TEST(GomokuRules, AFoulIsListedApartAndLosesWhenPlayed) {
  const auto game = game_with("renju", 0, "5,7 6,7 7,5 7,6");
  EXPECT_THAT(game->forbidden(), ElementsAre("7,7"));
  EXPECT_THAT(game->legal(), Not(Contains("7,7")));
  EXPECT_EQ(game->perft(1), game->legal().size());
  EXPECT_EQ(game->play(" 7, 7"), "7,7");
  EXPECT_EQ(game->reason(), "foul");
  EXPECT_THAT(game->points(), ElementsAre(0, 1));
  EXPECT_THAT(game->forbidden(), IsEmpty());
  EXPECT_THAT(game_with("renju", 1, "5,7 6,7 7,5 7,6")->forbidden(), IsEmpty());
}

TEST(GomokuRules, FindsEveryFoulOfTheReferencePositions) {
  const auto rows = test::read_table("tests/data/gomoku/renju_forbidden.tsv");
  EXPECT_EQ(rows.size(), 300);
  for (const auto& row : rows) {
    const auto game =
        game_after({{"rule", "renju"}, {"stones", join(words(row.at("moves")), ";")}}, "");
    const auto expected = words(row.at("forbidden") == "-" ? "" : row.at("forbidden"));
    EXPECT_THAT(game->forbidden(), testing::UnorderedElementsAreArray(expected)) << row.at("id");
  }
}

/// Fills the board in a pattern with no five, and no foul, until the game ends.
State filled(const char* rule, int size) {
  std::array<std::vector<std::string>, 2> points;
  for (int i = 0; i < size * size; ++i) {
    points[(i % size / 2 + i / size) % 2].push_back(point_text({i % size, i / size}));
  }
  State state({{"rule", rule}, {"size", std::to_string(size)}});
  while (!state.over()) {
    state.play(state.parse_move(points[state.to_move()].at(state.stones() / 2)));
  }
  return state;
}

TEST(GomokuRules, AFullBoardIsDrawnAndSoIsRenjuAt200Stones) {
  const State full = filled("freestyle", 5);
  EXPECT_EQ(full.view(), "XXOOX/OOXXO/XXOOX/OOXXO/XXOOX");
  EXPECT_STREQ(full.reason(), "full");
  EXPECT_EQ(full.points(0), 0.5);
  const State limited = filled("renju", 15);
  EXPECT_EQ(limited.stones(), 200);
  EXPECT_STREQ(limited.reason(), "limit");
  EXPECT_EQ(limited.points(1), 0.5);
}

TEST(GomokuRules, BadSetupsAndMovesAreNamed) {
  const auto error = [](const Fields& setup, const char* moves = "") {
    return error_of([&] { game_after(setup, moves); });
  };
  EXPECT_THAT(error({{"size", "23"}}), HasSubstr("5 to 22"));
  EXPECT_THAT(error({{"rule", "pente"}}), HasSubstr("renju"));
  EXPECT_THAT(error({{"stones", "7,7;7,7"}}), HasSubstr("stones: 7,7 already holds"));
  EXPECT_THAT(error({}, "7,7 7,7"), HasSubstr("7,7 already holds"));
  for (const char* move : {"15,0", "0,-1", "7", "7,7,7", "h8", "99999999999999999999,1"}) {
    EXPECT_THAT(error({}, move), testing::AllOf(HasSubstr(move), HasSubstr("from 0 to 14")));
  }
}

std::string opening(const std::vector<std::string>& lines, const Fields& setup = {}) {
  return join(opening_moves(lines[0], opening_notation(lines, setup), setup), " ");
}

TEST(GomokuOpenings, EveryNotationAndSpacingGivesTheSamePoints) {
  for (const char* line :
       {"7,7 8,6", "7, 7  8, 6", "0,0, 1,-1", "0,0,1,-1", "0,0, 1,-1,\r", "h8i7", "H8 I7"}) {
    EXPECT_EQ(opening({line}), "7,7 8,6") << line;
  }
  EXPECT_EQ(opening({"0,0, 1,1"}, {{"size", "20"}}), "10,10 11,11");
  EXPECT_EQ(opening({"a1o15"}), "0,0 14,14");
}

TEST(GomokuOpenings, ALonePointNeedsAnotherLineToSettleIt) {
  EXPECT_THAT(error_of([] { opening({"1,1"}); }), HasSubstr("offset:FILE"));
  EXPECT_EQ(opening({"1,1", "0,0, 1,1"}), "8,8");
  EXPECT_EQ(opening({"1,1", "0,0 1,1"}), "1,1");
  EXPECT_EQ(opening({"9,9"}), "9,9");
}

TEST(GomokuOpenings, ABadLineIsNamed) {
  EXPECT_THAT(error_of([] { opening({"0,0, -8,1"}); }), HasSubstr("-8"));
  EXPECT_THAT(error_of([] { opening({"0,0, -1"}); }), HasSubstr("odd count"));
  EXPECT_THAT(error_of([] { opening({"h8p3"}); }), HasSubstr("'p3' is not a point"));
  EXPECT_THAT(error_of([] { opening({"oops", "7,7 8,8", "6,6 8,8"}); }), HasSubstr("'oops'"));
}

TEST(GomokuOpenings, GomocupFilesGiveTheirPublishedPoints) {
  SKIP_WITHOUT_PUBLIC_DATA();
  std::map<std::string, std::vector<std::string>> expected;
  for (const auto& row : test::read_table(test::public_data("gomoku/openings/openings.tsv"))) {
    expected[row.at("rule") + row.at("size")].push_back(row.at("moves"));
  }
  for (const auto& [name, openings] : expected) {
    std::ifstream file(test::public_data("gomoku/openings/" + name + ".txt"));
    std::vector<std::string> read;
    for (std::string line; std::getline(file, line);) {
      read.push_back(opening({line}, {{"size", name.substr(name.size() - 2)}}));
    }
    EXPECT_THAT(read, testing::UnorderedElementsAreArray(openings)) << name;
  }
}

}  // namespace
}  // namespace vmakni::gomoku
