#include "judge/stats/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace vmakni {
namespace {

/// Gauss-Jordan; a positive definite matrix needs no pivoting. Empty if it is singular.
Matrix inverse(Matrix matrix) {
  const std::size_t size = matrix.size();
  for (std::size_t pivot = 0; pivot < size; ++pivot) {
    const double divisor = std::exchange(matrix[pivot][pivot], 1);
    if (divisor < 1e-7) return {};
    for (double& entry : matrix[pivot]) entry /= divisor;
    for (std::size_t row = 0; row < size; ++row) {
      if (row == pivot) continue;
      const double factor = std::exchange(matrix[row][pivot], 0);
      for (std::size_t i = 0; i < size; ++i) matrix[row][i] -= factor * matrix[pivot][i];
    }
  }
  return matrix;
}

/// Adds `weight` times the outer product of the vector "first minus second" with itself.
void add_difference(Matrix& matrix, int first, int second, double weight) {
  matrix[first][first] += weight;
  matrix[second][second] += weight;
  matrix[first][second] -= weight;
  matrix[second][first] -= weight;
}

constexpr double kExtraDrawVariance = 0.25;

/// The covariance of the bots' points, summed over groups of two bots.
void add_pair_variance(Matrix& variance, const std::vector<Encounter>& encounters,
                       const std::vector<double>& strengths) {
  for (const Encounter& met : encounters) {
    const double expected =
        games_per_sample(met.counts) * expected_score(strengths[met.first] - strengths[met.second]);
    for (std::size_t halves = 0; halves < met.counts.size(); ++halves) {
      const double surplus = halves / 2.0 - expected;
      add_difference(variance, met.first, met.second, met.counts[halves] * surplus * surplus);
    }
  }
}

/// Likewise over groups of more bots.
void add_multiplayer_variance(Matrix& variance, const MultiplayerScores& scores, double group_size,
                              const std::vector<double>& strengths) {
  for (const auto& [bots, product] : scores.products) variance[bots.first][bots.second] += product;
  for (const auto& [bots, lineup] : scores.lineups) {
    std::vector<double> expected;
    for (const int own : bots) {
      double score = -0.5;  // The sum below includes the bot itself.
      for (const int other : bots) score += expected_score(strengths[own] - strengths[other]);
      expected.push_back(group_size * score);
    }
    for (std::size_t i = 0; i < bots.size(); ++i) {
      for (std::size_t j = 0; j < bots.size(); ++j) {
        variance[bots[i]][bots[j]] += lineup.groups * expected[i] * expected[j] -
                                      lineup.points[i] * expected[j] -
                                      expected[i] * lineup.points[j];
      }
    }
  }
}

std::vector<std::int64_t> groups_by_bot(int bots, const std::vector<Encounter>& encounters,
                                        const MultiplayerScores& multiplayer) {
  std::vector<std::int64_t> groups(bots);
  for (const auto& [members, lineup] : multiplayer.lineups) {
    for (const int bot : members) groups[bot] += lineup.groups;
  }
  if (!multiplayer.lineups.empty()) return groups;
  for (const Encounter& met : encounters) {
    for (const int bot : {met.first, met.second}) groups[bot] += sample_count(met.counts);
  }
  return groups;
}

/// The 97.5% point of Student's t, by Fisher's series: within 1% from three degrees of freedom.
double student_t95(double degrees) {
  return kZ95 + (2.3723 + (2.8225 + 2.5559 / degrees) / degrees) / degrees;
}

}  // namespace

void MultiplayerScores::add(const std::vector<int>& bots, const std::vector<int>& half_points) {
  Lineup& lineup = lineups[bots];
  ++lineup.groups;
  lineup.points.resize(bots.size());
  for (std::size_t i = 0; i < bots.size(); ++i) {
    lineup.points[i] += half_points[i] / 2.0;
    for (std::size_t j = 0; j < bots.size(); ++j) {
      products[{bots[i], bots[j]}] += half_points[i] * half_points[j] / 4.0;
    }
  }
}

double expected_score(double lead) { return 1 / (1 + std::exp(-lead)); }

double StrengthFit::variance_of_lead(int first, int second) const {
  return covariance[first][first] + covariance[second][second] - 2 * covariance[first][second];
}

double StrengthFit::information_of_game(int first, int second) const {
  const double chance = expected_score(strengths[first] - strengths[second]);
  return chance * (1 - chance);
}

