#include <gmock/gmock.h>

#include "protocol/games/chess/state.hpp"
#include "tests/support/data.hpp"
#include "tests/support/games.hpp"

namespace vmakni::chess {
namespace {

using testing::HasSubstr;

std::unique_ptr<Game> from(const std::string& fen, const std::string& moves = "") {
  return test::game_after("chess", {{"fen", fen}}, moves);
}

/// "on" while the game goes on.
std::string ending(const std::string& fen, const std::string& moves = "") {
  const auto game = from(fen, moves);
  return game->over() ? game->reason() + " " + number_text(game->points()[0]) : "on";
}

TEST(ChessRules, Perft) {
  constexpr std::uint64_t kQuick = 5'000'000;  // The benchmark counts the rest.
  for (auto& row : test::read_table("tests/data/chess/perft.tsv")) {
    if (std::stoull(row["nodes"]) > kQuick) continue;
    EXPECT_EQ(from(row["fen"])->perft(std::stoi(row["depth"])), std::stoull(row["nodes"]))
        << row["name"];
  }
}

TEST(ChessRules, NoCastlingOntoAnOccupiedSquare) {
  EXPECT_EQ(from("4k1rr/1b1p3p/nn1p4/P3Np2/3P1bp1/6PP/P5R1/1B1K2N1 b k - 1 37")->legal().size(),
            35U);
}

TEST(ChessRules, MateAndStalemate) {
  EXPECT_EQ(ending(kFirstFen, "f2f3 e7e5 g2g4 d8h4"), "checkmate 0");
  EXPECT_EQ(ending("7k/8/6K1/5Q2/8/8/8/8 w - - 0 1", "f5f7"), "stalemate 0.5");
}

TEST(ChessRules, TheThirdOccurrenceDrawsAtOnce) {
  const std::string almost = "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1";
  EXPECT_EQ(ending(kFirstFen, almost), "on");
  EXPECT_EQ(ending(kFirstFen, almost + " f6g8"), "repetition 0.5");
}

TEST(ChessRules, RightsSetPositionsApartOnlyIfTheyCouldBeUsed) {
  const std::string twice_round = " e8d8 e1d1 d8e8 d1e1 e8d8 e1d1 d8e8 d1e1";
  EXPECT_EQ(ending("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", "e2e4" + twice_round), "repetition 0.5");
  EXPECT_EQ(ending("4k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1", "e2e4" + twice_round), "on");
  EXPECT_EQ(ending("4k3/8/8/8/8/8/8/4K2R b K - 0 1", twice_round), "on");
  // The pawn is pinned, so it cannot take en passant.
  EXPECT_EQ(from("3k4/8/8/8/3p4/8/4P3/3RK3 w - - 0 1", "e2e4")->view(0),
            "3k4/8/8/8/3pP3/8/8/3RK3 b - - 0 1");
}

TEST(ChessRules, FiftyMovesDrawUnlessTheLastOneMates) {
  const std::string fen = "7k/8/6K1/8/8/8/P7/1R6 w - - 99 80";
  EXPECT_EQ(ending(fen, "b1b2"), "fifty-moves 0.5");
  EXPECT_EQ(ending(fen, "b1b8"), "checkmate 1");
  EXPECT_EQ(ending(fen, "a2a3"), "on");
}

TEST(ChessRules, TooLittleMaterialDraws) {
  for (const std::string first_rank : {"K7", "KN6", "KB6", "KB1b4", "KB1B1b2"}) {
    EXPECT_EQ(ending("7k/8/8/8/8/8/8/" + first_rank + " w - -"), "material 0.5") << first_rank;
  }
  for (const std::string first_rank : {"KNN5", "KN1n4", "KBb5", "KB1n4", "KR6"}) {
    EXPECT_EQ(ending("7k/8/8/8/8/8/8/" + first_rank + " w - -"), "on") << first_rank;
  }
}

TEST(ChessRules, AFenGivesBackThePositionAndItsKey) {
  Random random(1);
  for (int game = 0; game < 10; ++game) {
    for (State state({{"fen", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R_w_KQkq_-"}});
         !state.over();) {
      const Board read(state.view());
      ASSERT_EQ(read.fen(), state.view());
      ASSERT_EQ(read.key(), state.board().key()) << state.view();
      const Moves moves = state.legal_moves();
      const auto forcing = std::count_if(moves.begin(), moves.end(), [&](Move move) {
        return promotion(move) == kPawn ? read.captured_by(move) != kNoPiece
                                        : promotion(move) == kQueen;
      });
      ASSERT_EQ(forcing_moves(read).size(), forcing) << state.view();
      state.play(moves[random.below(moves.size())]);
    }
  }
}

TEST(ChessRules, AnImpossibleFenIsRefusedWithItsFault) {
  const std::map<std::string, std::string> faults = {
      {"", "4 to 6 fields"},
      {"4k3/8/8/8/8/8/4K3 w - -", "8 ranks"},
      {"4k3/8/8/8/8/8/8/4K4 w - -", "rank 1"},
      {"4k3/8/8/8/8/8/8/8P w - -", "rank 1"},
      {"4k3/8/8/8/8/8/8/8 w - -", "one king"},
      {"4k3/8/8/8/8/8/8/P3K3 w - -", "no pawn"},
      {"4k3/8/8/8/8/PPPPPPPP/PPPPPPPP/4K3 w - -", "16 pieces"},
      {"4k3/4R3/8/8/8/8/8/4K3 w - -", "in check"},
      {"4k3/8/8/8/8/8/8/4K3 w K -", "castling K"},
      {"4k3/8/8/8/8/8/8/4K3 w - e6", "en passant"},
      {"4k3/8/8/8/8/8/8/4K3 w - x", "en passant"},
      {"4k3/8/8/8/8/8/8/4K3 w - - -1 1", "fifth field"}};
  for (const auto& [fen, fault] : faults) {
    EXPECT_THAT(test::refusal_of("chess", {{"fen", fen}}), HasSubstr(fault)) << fen;
  }
}

TEST(ChessRules, AnIllegalMoveIsRefusedWithWhatWouldBeLegal) {
  EXPECT_THAT(test::refusal_of("chess", {}, "e2e5"), HasSubstr("only e2e3, e2e4"));
  EXPECT_THAT(test::refusal_of("chess", {}, "Nf3"), HasSubstr("like e2e4"));
  EXPECT_THAT(test::refusal_of("chess", {{"fen", "7k/P7/8/8/8/8/8/K7 w - -"}}, "a7a8"),
              HasSubstr("a7a8q"));
}

}  // namespace
}  // namespace vmakni::chess
