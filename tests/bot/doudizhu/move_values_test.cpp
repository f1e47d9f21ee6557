#include <gtest/gtest.h>

#include "protocol/error.hpp"
#include "tests/bot/doudizhu/seats.hpp"

namespace vmakni::doudizhu {
namespace {

std::vector<double> values_after(const std::string& setup, const std::string& played,
                                 const std::string& moves, std::int64_t nodes = 5000) {
  Trio trio({"strong", "strong", "strong"}, Fields::parse(setup));
  trio.sitting.play(played);
  Allowance allowance;
  allowance.nodes = nodes;
  Budget budget(allowance);
  return trio.engines[trio.sitting.game().to_move()].player().value_moves(words(moves), budget);
}

TEST(DoudizhuMoveValues, AProvenWinIsOneAndALikelyLossIsNegative) {
  for (const std::int64_t nodes : {5000, 1}) {
    const auto values = values_after("hands=3R,4,5 landlord=0", "", "3 R", nodes);
    EXPECT_LT(values.at(0), 0);
    EXPECT_EQ(values.at(1), 1);
  }
}

TEST(DoudizhuMoveValues, APeasantsValuesAreForItsOwnSide) {
  const auto values = values_after("hands=34,5R,67 landlord=0", "3", "R pass");
  EXPECT_EQ(values.at(0), 1);
  EXPECT_LT(values.at(1), 0.9);
}

TEST(DoudizhuMoveValues, TheyDoNotDependOnTheHiddenCards) {
  EXPECT_EQ(values_after("hands=339K,45Q,78A landlord=0", "", "33 9 K"),
            values_after("hands=339K,22R,456 landlord=0", "", "33 9 K"));
}

TEST(DoudizhuMoveValues, BidsAreValuedAndIllegalMovesRefused) {
  const auto values = values_after(kTestDeal + "rules=botzone", "", "bid3 bid0");
  EXPECT_NE(values.at(0), values.at(1));
  for (const double value : values) EXPECT_LT(std::abs(value), 1);
  EXPECT_THROW(values_after(kTestDeal + "rules=botzone", "bid2", "bid1"), InputError);
  EXPECT_THROW(values_after("hands=3R,4,5 landlord=0", "", "4"), InputError);
}

}  // namespace
}  // namespace vmakni::doudizhu
