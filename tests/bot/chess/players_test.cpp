#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>

#include "bot/chess/exchange.hpp"
#include "bot/chess/weights.hpp"
#include "protocol/games/chess/state.hpp"
#include "tests/support/decisions.hpp"

namespace vmakni::chess {
namespace {

constexpr const char* kStrong = "strong:table-bits=14";

Position at(const std::string& fen, const std::string& moves = "") {
  return {"chess", {{"fen", fen}}, words(moves)};
}

/// With the colours swapped, and no castling or en passant.
Board flipped(const Board& board) {
  auto rows = split(words(board.fen())[0], '/');
  std::reverse(rows.begin(), rows.end());
  std::string placement = join(rows, "/");
  for (char& letter : placement) letter = std::isalpha(letter) ? letter ^ ('a' - 'A') : letter;
  return Board(placement + (board.to_move() == kWhite ? " b - -" : " w - -"));
}

TEST(ChessEvaluation, TreatsTheColoursAlike) {
  Random random(1);
  for (int game = 0; game < 5; ++game) {
    for (State state; !state.over();) {
      ASSERT_EQ(evaluate(state.board(), kTrainedWeights),
                evaluate(flipped(state.board()), kTrainedWeights))
          << state.view();
      const Moves moves = state.legal_moves();
      state.play(moves[random.below(moves.size())]);
    }
  }
}

TEST(ChessExchange, CountsRecapturesAndPiecesBehind) {
  struct Case {
    const char* fen;
    const char* move;
    int loss;
  };
  for (const Case& expected : std::vector<Case>{{"4k3/8/2p5/3p4/8/8/3R4/4K3 w - -", "d2d5", 400},
                                                {"3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", -100},
                                                {"3rk3/3r4/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", 400},
                                                {"8/8/4k3/3p4/8/8/3R4/3RK3 w - -", "d2d5", -100},
                                                {"4k3/8/2p5/8/8/2N5/3R4/4K3 w - -", "c3d5", 220}}) {
    const State state({{"fen", expected.fen}});
    const Move move = state.parse_move(expected.move);
    EXPECT_FALSE(fails_see(state.board(), move, expected.loss)) << expected.fen;
    EXPECT_TRUE(fails_see(state.board(), move, expected.loss - 1)) << expected.fen;
  }
}

TEST(ChessStrong, CountsASmotheredMateFromBothSides) {
  const std::string fen = "r6k/6pp/8/6N1/8/1Q6/6PP/6K1 w - -";
  const Decision attack = test::decide(kStrong, at(fen), 100000);
  EXPECT_EQ(attack.line, words("g5f7 h8g8 f7h6 g8h8 b3g8 a8g8 h6f7"));
  EXPECT_EQ(attack.extra.get("mate"), "4");
  EXPECT_EQ(test::decide(kStrong, at(fen, "g5f7"), 100000).extra.get("mate"), "-3");
}

TEST(ChessStrong, GivesUpItsQueenForAQuietMate) {
  const Decision decision =
      test::decide(kStrong, at("r4r1k/q3Nppp/8/8/8/4R3/2Q2PPP/6K1 w - -"), 100000);
  EXPECT_EQ(decision.move, "c2h7");
  EXPECT_EQ(decision.extra.get("mate"), "2");
}

TEST(ChessStrong, PromotesToARookWhereAQueenWouldStalemate) {
  EXPECT_EQ(test::decide(kStrong, at("8/5P1k/5K2/8/8/8/8/8 w - -"), 50000).move, "f7f8r");
}

TEST(ChessStrong, SavesALostGameByRepeatingAnEarlierPosition) {
  const Decision decision = test::decide(
      kStrong, at("1q2k3/8/8/8/8/8/7P/5NK1 b - -", "b8c8 f1e3 c8b8 e3f1 b8c8 f1e3 c8b8"), 20000);
  EXPECT_EQ(decision.move, "e3f1");
  EXPECT_EQ(decision.value, 0);
}

TEST(ChessStrong, MatesWithARook) {
  EXPECT_EQ(test::play_out(kStrong, kStrong, at("8/8/8/4k3/8/8/8/R3K3 w - -"), 10000)->reason(),
            "checkmate");
}

}  // namespace
}  // namespace vmakni::chess
