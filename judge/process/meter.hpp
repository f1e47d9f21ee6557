#pragma once
// Measures every process below a keeper. Reading /proc costs more than a fast move does, so callers
// do it on a timer, once a game and on a fault.

#include <sys/types.h>

#include <cstdint>
#include <map>
#include <set>

namespace vmakni {

/// Totals since the program started.
struct TimeSpent {
  double cpu_ms = 0;     // Up to a scheduler tick behind while it runs; exact once it sleeps.
  double waited_ms = 0;  // Ready to run, but with no core to run on.
  double sleeps = 0;     // How often a thread gave up its core of its own accord.
  bool runnable = false;
};

struct Footprint {
  double memory_mb = 0;   // In use, not merely reserved.
  double largest_mb = 0;  // The peak of any one process.
  int processes = 0;
};

class Meter {
 public:
  Meter(pid_t keeper, pid_t program);

  TimeSpent time_spent();
  /// Also finds the processes and threads that were started since the last call. The memory is the
  /// sum now, or the peak of one process if that is more.
  Footprint footprint();
  /// The sum with each shared page counted once, which is far slower to read.
  double shared_out_memory_mb() const;
  void reset_peak();

 private:
  struct ThreadTotals {
    double waited_ms = 0;
    double sleeps = 0;
  };

  void find_new_processes();

  pid_t keeper_;
  std::map<pid_t, double> cpu_ms_;         // By process, as last read.
  std::map<pid_t, ThreadTotals> threads_;  // As last read.
  std::set<pid_t> strangers_;
  std::int64_t newest_pid_ = 0;
  TimeSpent total_;
};

}  // namespace vmakni
