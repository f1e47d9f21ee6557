#pragma once
// A small network over sparse yes-or-no features:
//
//   features -> 128 or more rectified units -> 32 rectified units (one layer for each role) -> 2
//   outputs
//
// As in NNUE, the first layer is updated from a similar input, at the cost of the difference.
// It works in 16-bit integers, so the result does not depend on which input that was.

#include <array>
#include <cstdint>
#include <vector>

namespace vmakni::doudizhu {

constexpr int kFeatureWords = 12;
/// The first layer's width is a multiple of the least.
constexpr int kLeastWidth = 128;
constexpr int kMostWidth = 256;
constexpr int kNarrow = 32;
constexpr int kOutputs = 2;
using Features = std::array<std::uint64_t, kFeatureWords>;

/// The first layer's integer for 1. Its sums must stay between -25 and 25.
constexpr float kUnit = 1280;

/// Floats in the widest vector that is used.
constexpr int kLaneSize = 8;

/// One input and all that was computed from it. The default is right for no features.
struct alignas(64) Activations {
  std::int16_t wide[kMostWidth] = {};  // Before rectifying, and times kUnit.
  float narrow[kNarrow] = {};
  float outputs[kOutputs] = {};
  Features features{};
  int role = 0;
};

class Network {
 public:
  /// All weights are zero. Only the first `words` of the features are read.
  Network(int words, int width)
      : words_(words),
        width_(width),
        rows_(role_offset(3) / kNarrow),
        integers_(role_offset(0) / kNarrow) {}

  /// `from` may be `to`; the more alike its features, the faster.
  void evaluate(const Features& features, int role, const Activations& from, Activations& to) const;

  /// Must follow any change of the weights.
  void quantise();
  const std::int16_t* integers() const {
    return reinterpret_cast<const std::int16_t*>(integers_.data());
  }

  int words() const { return words_; }
  int width() const { return width_; }
  /// Each role's part: a row for each wide unit, then the bias, then a row for each output.
  int role_rows() const { return width_ + 1 + kOutputs; }
  int weight_count() const { return role_offset(3); }
  /// The first layer comes first, width() weights for each feature.
  float* weights() { return reinterpret_cast<float*>(rows_.data()); }
  const float* weights() const { return reinterpret_cast<const float*>(rows_.data()); }
  int role_offset(int role) const { return words_ * 64 * width_ + role * role_rows() * kNarrow; }

 private:
  template <class Weight>
  struct alignas(64) Row {
    Weight weights[kNarrow];
  };

  int words_;
  int width_;
  std::vector<Row<float>> rows_;
  std::vector<Row<std::int16_t>> integers_;  // The first layer again.
};

/// e^x within a few percent over the range of our logits, and the same on every machine.
inline float rough_exp(float x) {
  constexpr int kSquarings = 10;
  constexpr float kLimit = 60;
  float power = 1 + (x < -kLimit ? -kLimit : x > kLimit ? kLimit : x) / (1 << kSquarings);
  for (int i = 0; i < kSquarings; ++i) power *= power;
  return power;
}

}  // namespace vmakni::doudizhu
