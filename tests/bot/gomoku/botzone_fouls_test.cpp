#include "bot/gomoku/botzone_fouls.hpp"

#include <gtest/gtest.h>

#include "bot/gomoku/tactics.hpp"
#include "protocol/text.hpp"

namespace vmakni::gomoku {
namespace {

/// Black has these stones, and White none.
State with_black_stones(const std::string& stones) {
  return State({{"rule", "renju"}, {"stones", join(words(stones), ";pass;") + ";pass"}});
}

TEST(BotzoneFouls, DifferFromTheRulesInBothDirections) {
  const struct {
    const char* stones;
    bool by_rules;
    bool by_botzone;
  } cases[] = {
      {"5,7 6,7 7,5 7,6", true, true},                       // Two plain threes.
      {"4,7 6,7 9,7", false, true},                          // X.XX.X
      {"3,7 4,7 5,7 6,7 8,7 7,3 7,4 7,5 7,6", false, true},  // A five and an overline.
      {"3,7 4,7 6,7 9,7 10,7", true, false},                 // XX.XX.XX
      {"5,7 6,7 7,4 7,5 7,6", false, false},                 // A four and a three.
  };
  for (const auto& [stones, by_rules, by_botzone] : cases) {
    SCOPED_TRACE(stones);
    const State state = with_black_stones(stones);
    EXPECT_EQ(state.is_foul(move_at({7, 7})), by_rules);
    EXPECT_EQ(is_botzone_foul(state.board(), {7, 7}), by_botzone);
    ThreatBoard either(state, Fouls::kByEitherTest);
    ThreatBoard both(state, Fouls::kByBothTests);
    EXPECT_EQ(either.is_foul(either.square({7, 7})), by_rules || by_botzone);
    EXPECT_EQ(both.is_foul(both.square({7, 7})), by_rules && by_botzone);
  }
}

TEST(BotzoneFouls, WhiteDoesNotCountOnAFoulThatTheSiteMisses) {
  // White's four can only be blocked at 7,7, which makes XX.XX.XX for Black.
  const State state(
      {{"rule", "renju"}, {"stones", "3,7;7,3;4,7;7,4;6,7;7,5;9,7;7,6;10,7;0,0;7,2;0,2"}});
  ThreatBoard by_rules(state);
  ThreatBoard by_both(state, Fouls::kByBothTests);
  EXPECT_EQ(judge_threats(by_rules).plies, -2);
  EXPECT_EQ(judge_threats(by_both).blocks.size(), 1);
}

}  // namespace
}  // namespace vmakni::gomoku
