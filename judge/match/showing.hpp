#pragma once

#include <string>
#include <vector>

#include "judge/match/result.hpp"

namespace vmakni {

/// One bot's part in one game, over all the seats that it held.
struct Showing {
  int bot = 0;
  double mean_rank = 0;
  double points = 0;
  bool faulted = false;
  std::string role;  // Empty if its seats had unlike roles.
};
using Showings = std::vector<Showing>;

/// In the order of the bots' numbers.
Showings showings_of(const GameResult& game);

/// 2 if `own` beat `other`, 1 for a tie, 0 for a loss. A bot that faulted loses to every other.
int half_points(const Showing& own, const Showing& other);

}  // namespace vmakni
