#include "bot/doudizhu/race.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace vmakni::doudizhu {

Race::Race(const std::vector<Option>& options, double prior_worlds) : prior_worlds_(prior_worlds) {
  assert(!options.empty() && options.size() <= kMostRunners);
  for (const Option& option : options) {
    runners_.push_back({option, 0, 0, static_cast<int>(runners_.size())});
  }
}

double Race::estimate(const Runner& runner) const {
  return (runner.total + prior_worlds_ * runner.option.score) / (worlds_ + prior_worlds_);
}

void Race::add_world(const std::vector<Worth>& worths, float greed) {
  ++worlds_;
  for (std::size_t i = 0; i < runners_.size(); ++i) {
    runners_[i].total += worths[i].blend(greed);
    runners_[i].wins += worths[i].win;
    for (std::size_t j = 0; j < runners_.size(); ++j) {
      products_[runners_[i].number][runners_[j].number] +=
          worths[i].blend(greed) * worths[j].blend(greed);
    }
  }
  std::swap(runners_.front(), *std::max_element(runners_.begin(), runners_.end(),
                                                [&](const Runner& one, const Runner& other) {
                                                  return estimate(one) < estimate(other);
                                                }));
}

void Race::thin_out(double confidence, double tolerance) {
  // As if one world had told any two moves apart, or a run of equal results would end a race early.
  constexpr double kPriorSquares = 2;
  const Runner leader = runners_.front();
  const auto hopeless = [&](const Runner& runner) {
    const int a = leader.number;
    const int b = runner.number;
    const double sum = leader.total - runner.total;
    const double squares =
        products_[a][a] + products_[b][b] - 2 * products_[a][b] - sum * sum / worlds_;
    const double error =
        std::sqrt(std::max(squares, 0.0) + kPriorSquares) / (worlds_ + prior_worlds_);
    return estimate(runner) - estimate(leader) + confidence * error < tolerance;
  };
  runners_.erase(std::remove_if(runners_.begin() + 1, runners_.end(), hopeless), runners_.end());
}

}  // namespace vmakni::doudizhu
