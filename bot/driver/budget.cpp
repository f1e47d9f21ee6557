#include "bot/driver/budget.hpp"

#include <algorithm>
#include <utility>

namespace vmakni {

Budget::Budget(Allowance allowance, Pace pace) : allowance_(std::move(allowance)) {
  const double deadline =
      std::min(allowance_.deadline_ms.value_or(kForever), allowance_.clock_ms.value_or(kForever));
  // Longer moves meet longer hiccups, hence the 2%. A tiny deadline still leaves some thought.
  stop_ms_ = std::max(deadline * 0.98 - pace.margin_ms, deadline / 4);
  if (pace.cap_ms > 0) stop_ms_ = std::min(stop_ms_, pace.cap_ms);
  target_ms_ = stop_ms_;
  if (allowance_.clock_ms) {
    const int moves = std::max(allowance_.moves_to_go.value_or(pace.moves_left), 1);
    const double spare = std::max(*allowance_.clock_ms - 2 * pace.margin_ms, 0.0);
    const double share = spare / (moves + 1) + 0.8 * allowance_.increment_ms;
    stop_ms_ = std::min({stop_ms_, 3 * share, spare / 2});
    target_ms_ = std::min(stop_ms_, share);
  }
}

double Budget::elapsed_ms() const {
  const auto elapsed = std::chrono::steady_clock::now() - allowance_.start;
  return std::chrono::duration<double, std::milli>(elapsed).count();
}

double Budget::used() const {
  // Under a node limit the clock is only a watchdog, and must not steer the search.
  if (allowance_.nodes) return static_cast<double>(nodes_) / std::max(1.0, 1.0 * *allowance_.nodes);
  return target_ms_ > 0 ? elapsed_ms() / target_ms_ : kForever;
}

bool Budget::limited() const {
  return stop_ms_ < kForever || allowance_.nodes || allowance_.depth || allowance_.interrupted;
}

int Budget::depth_limit(int own) const { return std::min(own, allowance_.depth.value_or(own)); }

bool Budget::check() {
  if (exhausted_) return false;
  const double now = elapsed_ms();
  exhausted_ = now >= stop_ms_ || (allowance_.nodes && nodes_ > *allowance_.nodes) ||
               (allowance_.interrupted && allowance_.interrupted());
  if (exhausted_) return false;

  constexpr double kIntervalMs = 0.05;
  constexpr std::int64_t kLongestStride = 2048;
  const bool too_soon = now - std::exchange(last_check_ms_, now) < kIntervalMs;
  stride_ = too_soon ? std::min(2 * stride_, kLongestStride) : (stride_ + 1) / 2;
  next_check_ = nodes_ + stride_;
  if (allowance_.nodes) next_check_ = std::min(next_check_, *allowance_.nodes + 1);
  return true;
}

}  // namespace vmakni
