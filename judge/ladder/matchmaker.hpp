#pragma once
// Chooses the pairing that tells most about the ratings.
//
// A game between two bots tells in proportion to p(1 - p), for the expected score p, times the
// variance of the difference of their ratings. Taking the largest product at each turn is greedy
// D-optimal design. It prefers close rivals whose order is still unclear, and it links groups of
// bots that have hardly met. A bot that loses every game does not draw all games to itself, as it
// would if the widest interval were chosen.

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "judge/stats/ratings.hpp"

namespace vmakni {

/// Games that were begun, and have no result yet.
struct PendingGames {
  int first;
  int second;
  int games;
};

/// How many groups two bots play before the next choice, if the one that has played less has
/// played `groups`. It is a small share of those, so that a poor choice costs little.
std::int64_t batch_groups(std::int64_t groups);

class Matchmaker {
 public:
  /// Two of the bots that are `active`, the one with the higher number first. A newcomer, which has
  /// less than half the games of the median bot, goes before all others. Empty if no pair
  /// `may_meet`.
  std::optional<std::pair<int, int>> choose(const std::vector<bool>& active,
                                            const std::vector<Encounter>& encounters,
                                            const std::vector<PendingGames>& pending,
                                            const std::function<bool(int, int)>& may_meet);

 private:
  std::vector<double> strengths_;  // The last fit, from which the next one starts.
};

}  // namespace vmakni
