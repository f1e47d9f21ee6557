#pragma once
// A small network over sparse yes-or-no features:
//
//   features -> 128 rectified units -> 32 rectified units (one layer for each role) -> 2 outputs
//
// As in NNUE, the first layer is updated from a similar input, at the cost of the difference.

#include <array>
#include <cstdint>
#include <vector>

namespace vmakni::doudizhu {

constexpr int kFeatureWords = 11;
constexpr int kWide = 128;
constexpr int kNarrow = 32;
constexpr int kOutputs = 2;
using Features = std::array<std::uint64_t, kFeatureWords>;

/// Floats in the widest vector that is used.
constexpr int kLaneSize = 8;

/// One input and all that was computed from it. The default is right for no features.
struct alignas(32) Activations {
  float wide[kWide] = {};  // Before rectifying.
  float narrow[kNarrow] = {};
  float outputs[kOutputs] = {};
  Features features{};
  int role = 0;
};

/// Calls `visit` with the index of each positive unit of the first layer.
template <class Visit>
void for_each_firing(const float* wide, Visit visit) {
  for (int base = 0; base < kWide; base += 64) {
    std::uint64_t firing = 0;
#ifdef __SSE__
    using Quad __attribute__((vector_size(16), aligned(4), may_alias)) = float;
    for (int i = 0; i < 64; i += 4) {
      const Quad positive =
          __builtin_ia32_cmpltps(Quad{}, *reinterpret_cast<const Quad*>(wide + base + i));
      firing |= static_cast<std::uint64_t>(__builtin_ia32_movmskps(positive)) << i;
    }
#else
    for (int i = 0; i < 64; ++i) firing |= std::uint64_t{wide[base + i] > 0} << i;
#endif
    for (; firing; firing &= firing - 1) visit(base + __builtin_ctzll(firing));
  }
}

class Network {
 public:
  /// Each role's part: a row for each wide unit, then the bias, then a row for each output.
  static constexpr int kRoleRows = kWide + 1 + kOutputs;

  /// All weights are zero. Only the first `words` of the features are read.
  explicit Network(int words) : words_(words), rows_(role_offset(3) / kNarrow) {}

  /// `from` may be `to`; the more alike its features, the faster.
  void evaluate(const Features& features, int role, const Activations& from, Activations& to) const;

  int words() const { return words_; }
  int weight_count() const { return role_offset(3); }
  /// The first layer comes first, kWide weights for each feature.
  float* weights() { return reinterpret_cast<float*>(rows_.data()); }
  const float* weights() const { return reinterpret_cast<const float*>(rows_.data()); }
  int role_offset(int role) const { return words_ * 64 * kWide + role * kRoleRows * kNarrow; }

 private:
  struct alignas(64) Row {
    float weights[kNarrow];
  };

  int words_;
  std::vector<Row> rows_;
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
