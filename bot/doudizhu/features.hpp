#pragma once
// What the two networks see. Any change here needs new weights.

#include "bot/doudizhu/network.hpp"
#include "bot/doudizhu/world.hpp"

namespace vmakni::doudizhu {

constexpr int kPolicyWords = 12;
/// A policy that reads only so many words sees no history.
constexpr int kPolicyWordsWithoutHistory = 7;
constexpr int kCriticWords = 11;

/// The cards that stand against a hand.
struct Threat {
  /// Two hands, or all unseen cards as one, of which a player holds at most `most_cards`.
  Threat(Cards one, Cards other, int most_cards);

  Cards hands[2];
  int most_cards;
  Cards beaten[4] = {};  // By width: the ranks at which a single, pair or trio can be beaten.
};

/// Describes the mover's options by what it may know: its hand, the counts, the history, and the
/// other two hands taken together.
class PolicyFeatures {
 public:
  PolicyFeatures(const World& world, Planner& planner);
  const Features& after(const Combo& move);

 private:
  const World& world_;
  Planner& planner_;
  Threat threat_;
  int turns_;
  int cost_;
  Features features_{};
};

/// Describes a position with all hands open.
Features critic_features(const World& world, Planner& planner);

}  // namespace vmakni::doudizhu
