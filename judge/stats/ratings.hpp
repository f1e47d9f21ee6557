#pragma once

#include <optional>
#include <vector>

#include "judge/stats/elo.hpp"

namespace vmakni {

/// All groups between two bots, by the first's score.
struct Encounter {
  int first;
  int second;
  Counts counts;
};

struct Rating {
  double elo;
  double error;  // Half the width of the 95% interval.
};

/// Bradley-Terry ratings with mean zero: the maximum-likelihood fit to all games at once, so their
/// order cannot matter. Each encounter is given one drawn game more, which keeps a clean sweep
/// finite. Intervals come from the scatter of whole groups. Empty unless all bots are connected.
std::vector<Rating> bradley_terry(int bots, const std::vector<Encounter>& encounters);

}  // namespace vmakni
