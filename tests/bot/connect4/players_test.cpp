#include <gtest/gtest.h>

#include <fstream>

#include "bot/connect4/board.hpp"
#include "tests/support/data.hpp"
#include "tests/support/decisions.hpp"

namespace vmakni::connect4 {
namespace {

using test::Analyst;

Position position_of(const std::string& digits) {
  return {"connect4", {}, test::one_digit_moves(digits)};
}

/// Random play that neither wins nor blunders; shorter if it cannot go on so.
Position quiet_position(int stones, Random& random) {
  Position position = position_of("");
  for (Board board((State()));
       board.played < stones && board.safe_moves() && !board.winning_moves();) {
    const int column = random.below(kColumns);
    if (!(board.safe_moves() & column_cells(column))) continue;
    board.play(column);
    position.moves.push_back(std::to_string(column + 1));
  }
  return position;
}

TEST(Connect4Solver, AgreesWithAlphaBetaOnThePlainRules) {
  Analyst solver("connect4", "solver:proof-bits=18,table-bits=10");
  Analyst plain("connect4", "alphabeta:depth=42,eval=centre,table-bits=14");
  Random random(1);
  for (int compared = 0; compared < 120;) {
    const int stones = 26 + compared % 16;
    Position position = quiet_position(stones, random);
    if (static_cast<int>(position.moves.size()) < stones) continue;
    const int mate = std::stoi(plain.decide(position).extra.get("mate", "0"));
    const int score = mate == 0  ? 0
                      : mate > 0 ? 22 - stones / 2 - mate
                                 : (stones + 1) / 2 - mate - 22;
    const Decision decision = solver.decide(position);
    ASSERT_TRUE(decision.exact);
    ASSERT_EQ(decision.value, score) << join(position.moves, "");
    ++compared;

    position.moves.push_back(decision.move);
    if (mate == 1 || stones + 1 == kCells) continue;
    EXPECT_EQ(solver.decide(position).value, -score);
  }
}

TEST(Connect4Solver, ScoresPonsPositions) {
  SKIP_WITHOUT_PUBLIC_DATA();
  constexpr int kEach = 100;  // The benchmark solves them all.
  Analyst solver("connect4", "solver:proof-bits=18,table-bits=10");
  for (const std::string set : {"L3_R1", "L2_R1", "L1_R1", "L2_R2"}) {
    std::ifstream file(test::public_data("connect4/Test_" + set));
    for (int row = 0; row < kEach; ++row) {
      std::string moves;
      int score = 0;
      ASSERT_TRUE(file >> moves >> score);
      EXPECT_EQ(solver.decide(position_of(moves)).value, score) << moves;
    }
  }
}

TEST(Connect4Players, ALostGameIsLostAsSlowlyAsCanBe) {
  for (const char* player : {"solver", "strong"}) {
    EXPECT_EQ(test::decide(player, position_of("423122553")).move, "6") << player;
  }
}

TEST(Connect4Players, AProofThatIsCutShortIsNotCalledExact) {
  const Decision decision = test::decide("solver", position_of(""), 50000);
  EXPECT_FALSE(decision.exact);
  EXPECT_EQ(decision.move, "4");
}

TEST(Connect4Players, StrongBeatsAFixedDepthFromEitherSeat) {
  const std::string strong = "strong:proof-bits=18";
  EXPECT_EQ(
      test::play_out(strong, "alphabeta:depth=4,eval=centre", position_of(""), 20000)->points()[0],
      1);
  EXPECT_EQ(
      test::play_out("alphabeta:depth=4,eval=centre", strong, position_of(""), 20000)->points()[1],
      1);
}

}  // namespace
}  // namespace vmakni::connect4
