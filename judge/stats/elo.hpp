#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace vmakni {

constexpr double kZ95 = 1.959963984540054;
/// Normalised Elo for one standard deviation a game: 800 / ln 10.
constexpr double kNormalizedEloScale = 347.43558552260146;

/// Fewer samples say too little about their own variance, and give no interval and no verdict.
constexpr std::int64_t kFewestGroups = 4;

/// How many samples scored 0, ½, 1, ... points. A sample is (size - 1) / 2 games: five counts
/// describe pairs of games, and three describe single games.
using Counts = std::vector<std::int64_t>;

std::int64_t sample_count(const Counts& counts);
/// The half points of all samples together.
double half_point_sum(const Counts& counts);
inline double games_per_sample(const Counts& counts) { return (counts.size() - 1) / 2.0; }

/// Each is empty where no finite value exists. Errors are half the width of a 95% interval; they
/// and `los` need kFewestGroups samples.
struct Estimate {
  std::optional<double> score, score_error;  // From 0 to 1.
  std::optional<double> elo, elo_error;
  std::optional<double> nelo, nelo_error;
  std::optional<double> los;  // From 0 to 1.
};

Estimate estimate(const Counts& counts);

/// 1 or -1 if the first side is ahead or behind with 95% confidence, else 0. This is the sign-flip
/// test in its normal approximation. It takes the variance around an even score, since few samples
/// understate their own: four pairs won are enough, and three are not.
int clear_lead(const Counts& counts);

/// The mean of a stream of samples, with its 95% error. A sample that is itself the mean of
/// several games weighs as many.
class Mean {
 public:
  void add(double sample, double weight = 1);
  void merge(const Mean& other);
  std::optional<double> value() const;
  std::optional<double> error() const;

 private:
  double count_ = 0;
  double weight_ = 0;
  double sum_ = 0;
  double moments_[3] = {};  // Sums of weight² times the sample's 0th, 1st and 2nd power.
};

}  // namespace vmakni