std::optional<StrengthFit> fit_strengths(const std::vector<Encounter>& encounters,
                                         std::vector<double> start, Prior prior) {
  constexpr int kMostSteps = 200;
  const bool normal = prior == Prior::kNormal;
  const double precision = normal ? 0.1 : 0;  // The normal prior's inverse variance.
  // That prior only guides the choice of games, and Firth's converges slowly.
  const double tolerance = normal ? 0.05 : prior == Prior::kFirth ? 1e-4 : 1e-10;
  const std::size_t bots = start.size();
  StrengthFit fit{std::move(start), {}, std::vector<double>(encounters.size(), normal ? 0 : 1)};
  for (int step = 0; step < kMostSteps; ++step) {
    // Adding a constant to every entry pins the mean, which the games leave free.
    Matrix information(bots, std::vector<double>(bots, normal ? 0 : 1));
    std::vector<double> surplus(bots);
    for (std::size_t bot = 0; bot < bots; ++bot) {
      information[bot][bot] += precision;
      surplus[bot] = -precision * fit.strengths[bot];
    }
    std::vector<double> weights;
    for (std::size_t i = 0; i < encounters.size(); ++i) {
      const Encounter& met = encounters[i];
      const double chance = expected_score(fit.strengths[met.first] - fit.strengths[met.second]);
      const double games =
          fit.extra_draws[i] + games_per_sample(met.counts) * sample_count(met.counts);
      const double points = (fit.extra_draws[i] + half_point_sum(met.counts)) / 2;
      surplus[met.first] += points - games * chance;
      surplus[met.second] -= points - games * chance;
      weights.push_back(games * chance * (1 - chance));
      add_difference(information, met.first, met.second, weights.back());
    }
    fit.covariance = inverse(std::move(information));
    if (fit.covariance.empty()) return std::nullopt;
    for (std::size_t i = 0; prior == Prior::kFirth && i < encounters.size(); ++i) {
      fit.extra_draws[i] =
          weights[i] * fit.variance_of_lead(encounters[i].first, encounters[i].second);
    }

    std::vector<double> newton(bots);
    double longest = 0;
    for (std::size_t bot = 0; bot < bots; ++bot) {
      newton[bot] =
          std::inner_product(surplus.begin(), surplus.end(), fit.covariance[bot].begin(), 0.0);
      longest = std::max(longest, std::abs(newton[bot]));
    }
    for (std::size_t bot = 0; bot < bots; ++bot) {
      fit.strengths[bot] += newton[bot] / std::max(longest, 1.0);
    }
    if (longest < tolerance && (step > 0 || prior != Prior::kFirth)) break;
  }
  return fit;
}

std::vector<Rating> bradley_terry(int bots, const std::vector<Encounter>& encounters, Prior prior,
                                  const MultiplayerScores& multiplayer) {
  const auto fit = fit_strengths(encounters, std::vector<double>(bots), prior);
  if (!fit) return {};

  // The sandwich estimator: the observed variance of the points, carried through the fit.
  Matrix point_variance(bots, std::vector<double>(bots));
  for (std::size_t i = 0; i < encounters.size(); ++i) {
    add_difference(point_variance, encounters[i].first, encounters[i].second,
                   kExtraDrawVariance * fit->extra_draws[i]);
  }
  if (multiplayer.lineups.empty()) {
    add_pair_variance(point_variance, encounters, fit->strengths);
  } else {
    add_multiplayer_variance(point_variance, multiplayer,
                             games_per_sample(encounters.front().counts), fit->strengths);
  }

  const double elo_a_unit = 400 / std::log(10.0);
  const auto groups = groups_by_bot(bots, encounters, multiplayer);
  std::vector<Rating> ratings;
  for (int bot = 0; bot < bots; ++bot) {
    Rating& rating = ratings.emplace_back(Rating{elo_a_unit * fit->strengths[bot], {}});
    if (groups[bot] < kFewestGroups) continue;
    const std::vector<double>& influence = fit->covariance[bot];
    double variance = 0;
    for (int other = 0; other < bots; ++other) {
      variance += influence[other] * std::inner_product(influence.begin(), influence.end(),
                                                        point_variance[other].begin(), 0.0);
    }
    const double degrees = static_cast<double>(groups[bot]) - 1;
    rating.error = elo_a_unit * student_t95(degrees) *
                   std::sqrt(std::max(variance, 0.0) * (degrees + 1) / degrees);
  }
  return ratings;
}

}  // namespace vmakni
