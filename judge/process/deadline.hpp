#pragma once
// Decides whether a bot is late. The limit is in wall time, but time that the machine took from
// the bot is not the bot's fault. So a bot is late only if
//
//   - its output was seen to be empty at the deadline (the judge may wake late; that is free), and
//   - the overrun is more than it spent waiting for a core, or it used more CPU than the limit.
//
// The second half keeps a bot from buying time by starving itself with threads. Time that a virtual
// machine's host takes shows neither as CPU nor as waiting, so a bot that never slept is late only
// if it used more CPU than the limit.

#include <algorithm>

#include "judge/process/meter.hpp"

namespace vmakni {

/// Milliseconds on the monotonic clock.
double now_ms();

class Deadline {
 public:
  /// How stale the TimeSpent at the start may be.
  static constexpr double kStaleMs = 2;

  Deadline() = default;
  Deadline(double start_ms, double allowed_ms, TimeSpent before)
      : start_(start_ms), allowed_(allowed_ms), due_(start_ms + allowed_ms), before_(before) {}

  double allowed_ms() const { return allowed_; }
  double elapsed_ms(double now) const { return now - start_; }
  /// When to look at the bot's output at the latest.
  double due() const { return due_; }
  /// Whether the deadline has been passed, so that in_time() has to be asked.
  bool in_doubt() const { return in_doubt_; }

  /// Takes the judge's own work off the clock.
  void postpone(double ms) {
    start_ += ms;
    due_ += ms;
  }
  /// The judge lost this long at one stroke, so the whole machine may have stood still.
  void note_stall(double ms) { longest_stall_ = std::max(longest_stall_, ms); }
  double longest_stall_ms() const { return longest_stall_; }

  /// Nothing had come by due(). Moves due() on, and returns true, if the bot may yet be excused.
  bool extend(double now, TimeSpent spent);
  /// For an answer that had not come at `last_empty`.
  bool in_time(double last_empty, TimeSpent spent) const;
  double lost_ms(TimeSpent spent) const;

 private:
  bool overspent(TimeSpent spent) const;

  double start_ = 0;
  double allowed_ = 0;
  double due_ = 0;
  TimeSpent before_;
  double longest_stall_ = 0;
  bool in_doubt_ = false;
  bool never_slept_ = false;  // Up to the last time that its answer had not come.
};

}  // namespace vmakni
