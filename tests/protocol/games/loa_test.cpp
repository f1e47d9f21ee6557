#include "protocol/games/loa.hpp"

#include <gmock/gmock.h>

#include "tests/support/data.hpp"
#include "tests/support/games.hpp"

namespace vmakni::loa {
namespace {

using test::game_after;
using test::refusal_of;
using testing::HasSubstr;

TEST(LoaRules, Perft) {
  constexpr std::uint64_t kQuick = 3'000'000;  // The benchmark counts the rest.
  for (auto& row : test::read_table("tests/data/loa/perft.tsv")) {
    if (std::stoull(row["nodes"]) > kQuick) continue;
    const auto game = game_after("loa", {{"board", row["board"]}, {"turn", row["to_move"]}});
    EXPECT_EQ(game->perft(std::stoi(row["depth"])), std::stoull(row["nodes"])) << row["name"];
  }
}

TEST(LoaRules, ConnectionsAndPasses) {
  for (auto& row : test::read_table("tests/data/loa/rules-cases.tsv")) {
    const auto game = game_after("loa", {{"board", row["board"]}, {"turn", row["to_move"]}});
    EXPECT_EQ(static_cast<int>(game->legal().size()), std::max(std::stoi(row["legal_moves"]), 1));
    game->play(row["move"]);
    const std::map<double, std::string> by_black_points = {
        {0, "white wins"}, {0.5, "draw"}, {1, "black wins"}};
    EXPECT_EQ(game->over() ? by_black_points.at(game->points()[0]) : "game goes on", row["result"]);
  }
}

TEST(LoaRules, ConnectingBothSidesCanBeMadeAWinForTheMover) {
  const Fields setup = {
      {"board", ".......w/.......w/......../....b.../...w..../......../...b..../........"},
      {"both", "mover"}};
  EXPECT_EQ(game_after("loa", setup, "d2-d4")->points(), (std::vector<double>{1, 0}));
}

TEST(LoaRules, ARepetitionNeedsTheSameMover) {
  EXPECT_FALSE(game_after("loa", {}, "b1-b3 a3-c5 b3-d3 c5-a3 d3-b1")->over());
}

TEST(LoaRules, TheThirdOccurrenceDrawsAndTheStartCounts) {
  const auto game = game_after("loa", {}, "b1-b3 a2-c2 b3-b1 c2-a2 b1-b3 a2-c2 b3-b1");
  EXPECT_FALSE(game->over());
  game->play("c2-a2");
  EXPECT_TRUE(game->over());
  EXPECT_EQ(game->reason(), "repetition");
}

TEST(LoaRules, OccurrencesAreCountedHoweverFarApart) {
  constexpr int kCycle = 100;
  Repetitions repetitions;
  for (int ply = 0; ply <= 2 * kCycle; ++ply) {
    EXPECT_FALSE(repetitions.drawn());
    repetitions.add(ply % kCycle);
  }
  EXPECT_TRUE(repetitions.drawn());
}

TEST(LoaRules, RefusalsSayWhy) {
  EXPECT_THAT(refusal_of("loa", {}, "b1-b4"), HasSubstr("here 2"));
  EXPECT_THAT(refusal_of("loa", {}, "a2-c2"), HasSubstr("Black has no piece on a2"));
  EXPECT_THAT(refusal_of("loa", {}, "b1-c3"), HasSubstr("along a rank"));
  EXPECT_THAT(refusal_of("loa", {}, "b1-b3 a3-d3"), HasSubstr("cannot pass an enemy"));
  EXPECT_THAT(refusal_of("loa", {}, "pass"), HasSubstr("only when it has no move"));
  EXPECT_THAT(refusal_of("loa", {{"board", "b/w"}}), HasSubstr("8 rows"));
}

}  // namespace
}  // namespace vmakni::loa
