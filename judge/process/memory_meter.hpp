#pragma once
// Measures the memory of a process tree. Reading /proc costs more than a fast move does, so callers
// do it on a timer and once a game.

#include "judge/process/process_tree.hpp"

namespace vmakni {

struct Footprint {
  double memory_mb = 0;   // In use, not merely reserved.
  double largest_mb = 0;  // The peak of any one process.
  int processes = 0;
};

/// The memory is the sum now, or the peak of one process if that is more.
Footprint measure_footprint(ProcessTree& tree);
/// The sum with each shared page counted once, which is far slower to read.
double proportional_memory_mb(const ProcessTree& tree);
void reset_peak_memory(const ProcessTree& tree);

}  // namespace vmakni
