#include "judge/match/time_left.hpp"

#include <algorithm>

namespace vmakni {

TimeLeft::TimeLeft(const Limits& limits, std::size_t seats)
    : limits_(limits),
      has_moved_(seats),
      clocks_ms_(limits.clock_ms ? seats : 0, limits.clock_ms.value_or(0)) {}

std::optional<double> TimeLeft::deadline_ms(int seat) const {
  if (!clocks_ms_.empty()) return clocks_ms_[seat];
  return limits_.first_move_ms && !has_moved_[seat] ? limits_.first_move_ms : limits_.move_time_ms;
}

MoveRequest TimeLeft::request(const Game& game) const {
  const auto whole_ms = [](double ms) { return static_cast<int>(std::min(ms, 2e9)); };
  MoveRequest request{game, whole_ms(deadline_ms(game.to_move()).value_or(kWatchdogMs)), {}};
  for (const double ms : clocks_ms_) request.clocks_ms.push_back(whole_ms(ms));
  return request;
}

void TimeLeft::charge(const PlayedMove& move) {
  if (move.opening) return;
  has_moved_[move.seat] = true;
  if (clocks_ms_.empty()) return;
  double& clock = clocks_ms_[move.seat];
  clock = std::max(0.0, clock - (move.ms - move.waited_ms)) + limits_.increment_ms;
}

}  // namespace vmakni
