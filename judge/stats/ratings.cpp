#include "judge/stats/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace vmakni {
namespace {

using Matrix = std::vector<std::vector<double>>;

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

/// An encounter under the present ratings, with its extra drawn game.
struct Residual {
  double surplus = 0;      // Points above those expected.
  double information = 0;  // How fast the expected points grow with the rating.
  double scatter = 0;      // The variance of the points.
};

Residual residual_of(const Encounter& encounter, const std::vector<double>& strengths) {
  const double chance =
      1 / (1 + std::exp(strengths[encounter.second] - strengths[encounter.first]));
  const double games = games_per_sample(encounter.counts);
  Residual residual{0.5 - chance, chance * (1 - chance), 0.25};
  for (std::size_t halves = 0; halves < encounter.counts.size(); ++halves) {
    const auto groups = static_cast<double>(encounter.counts[halves]);
    const double surplus = halves / 2.0 - games * chance;
    residual.surplus += groups * surplus;
    residual.information += groups * games * chance * (1 - chance);
    residual.scatter += groups * surplus * surplus;
  }
  return residual;
}

}  // namespace

std::vector<Rating> bradley_terry(int bots, const std::vector<Encounter>& encounters) {
  std::vector<double> strengths(bots);
  Matrix covariance;
  for (int step = 0; step < 100; ++step) {
    // Adding a constant to every entry pins the mean, which the games leave free.
    Matrix information(bots, std::vector<double>(bots, 1));
    std::vector<double> surplus(bots);
    for (const Encounter& met : encounters) {
      const Residual residual = residual_of(met, strengths);
      for (const auto& [own, other] : {std::pair(met.first, met.second), {met.second, met.first}}) {
        surplus[own] += own == met.first ? residual.surplus : -residual.surplus;
        information[own][own] += residual.information;
        information[own][other] -= residual.information;
      }
    }
    covariance = inverse(information);
    if (covariance.empty()) return {};

    std::vector<double> newton(bots);
    double longest = 0;
    for (int bot = 0; bot < bots; ++bot) {
      for (int other = 0; other < bots; ++other)
        newton[bot] += covariance[bot][other] * surplus[other];
      longest = std::max(longest, std::abs(newton[bot]));
    }
    for (int bot = 0; bot < bots; ++bot) strengths[bot] += newton[bot] / std::max(longest, 1.0);
    if (longest < 1e-10) break;
  }

  const double elo_a_unit = 400 / std::log(10.0);
  std::vector<Rating> ratings;
  for (int bot = 0; bot < bots; ++bot) {
    double variance = 0;
    for (const Encounter& met : encounters) {
      const double influence = covariance[bot][met.first] - covariance[bot][met.second];
      variance += influence * influence * residual_of(met, strengths).scatter;
    }
    ratings.push_back({elo_a_unit * strengths[bot], elo_a_unit * kZ95 * std::sqrt(variance)});
  }
  return ratings;
}

}  // namespace vmakni
