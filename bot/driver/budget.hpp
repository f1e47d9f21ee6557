#pragma once
// How long a player may think about one move.

#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>

namespace vmakni {

/// What the other side of the protocol allows. With nothing set there is no limit.
struct Allowance {
  std::optional<double> deadline_ms;
  std::optional<double> clock_ms;
  double increment_ms = 0;
  std::optional<int> moves_to_go;  // Until the clock is refilled.
  std::optional<std::int64_t> nodes;
  std::optional<int> depth;
  /// Asked now and then; true ends the search (UCI's `stop`).
  std::function<bool()> interrupted;
  /// When the request was read.
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
};

/// The player's own part in its timing.
struct Pace {
  double margin_ms = 0;  // Left unused before the deadline.
  double cap_ms = 0;     // 0: none.
  int moves_left = 30;   // Own moves that a game clock has to last for.
};

class Budget {
 public:
  explicit Budget(Allowance allowance = {}, Pace pace = {});

  /// Counts work; false once the search must stop. It reads the clock about every 50 µs,
  /// whatever a node costs, and a node limit stops at the same node on every machine.
  bool spend(std::int64_t nodes = 1) {
    nodes_ += nodes;
    return nodes_ < next_check_ || check();
  }
  bool exhausted() const { return exhausted_; }

  /// How much is used of what this move should take, from 0 to 1 and beyond. Under a game clock
  /// the hard stop comes later than 1, so a player may overdraw when its choice is in doubt.
  double used() const;
  /// Whether time that is not used now is kept for later moves.
  bool saves_time() const { return allowance_.clock_ms.has_value(); }
  /// False if only the player's own depth, or the end of the game, will stop the search.
  bool limited() const;
  /// The smaller of `own` and a depth that the request set.
  int depth_limit(int own) const;

  std::int64_t nodes() const { return nodes_; }
  double elapsed_ms() const;

 private:
  static constexpr double kForever = std::numeric_limits<double>::infinity();

  bool check();

  Allowance allowance_;
  double target_ms_ = kForever;
  double stop_ms_ = kForever;
  double last_check_ms_ = 0;
  std::int64_t nodes_ = 0;
  std::int64_t next_check_ = 0;
  std::int64_t stride_ = 1;
  bool exhausted_ = false;
};

}  // namespace vmakni
