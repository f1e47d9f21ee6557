#include "judge/stats/elo.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace vmakni {
namespace {

std::optional<double> if_finite(double value) {
  return std::isfinite(value) ? std::optional(value + 0.0) : std::nullopt;
}

double elo_of_score(double score) { return 400 * std::log10(score / (1 - score)); }

}  // namespace

std::int64_t sample_count(const Counts& counts) {
  return std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
}

double half_point_sum(const Counts& counts) {
  double sum = 0;
  for (std::size_t halves = 0; halves < counts.size(); ++halves) {
    sum += 1.0 * counts[halves] * halves;
  }
  return sum;
}

Estimate estimate(const Counts& counts) {
  const auto samples = static_cast<double>(sample_count(counts));
  if (samples == 0) return {};
  const double games = games_per_sample(counts);
  const double mean = half_point_sum(counts) / (2 * games * samples);
  double variance = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    variance += counts[i] * std::pow(i / (2 * games) - mean, 2) / samples;
  }
  const double deviation = std::sqrt(variance / samples);
  const double margin = kZ95 * deviation;

  Estimate result;
  result.score = mean;
  result.elo = if_finite(elo_of_score(mean));
  result.nelo = if_finite(kNormalizedEloScale * (mean - 0.5) / std::sqrt(games * variance));
  if (samples < kFewestGroups) return result;
  result.score_error = margin;
  result.elo_error = if_finite((elo_of_score(mean + margin) - elo_of_score(mean - margin)) / 2);
  if (result.nelo) result.nelo_error = kNormalizedEloScale * kZ95 / std::sqrt(games * samples);
  result.los = if_finite(std::erfc((0.5 - mean) / deviation / std::sqrt(2.0)) / 2);
  return result;
}

int clear_lead(const Counts& counts) {
  double lead = 0;
  double squares = 0;
  for (std::size_t halves = 0; halves < counts.size(); ++halves) {
    const double surplus = halves - games_per_sample(counts);
    lead += counts[halves] * surplus;
    squares += counts[halves] * surplus * surplus;
  }
  return std::abs(lead) <= kZ95 * std::sqrt(squares) ? 0 : lead > 0 ? 1 : -1;
}

void Mean::add(double sample, double weight) {
  count_ += 1;
  weight_ += weight;
  sum_ += weight * sample;
  moments_[0] += weight * weight;
  moments_[1] += weight * weight * sample;
  moments_[2] += weight * weight * sample * sample;
}

void Mean::merge(const Mean& other) {
  count_ += other.count_;
  weight_ += other.weight_;
  sum_ += other.sum_;
  for (std::size_t power = 0; power < std::size(moments_); ++power) {
    moments_[power] += other.moments_[power];
  }
}

std::optional<double> Mean::value() const {
  return count_ > 0 ? if_finite(sum_ / weight_) : std::nullopt;
}

std::optional<double> Mean::error() const {
  if (count_ < kFewestGroups) return std::nullopt;
  const double mean = sum_ / weight_;
  const double scatter = moments_[2] - 2 * mean * moments_[1] + mean * mean * moments_[0];
  return if_finite(kZ95 * std::sqrt(std::max(scatter, 0.0) * count_ / (count_ - 1)) / weight_);
}

}  // namespace vmakni
