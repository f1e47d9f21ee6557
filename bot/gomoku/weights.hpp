#pragma once
// The weights of the network (see network.hpp), and their form as text.

#include <array>
#include <memory>
#include <string_view>

#include "bot/gomoku/tactics.hpp"

namespace vmakni::gomoku {

/// A point has this many features from each colour's side.
constexpr int kSideWidth = 32;
constexpr int kWidth = 2 * kSideWidth;
constexpr int kHidden = 16;
/// Features are clipped to between 0 and this.
constexpr float kFeatureCap = 4;
/// The sums of features over the board are divided by this.
constexpr int kPooling = 16;
/// The policy's slope counts in full from a value of this many logits.
constexpr int kSlopeLogits = 2;

using SideRow = std::array<float, kSideWidth>;
using Row = std::array<float, kWidth>;

/// What differs with the rule and, in Renju, the colour. A Row has that colour's side first, and a
/// pair has that colour's own first.
struct Variant {
  SideRow shape[2][kShapes];
  /// The last row goes straight to the value.
  Row hidden[kHidden + 1];
  float hidden_bias[kHidden];
  float output[kHidden];
  Row policy[kDangers];
  Row policy_slope;
  /// For a move's nearness to each side's last.
  float nearness[kDangers][2][ThreatBoard::kNearnesses];
};

struct Weights {
  SideRow pattern[2][kPatterns];
  /// Added to each variant, so that one rule's games teach the others.
  Variant common;
  Variant variants[4];
};

constexpr int variant_index(Rule rule, int colour) {
  if (is_caro(rule)) return rule == Rule::kCaro ? 1 : 0;
  return static_cast<int>(rule) + (rule == Rule::kRenju ? colour : 0);
}

/// Either struct as a plain run of numbers.
template <class Numbers>
constexpr int kCountOf = sizeof(Numbers) / sizeof(float);
template <class Numbers>
auto* numbers_of(Numbers& numbers) {
  using Number = std::conditional_t<std::is_const_v<Numbers>, const float, float>;
  return reinterpret_cast<Number*>(&numbers);
}

/// The common part and the variant's own, added.
Variant whole_variant(const Weights& weights, Rule rule, int colour);
/// What a line adds to its point's features, Black's side first.
Row line_row(const Weights& weights, const std::array<Variant, 2>& variants, const LineKind& kind);

/// As text, each block of weights is a digit for its step, then a digit for each multiple of it.
constexpr int kBlockWeights = 16;
constexpr std::string_view kWeightDigits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-";
constexpr int kZeroDigit = 32;
float block_step(int digit);
/// Throws an InputError if the text has the wrong length, or a letter that is no digit.
std::unique_ptr<Weights> decode_weights(std::string_view text);

}  // namespace vmakni::gomoku
