#pragma once

#include <optional>
#include <vector>

#include "judge/dialects/dialect.hpp"
#include "judge/match/result.hpp"

namespace vmakni {

/// The deadline of a move under a node budget.
constexpr int kWatchdogMs = 60000;

/// How long each seat has to answer, move by move: in a game being played, or in a recorded one.
class TimeLeft {
 public:
  TimeLeft(const Limits& limits, std::size_t seats);

  /// None without a limit on time.
  std::optional<double> deadline_ms(int seat) const;
  /// For the seat to move.
  MoveRequest request(const Game& game) const;
  void charge(const PlayedMove& move);

 private:
  Limits limits_;
  std::vector<bool> has_moved_;
  std::vector<double> clocks_ms_;  // Empty without a game clock.
};

}  // namespace vmakni
