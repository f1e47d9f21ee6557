#include <gtest/gtest.h>

#include "bot/loa/evaluation.hpp"
#include "tests/support/decisions.hpp"

namespace vmakni::loa {
namespace {

constexpr const char* kStrong = "strong:table-bits=12";

Decision on_board(const std::string& board, const std::string& both = "draw") {
  return test::decide(kStrong, {"loa", {{"board", board}, {"both", both}}, {}}, 20000);
}

TEST(LoaEvaluation, SpreadIsZeroOnlyForTheTightestShapes) {
  EXPECT_EQ(spread(squares::grown(squares::bit(27))), 0);
  EXPECT_EQ(spread(squares::bit(0) | squares::bit(3) | squares::bit(6)), 4);
}

TEST(LoaStrong, ConnectsAtOnceWhenItCan) {
  const Decision decision =
      on_board("......../......../...ww..w/w..bbbw./...wwb../...bb.../......../...bb...");
  EXPECT_EQ(decision.extra.get("mate"), "1");
}

TEST(LoaStrong, KnowsWhoWinsWhenBothSidesConnect) {
  const std::string board =
      ".......w/.......w/......../....b.../...w..../......../...b..../........";
  EXPECT_EQ(on_board(board, "mover").move, "d2-d4");
  EXPECT_EQ(on_board(board, "mover").extra.get("mate"), "1");
  EXPECT_NE(on_board(board, "draw").extra.get("mate"), "1");
}

TEST(LoaStrong, PassesWhenItMust) {
  EXPECT_EQ(
      on_board("......wb/......ww/......../......../......../......../ww....../bw......").move,
      "pass");
}

TEST(LoaStrong, BeatsAFixedDepthFromEitherSeat) {
  const std::string fixed = "alphabeta:depth=2,eval=spread";
  EXPECT_EQ(test::play_out(kStrong, fixed, {"loa", {}, {}}, 5000)->points()[0], 1);
  EXPECT_EQ(test::play_out(fixed, kStrong, {"loa", {}, {}}, 5000)->points()[1], 1);
}

}  // namespace
}  // namespace vmakni::loa
