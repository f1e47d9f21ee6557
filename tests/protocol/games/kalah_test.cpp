#include "protocol/games/kalah.hpp"

#include <gmock/gmock.h>

#include "tests/support/data.hpp"
#include "tests/support/games.hpp"

namespace vmakni::kalah {
namespace {

using test::game_after;
using test::refusal_of;
using testing::HasSubstr;

TEST(KalahRules, LastSeedInOwnStoreEarnsAnotherTurn) {
  const auto game = game_after("kalah", {}, "2");
  EXPECT_EQ(game->view(0), "4,4,0,5,5,5,1/4,4,4,4,4,4,0");
  EXPECT_EQ(game->to_move(), 0);
}

TEST(KalahRules, SowingSkipsTheOtherStore) {
  EXPECT_EQ(game_after("kalah", {{"seeds", "8"}}, "5")->view(0), "9,8,8,8,8,0,1/9,9,9,9,9,9,0");
}

TEST(KalahRules, AWholeLapEndsInItsOwnHoleAndCaptures) {
  EXPECT_EQ(game_after("kalah", {{"seeds", "13"}}, "0")->view(0),
            "0,14,14,14,14,14,16/14,14,14,14,14,0,0");
}

TEST(KalahRules, TheGameEndsWhenEitherRowIsEmptyAndEachSideKeepsItsOwn) {
  const auto game = game_after("kalah", {{"holes", "1"}, {"seeds", "2"}}, "0");
  EXPECT_TRUE(game->over());
  EXPECT_EQ(game->view(0), "0,1/0,3");
}

TEST(KalahRules, PerftUnderBothCaptureRules) {
  const std::vector<std::uint64_t> always = {6, 35, 185, 942, 4685, 23169, 113959, 559885, 2743126};
  const std::vector<std::uint64_t> nonempty = {6,     35,     185,    942,    4690,
                                               23233, 114430, 563055, 2763490};
  for (int depth = 1; depth <= 9; ++depth) {
    EXPECT_EQ(game_after("kalah", {})->perft(depth), always[depth - 1]);
    EXPECT_EQ(game_after("kalah", {{"capture", "nonempty"}})->perft(depth), nonempty[depth - 1]);
  }
}

TEST(KalahRules, PublishedPerfectGamesReplayToTheirMargins) {
  SKIP_WITHOUT_PUBLIC_DATA();
  for (auto& row : test::read_table(test::public_data("kalah/perfect-games.tsv"))) {
    const auto game = game_after("kalah", {{"holes", row["m"]}, {"seeds", row["n"]}});
    int seat = 0;
    for (const std::string& turn : split(row["turns"], '-')) {
      for (const char hole : turn) {
        ASSERT_EQ(game->to_move(), seat) << row["turns"];
        game->play({hole});
      }
      seat = 1 - seat;
    }
    EXPECT_TRUE(game->over()) << row["turns"];
    EXPECT_EQ(game->points()[0] - game->points()[1], std::stoi(row["margin"])) << row["turns"];
  }
}

TEST(KalahRules, RefusalsNameTheLimit) {
  EXPECT_THAT(refusal_of("kalah", {}, "2 2"), HasSubstr("hole 2 is empty"));
  EXPECT_THAT(refusal_of("kalah", {{"holes", "16"}}), HasSubstr("15"));
  EXPECT_THAT(refusal_of("kalah", {{"seeds", "22"}}), HasSubstr("21"));
}

}  // namespace
}  // namespace vmakni::kalah
