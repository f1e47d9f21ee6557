#pragma once
// The learned evaluation and move policy.
//
// Each of a live point's four lines picks a row of numbers; their sum, clipped, is the point's
// features. A move's score is linear in its own point's features. The value comes from the sum
// over all live points, through one hidden layer. A stone changes a few dozen points, so that sum
// is updated, and only when a value is asked for. All of it is integer arithmetic, so every CPU
// level gives the same numbers.

#include <array>
#include <cstdint>
#include <vector>

#include "bot/gomoku/weights.hpp"

namespace vmakni::gomoku {

/// Values and move scores are log-odds in these units.
constexpr int kLogit = 200;
constexpr int kMaxEvaluation = 20 * kLogit;

class Network {
 public:
  Network(const Weights& weights, Rule rule);

  /// Must be called before the network is used with another board.
  void forget_board();
  /// For the side to move.
  int evaluate(const ThreatBoard& board);
  /// Writes a score for each candidate. `value` is the position's evaluation.
  void score_moves(const ThreatBoard& board, const Candidates& candidates, int value,
                   int* scores) const;

 private:
  using Features = std::array<std::int16_t, kWidth>;
  /// For one colour to move, with Black's side first.
  struct Head {
    Features hidden[kHidden + 1];
    int hidden_bias[kHidden];
    int output[kHidden];
    Features policy[kDangers];
    Features policy_slope;
    int nearness[kDangers][2][ThreatBoard::kNearnesses];
  };
  struct alignas(64) AlignedFeatures : Features {};

  static Head make_head(const Variant& variant, int colour);
  template <class Lanes>
  const Lanes* row(Line line) const;
  template <class Lanes>
  void update_sum(const ThreatBoard& board, int stone);
  template <class Lanes>
  int compute_value(const ThreatBoard& board);
  int compute_value_avx2(const ThreatBoard& board);
  template <class Lanes>
  void compute_scores(const ThreatBoard& board, const Candidates& candidates, int value,
                      int* scores) const;
  void compute_scores_avx2(const ThreatBoard& board, const Candidates& candidates, int value,
                           int* scores) const;

  const LineTable* table_;
  bool avx2_;
  std::vector<AlignedFeatures> rows_;
  std::array<Head, 2> heads_;
  /// By the number of stones: the sum of features, and the board's serial when it was made.
  std::vector<AlignedFeatures> sums_;
  std::vector<std::uint64_t> serials_;
};

}  // namespace vmakni::gomoku
