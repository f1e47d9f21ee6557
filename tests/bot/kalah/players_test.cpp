#include <gtest/gtest.h>

#include "bot/kalah/board.hpp"
#include "tests/support/data.hpp"
#include "tests/support/decisions.hpp"

namespace vmakni::kalah {
namespace {

TEST(KalahBoard, FollowsThePlainRules) {
  Random random(1);
  for (int game = 0; game < 200; ++game) {
    const int holes = 1 + game % kMaxHoles;
    State state({{"holes", std::to_string(holes)},
                 {"seeds", std::to_string(1 + random.below(kMaxSeedsASide / holes))},
                 {"capture", game % 2 ? "always" : "nonempty"}});
    const Sowings sowings(state);
    Board board(state, sowings);
    while (!state.over()) {
      const Board expected(state, sowings);
      ASSERT_FALSE(board.over());
      ASSERT_EQ(std::tuple(board.rows_hash(), board.lead, board.own_seeds, board.other_seeds,
                           board.to_move),
                std::tuple(expected.rows_hash(), expected.lead, expected.own_seeds,
                           expected.other_seeds, expected.to_move));
      const auto moves = state.legal_moves();
      const Move hole = moves[random.below(moves.size())];
      state.play(hole);
      board.play(hole);
    }
    ASSERT_TRUE(board.over());
    ASSERT_EQ(board.final_lead(), state.store(board.to_move) - state.store(1 - board.to_move));
  }
}

TEST(KalahSolver, FindsTheKnownValues) {
  constexpr int kQuickSeedsASide = 18;  // Up to Kalah(6,3); the benchmark solves the rest.
  test::Analyst solver("kalah", "solver:proof-bits=20");
  for (auto& row : test::read_table("tests/data/kalah/values.tsv")) {
    if (std::stoi(row["holes"]) * std::stoi(row["seeds"]) > kQuickSeedsASide) continue;
    for (const std::string capture : {"always", "nonempty"}) {
      const Decision decision = solver.decide(
          {"kalah", {{"holes", row["holes"]}, {"seeds", row["seeds"]}, {"capture", capture}}, {}});
      EXPECT_TRUE(decision.exact);
      EXPECT_EQ(decision.value, std::stoi(row[capture])) << row["holes"] << "," << row["seeds"];
    }
  }
}

TEST(KalahSolver, ItsMovesReachItsValueForEitherSeat) {
  Random random(1);
  const std::string solver = "solver:proof-bits=18,table-bits=10";
  for (int plies = 0; plies < 8; ++plies) {
    const Position position =
        test::random_position({"kalah", {{"holes", "3"}, {"seeds", "4"}}, {}}, plies, random);
    const auto game = first_position(position);
    play_moves(*game, position.moves);
    const auto stores = test::play_out(solver, solver, position, 10'000'000)->points();
    const double margin = stores[game->to_move()] - stores[1 - game->to_move()];
    EXPECT_EQ(test::decide(solver, position).value, margin);
    EXPECT_EQ(test::decide("mtdf:depth=100", position).value, margin);
  }
}

TEST(KalahPlayers, StrongBeatsAFixedDepthFromTheWorseSeat) {
  const auto stores =
      test::play_out("alphabeta:depth=2", "strong:proof-bits=18", {"kalah", {}, {}}, 20000)
          ->points();
  EXPECT_GT(stores[1], stores[0]);
}

}  // namespace
}  // namespace vmakni::kalah
