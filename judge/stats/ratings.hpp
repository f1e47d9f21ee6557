#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "judge/stats/elo.hpp"

namespace vmakni {

/// All groups between two bots, by the first's score.
struct Encounter {
  int first;
  int second;
  Counts counts;
};

/// Where three or more bots play in one game, a bot's results against the others rise and fall
/// together. Its interval must come from its whole score in each group, which these sums keep.
struct MultiplayerScores {
  struct Lineup {
    std::int64_t groups = 0;
    std::vector<double> points;  // Summed over the groups, for each of its bots.
  };
  std::map<std::vector<int>, Lineup> lineups;
  std::map<std::pair<int, int>, double> products;  // Of two bots' points, summed over the groups.

  /// One group: each bot's half points against all the others.
  void add(const std::vector<int>& bots, const std::vector<int>& half_points);
};

using Matrix = std::vector<std::vector<double>>;

/// Strengths are in natural units: a lead of 1 means odds of e to 1.
struct StrengthFit {
  std::vector<double> strengths;
  Matrix covariance;  // As if every game were an independent win or loss.
};

/// The expected score of a bot that is stronger by `lead`.
double expected_score(double lead);

/// The maximum-likelihood fit to all games at once, by Newton's method from `start`. Each encounter
/// is given one drawn game more, which keeps a clean sweep finite. A `prior` above 0 is the inverse
/// variance of a normal prior around zero. Without one the mean stays that of `start`, and the fit
/// is empty unless the encounters connect all bots.
std::optional<StrengthFit> fit_strengths(const std::vector<Encounter>& encounters,
                                         std::vector<double> start, double prior = 0);

struct Rating {
  double elo;
  std::optional<double> error;  // Half the width of the 95% interval; empty from too few groups.
};

/// Bradley-Terry ratings with mean zero. Intervals come from the variance between whole groups.
/// Empty unless all bots are connected.
std::vector<Rating> bradley_terry(int bots, const std::vector<Encounter>& encounters,
                                  const MultiplayerScores& multiplayer = {});

}  // namespace vmakni
