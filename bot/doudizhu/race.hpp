#pragma once
// Picks the best of a few moves that are all tried in the same sampled worlds. The policy's scores
// count as some worlds already seen, and a move drops out once it is unlikely to beat the leader
// by anything worth having.

#include <vector>

#include "bot/doudizhu/playout.hpp"

namespace vmakni::doudizhu {

class Race {
 public:
  static constexpr int kMostCandidates = 16;

  struct Candidate {
    Option option;
    double total = 0;  // Of its values so far.
    double wins = 0;   // Likewise, of Value::win.
    int number = 0;
  };

  Race(const std::vector<Option>& options, double prior_worlds);

  /// The leader comes first.
  const std::vector<Candidate>& candidates() const { return candidates_; }
  int worlds() const { return worlds_; }
  /// One world's values, for the mover and in the order of candidates().
  void add_world(const std::vector<Value>& values, float points_weight);
  /// Drops those whose lead, even `confidence` standard errors higher, is below `tolerance`.
  void eliminate(double confidence, double tolerance);

 private:
  double estimate(const Candidate& candidate) const;

  double prior_worlds_;
  std::vector<Candidate> candidates_;
  int worlds_ = 0;
  double products_[kMostCandidates][kMostCandidates] =
      {};  // Summed, of two candidates' values, by number.
};

}  // namespace vmakni::doudizhu
