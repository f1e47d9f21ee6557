#pragma once
// Picks the best of a few moves that are all tried in the same sampled worlds. The policy's scores
// count as some worlds already seen, and a move drops out once it is unlikely to beat the leader
// by anything worth having.

#include <vector>

#include "bot/doudizhu/playout.hpp"

namespace vmakni::doudizhu {

class Race {
 public:
  static constexpr int kMostRunners = 16;

  struct Runner {
    Option option;
    double total = 0;  // Of its values so far.
    double wins = 0;   // Likewise, of Worth::win.
    int number = 0;
  };

  Race(const std::vector<Option>& options, double prior_worlds);

  /// The leader comes first.
  const std::vector<Runner>& runners() const { return runners_; }
  int worlds() const { return worlds_; }
  /// One world's worths, for the mover and in the order of runners().
  void add_world(const std::vector<Worth>& worths, float greed);
  /// Drops those whose lead, even `confidence` standard errors higher, is below `tolerance`.
  void thin_out(double confidence, double tolerance);

 private:
  double estimate(const Runner& runner) const;

  double prior_worlds_;
  std::vector<Runner> runners_;
  int worlds_ = 0;
  double products_[kMostRunners][kMostRunners] = {};  // Summed, of two runners' values, by number.
};

}  // namespace vmakni::doudizhu
