#pragma once
// The rule for time. A turn costs a bot
//
//   the CPU time of all its threads and children  +  the time in which all of them slept,
//
// and never more than the wall time. What is left of the wall time went to waiting for a core, or
// to a machine that stood still, and is not charged. Threads that wait for each other's cores gain
// nothing by that, since all their CPU time is added up.
//
// The kernel does not say when all threads slept, so the judge samples them during the turn. A
// sample that finds all asleep ends a stretch: then no wait is still running, the counters are
// complete, and the bot slept for the length of the stretch less the time that its threads were
// awake. Threads that were awake together count twice there, but what is left over is not carried
// into the next stretch, so it cannot pay for a later sleep. Doubt is settled for the bot.

#include <algorithm>

#include "judge/process/time_meter.hpp"

namespace vmakni {

/// Milliseconds on the monotonic clock.
double now_ms();

struct Allowance {
  double ms = 0;
  bool game_clock = false;  // Then the cost matters even for an answer that is in time.
  bool strict = false;      // Wall time alone decides.

  /// The shortest useful time between samples.
  double resolution_ms() const { return std::clamp(ms / (game_clock ? 1000 : 20), 1.0, 20.0); }
  /// A wait, or a whole turn, that is too short to be worth measuring.
  double negligible_ms() const { return std::min(ms / 100, 1.0); }
};

struct Timing {
  double ms = 0;         // Wall time.
  double waited_ms = 0;  // The part of it that was not charged.
};

/// The account of one turn. Does no I/O.
class Deadline {
 public:
  Deadline() = default;
  /// `before` may be a little older than `now`. `previous` is the same bot's last turn.
  Deadline(Allowance allowance, double now, const TimeSample& before, const Deadline& previous);

  const Allowance& allowance() const { return allowance_; }
  /// When to take the next sample.
  double next_sample_ms(double shortest_gap_ms) const;

  /// The judge was this much later than it meant to be, at one stroke.
  void note_stall(double ms) { recent_stall_ = std::max(recent_stall_, ms); }
  /// The bot may have slept this long only because it was waiting for the judge.
  void note_judge_delay(double ms) { awake_ += ms; }
  /// The answer had not come at this time.
  void note_silence(double at_ms) { silent_for_ = std::max(silent_for_, at_ms - start_); }

  /// For a sample that was taken before the answer came.
  void add(const TimeSample& sample);
  /// Whether an answer that was read then can be charged without a sample.
  bool needs_no_sample(double answered_ms) const;
  /// Stops the clock at the time when the answer was read; `sample` was taken after that. A bot
  /// that `ponders` is taken to have gone on working after its answer.
  void stop(double answered_ms, const TimeSample& sample, bool ponders = false);
  /// Likewise, without a sample. Returns the time since the clock last started.
  double stop(double answered_ms);
  /// Starts it again. The time since stop() is not charged.
  void resume(double now, const TimeSample& before);

  bool stopped() const { return stopped_; }
  bool missed() const;
  /// Up to `now`, or to stop().
  Timing timing(double now) const;
  /// The longest that the whole machine stood still.
  double longest_stall_ms() const { return longest_stall_; }

 private:
  void take_in(const TimeSample& sample, double uncharged_cpu_ms);
  void end_stretch();
  double cost_ms() const { return settled_ + cpu_; }

  Allowance allowance_;
  double start_ = 0;  // Moved on by the time for which the clock was stopped.
  double resumed_ = 0;
  double stopped_at_ = 0;
  bool stopped_ = true;
  double silent_for_ = 0;
  TimeSample last_;
  double recent_stall_ = 0;  // Since the last sample.
  double longest_stall_ = 0;
  /// How much of the CPU time that shows up for reaped children may have been used earlier.
  double reaped_doubt_ = TimeSample::kReapedLagMs;

  double settled_ = 0;  // The cost of the stretches that have ended.
  // The open stretch.
  double length_ = 0;
  double cpu_ = 0;
  double awake_ = 0;
};

}  // namespace vmakni
