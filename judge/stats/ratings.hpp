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

/// What keeps a rating finite after a clean sweep.
enum class Prior {
  /// Each encounter gets one drawn game more.
  kExtraDraw,
  /// It gets a share of a drawn game: its leverage in the fit (Firth, 1993). Whole draws would pull
  /// a wide field together, where many encounters are short and one-sided.
  kFirth,
  /// Strengths lie around zero, within some 550 Elo. This also places a bot that has not played.
  kNormal,
};

/// Strengths are in natural units: a lead of 1 means odds of e to 1.
struct StrengthFit {
  std::vector<double> strengths;
  Matrix covariance;                // As if every game were an independent win or loss.
  std::vector<double> extra_draws;  // For each encounter.

  double variance_of_lead(int first, int second) const;
  /// p(1 - p), for the expected score p.
  double information_of_game(int first, int second) const;
};

/// The expected score of a bot that is stronger by `lead`.
double expected_score(double lead);

/// The maximum-likelihood fit to all games at once, by Newton's method from `start`. Unless the
/// prior is kNormal, the mean stays that of `start`, and the encounters must connect all bots.
std::optional<StrengthFit> fit_strengths(const std::vector<Encounter>& encounters,
                                         std::vector<double> start, Prior prior);

struct Rating {
  double elo;
  std::optional<double> error;  // Half the width of the 95% interval; empty from too few groups.
};

/// Bradley-Terry ratings with mean zero. Intervals come from the variance between whole groups.
/// Empty unless all bots are connected.
std::vector<Rating> bradley_terry(int bots, const std::vector<Encounter>& encounters,
                                  Prior prior = Prior::kExtraDraw,
                                  const MultiplayerScores& multiplayer = {});

}  // namespace vmakni
