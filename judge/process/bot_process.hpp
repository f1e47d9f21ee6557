#pragma once
// One bot's process: lines in and out under a deadline, a memory limit and caps on output. Knows no
// game and no protocol. Misbehaviour is thrown as Misconduct.

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "judge/process/child.hpp"
#include "judge/process/deadline.hpp"
#include "judge/process/inbox.hpp"
#include "judge/process/misconduct.hpp"

namespace vmakni {

/// The machine stood still for so long that no verdict on this game can be trusted.
struct Disturbance {};

struct Timing {
  double ms = 0;
  double waited_ms = 0;  // What was excused; 0 for an answer within the limit.
  double stall_ms = 0;   // The longest that the judge itself was held up.
};

class BotProcess {
 public:
  /// `on_tick` is called every few milliseconds of waiting, to watch the other bots.
  BotProcess(Launch launch, int memory_limit_mb, std::function<void()> on_tick = {});

  bool started() const { return child_ != nullptr; }
  /// Kills the last process, if any, and starts another.
  void start();
  /// Closes its input, gives it that long to exit, then kills it.
  void stop(int grace_ms = 0);
  void set_paused(bool paused);

  /// Starts the clock, for all that is sent and received until stop_clock().
  void start_clock(double allowed_ms);
  /// Throws if the answer just received was late after all.
  Timing stop_clock();

  void send(std::string_view line);
  /// Writes what the pipe will take now.
  void flush();
  void close_input();
  /// The next line. Valid until the next call.
  std::string_view receive();
  /// Off the clock; empty if it exits or stays silent.
  std::optional<std::string_view> receive_optional(double patience_ms);
  /// Takes in what it has written, without waiting; buffered_line() then gives the lines.
  void collect();
  std::optional<std::string_view> buffered_line();

  /// Measures memory, unless it has just done so. An overrun kills it at once, and check() then
  /// throws.
  void watch();
  void check() const;
  /// Since the last call. Measures like watch().
  Usage take_usage();

  /// The end of what it wrote to stderr since the last call.
  std::string take_stderr() { return std::exchange(fresh_stderr_, {}); }
  const std::string& stderr_tail() const { return stderr_tail_; }

 private:
  void wait_until(double until);
  void read_output();
  void read_errors();
  void measure();
  void extend_or_throw();
  [[noreturn]] void throw_late();
  [[noreturn]] void throw_crash();

  Launch launch_;
  int memory_limit_mb_;
  std::function<void()> on_tick_;

  std::unique_ptr<Child> child_;
  std::optional<Meter> meter_;
  Inbox inbox_;
  std::string outbox_;
  bool closing_input_ = false;
  std::string fresh_stderr_;
  std::string stderr_tail_;

  Deadline deadline_;
  double last_empty_ = 0;  // All that it wrote before then has been read.
  double last_awake_ = 0;  // When the judge last read the clock.
  double next_tick_ = 0;
  TimeSpent baseline_;
  double baseline_time_ = 0;

  double measured_time_ = 0;
  double memory_mb_ = 0;       // As measured then.
  double counted_cpu_ms_ = 0;  // Of this process, already in some Usage.
  Usage usage_;
  std::optional<Misconduct> overrun_;
};

}  // namespace vmakni
