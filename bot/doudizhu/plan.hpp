#pragma once
// The cheapest way to split a hand, which the networks see beside the bare cards.

#include <vector>

#include "protocol/games/doudizhu/combo.hpp"

namespace vmakni::doudizhu {

struct Plan {
  Cards hand = ~Cards{0};
  // Sets of ranks. Singles and pairs are those left once the trios have taken their kickers.
  Cards singles = 0;
  Cards pairs = 0;
  Cards trios = 0;
  Cards pair_chains = 0;
  Combo whole;  // The hand as one move; a pass if it is none.
  struct Straight {
    std::uint8_t low, length;
  } straights[kLargestHand / kShortestChain[1]] = {};
  std::uint8_t straight_count = 0;
  std::uint8_t kickers = 0;
  std::uint8_t turns = 0;  // Leads needed to go out, bombs aside.
  std::int16_t cost = 0;
};

/// Remembers recent plans, since playouts meet the same hands again and again.
class Planner {
 public:
  explicit Planner(Rules rules) : rules_(rules), plans_(1 << kSlotBits) {}

  Rules rules() const { return rules_; }
  /// Valid until the next call.
  const Plan& operator()(Cards hand) {
    Plan& plan = plans_[hand * 0x9e3779b97f4a7c15 >> (64 - kSlotBits)];
    if (plan.hand != hand) plan = make(hand);
    return plan;
  }

 private:
  static constexpr int kSlotBits = 11;

  Plan make(Cards hand) const;

  Rules rules_;
  std::vector<Plan> plans_;
};

}  // namespace vmakni::doudizhu
