#include "protocol/games/connect4.hpp"

#include <gtest/gtest.h>

#include "tests/support/games.hpp"

namespace vmakni::connect4 {
namespace {

using test::game_after;
using test::refusal_of;

TEST(Connect4Rules, FourInAnyDirectionWins) {
  for (const char* moves :
       {"1 2 1 2 1 2 1", "1 1 2 2 3 3 4", "1 2 2 3 3 4 3 4 4 7 4", "7 6 6 5 5 4 5 4 4 1 4"}) {
    const auto game = game_after("connect4", {}, moves);
    EXPECT_TRUE(game->over()) << moves;
    EXPECT_EQ(game->points(), (std::vector<double>{1, 0})) << moves;
    EXPECT_EQ(game->reason(), "four");
  }
}

TEST(Connect4Rules, ALineDoesNotRunFromTheTopOfAColumnIntoTheNext) {
  const auto game = game_after("connect4", {}, "2 1 2 1 1 1 1 7 1");
  EXPECT_EQ(game->view(0), "X....../X....../O....../X....../OX...../OX....O");
  EXPECT_FALSE(game->over());
}

TEST(Connect4Rules, AFullBoardIsADraw) {
  const auto game = game_after(
      "connect4", {},
      "1 2 1 2 1 2 2 1 2 1 2 1 3 4 3 4 3 4 4 3 4 3 4 3 5 6 5 6 5 6 6 5 6 5 6 5 7 7 7 7 7 7");
  EXPECT_EQ(game->reason(), "full");
  EXPECT_EQ(game->points(), (std::vector<double>{0.5, 0.5}));
}

TEST(Connect4Rules, AFullColumnIsRefused) {
  EXPECT_EQ(refusal_of("connect4", {}, "4 4 4 4 4 4 4"), "move 7, '4': column 4 is full");
}

TEST(Connect4Rules, Perft) { EXPECT_EQ(game_after("connect4", {})->perft(8), 5673234U); }

}  // namespace
}  // namespace vmakni::connect4
