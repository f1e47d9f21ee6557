#include "judge/process/deadline.hpp"

#include <chrono>

namespace vmakni {

double now_ms() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<double, std::milli>(now).count();
}

bool Deadline::extend(double now, TimeSpent spent) {
  constexpr double kLongestExcuseMs = 2000;
  constexpr double kStepMs = 1;
  never_slept_ = spent.runnable && spent.sleeps == before_.sleeps;
  // A wait for a core shows in the totals only once it is over, so a runnable bot is in doubt.
  const bool excusable = in_time(now, spent) || (spent.runnable && !overspent(spent));
  in_doubt_ = true;
  due_ = now + kStepMs;
  return excusable && elapsed_ms(now) - longest_stall_ < allowed_ + kLongestExcuseMs;
}

bool Deadline::in_time(double last_empty, TimeSpent spent) const {
  if (never_slept_ && !spent.runnable && spent.cpu_ms - before_.cpu_ms < allowed_) return true;
  return elapsed_ms(last_empty) - lost_ms(spent) < allowed_ && !overspent(spent);
}

double Deadline::lost_ms(TimeSpent spent) const {
  return spent.waited_ms - before_.waited_ms + longest_stall_;
}

bool Deadline::overspent(TimeSpent spent) const {
  // When a virtual machine stands still, whoever was running is often billed for it.
  return spent.cpu_ms - before_.cpu_ms - longest_stall_ > allowed_ + kStaleMs;
}

}  // namespace vmakni
