#include "bot/doudizhu/train/learner.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bot/driver/cpu.hpp"

namespace vmakni::doudizhu {
namespace {

/// Eight floats at any address. Every sum runs lane by lane, so all CPU levels round alike.
using Lane __attribute__((vector_size(32), aligned(4), may_alias)) = float;
Lane* lanes(float* floats) { return reinterpret_cast<Lane*>(floats); }
const Lane* lanes(const float* floats) { return reinterpret_cast<const Lane*>(floats); }

constexpr float kFeatureSpread = 0.1F;
constexpr float kUnitSpread = 0.15F;
constexpr float kMeanKept = 0.9F;
constexpr float kSquareKept = 0.998F;

template <class Work>
VMAKNI_AVX2 void run_avx2(Work work) {
  work();
}

template <class Work>
void run_vectorised(Work work) {
  use_avx2() ? run_avx2(work) : work();
}

float random_weight(float spread, Random& random) {
  return spread * static_cast<float>(2 * random.unit() - 1);
}

void take_roots(Lane& lane) {
#ifdef __SSE__
  // std::sqrt would not be vectorised, for the sake of errno.
  using Quad __attribute__((vector_size(16), aligned(4), may_alias)) = float;
  Quad* quads = reinterpret_cast<Quad*>(&lane);
  for (int i = 0; i < 2; ++i) quads[i] = __builtin_ia32_sqrtps(quads[i]);
#else
  for (int i = 0; i < kLaneSize; ++i) lane[i] = std::sqrt(lane[i]);
#endif
}

}  // namespace

Learner::Learner(Network& network)
    : network_(network), gradient_(network.words()), mean_(gradient_), square_(gradient_) {}

void Learner::randomise(Random& random) {
  for (int i = 0; i < network_.weight_count(); ++i) {
    const float spread = i < network_.role_offset(0) ? kFeatureSpread : kUnitSpread;
    network_.weights()[i] = random_weight(spread, random);
  }
}

void Learner::switch_features(const Features& features) {
  for (int word = 0; word < network_.words(); ++word) {
    seen_[word] |= features[word];
    for (auto bits = features[word] ^ on_[word]; bits; bits &= bits - 1) {
      const int bit = __builtin_ctzll(bits);
      const float sign = 2 * static_cast<int>(on_[word] >> bit & 1) - 1;
      Lane* row = lanes(gradient_.weights() + (word * 64 + bit) * kWide);
      for (int i = 0; i < kWide / kLaneSize; ++i) row[i] += sign * lanes(running_)[i];
    }
  }
  on_ = features;
}

void Learner::backward(const Activations& example, const std::array<float, kOutputs>& slopes) {
  constexpr int kLanes = kNarrow / kLaneSize;
  const Lane* rows = lanes(network_.weights() + network_.role_offset(example.role));
  Lane* gradient = lanes(gradient_.weights() + network_.role_offset(example.role));
  Lane narrow_slopes[kLanes];
  for (int i = 0; i < kLanes; ++i) {
    const Lane narrow = lanes(example.narrow)[i];
    Lane sum = {};
    for (int output = 0; output < kOutputs; ++output) {
      sum += slopes[output] * rows[(kWide + 1 + output) * kLanes + i];
      gradient[(kWide + 1 + output) * kLanes + i] += slopes[output] * narrow;
    }
    narrow_slopes[i] = narrow > 0 ? sum : Lane{};
    gradient[kWide * kLanes + i] += narrow_slopes[i];
  }
  ++examples_[example.role];
  int* firings = narrow_firings_[example.role];
  for (int unit = 0; unit < kNarrow; ++unit) firings[unit] += example.narrow[unit] > 0;
  switch_features(example.features);
  for_each_firing(example.wide, [&](int unit) {
    ++wide_firings_[unit];
    const float input = example.wide[unit];
    Lane sum = {};
    for (int i = 0; i < kLanes; ++i) {
      sum += narrow_slopes[i] * rows[unit * kLanes + i];
      gradient[unit * kLanes + i] += input * narrow_slopes[i];
    }
    sum += __builtin_shufflevector(sum, sum, 4, 5, 6, 7, 0, 1, 2, 3);
    sum += __builtin_shufflevector(sum, sum, 2, 3, 0, 1, 6, 7, 4, 5);
    running_[unit] += sum[0] + sum[1];
  });
}

void Learner::descend(float rate, float decay) {
  constexpr float kFloor = 1e-12F;
  Lane* weights = lanes(network_.weights());
  Lane* gradient = lanes(gradient_.weights());
  Lane* mean = lanes(mean_.weights());
  Lane* square = lanes(square_.weights());
  const float scale = rate * std::sqrt(1 - square_bias_);
  for (int i = 0; i < network_.weight_count() / kLaneSize; ++i) {
    const Lane slope = gradient[i];
    gradient[i] = Lane{};
    // The floors keep idle weights' averages from decaying into slow subnormal numbers.
    mean[i] = kMeanKept * mean[i] + ((1 - kMeanKept) * slope + kFloor * kFloor);
    Lane spread = square[i] =
        kSquareKept * square[i] + ((1 - kSquareKept) * slope * slope + kFloor);
    take_roots(spread);
    weights[i] = (1 - rate * decay) * weights[i] - scale * mean[i] / spread;
  }
}

void Learner::add(const Activations& example, const std::array<float, kOutputs>& slopes) {
  run_vectorised([&] { backward(example, slopes); });
}

void Learner::step(float rate, float decay) {
  square_bias_ *= kSquareKept;
  run_vectorised([&] {
    switch_features({});
    descend(rate, decay);
  });
  std::fill_n(running_, kWide, 0.0F);
}

void Learner::recycle_idle_units(Random& random) {
  constexpr int kIdle = 250;  // A unit is idle if it fires on less than one example in so many.
  float* weights = network_.weights();
  const int examples = examples_[0] + examples_[1] + examples_[2];
  // With nothing going out of it, a new unit does not disturb the outputs.
  for (int unit = 0; unit < kWide; ++unit) {
    if (std::exchange(wide_firings_[unit], 0) >= examples / kIdle) continue;
    for (int i = unit; i < network_.role_offset(0); i += kWide) {
      weights[i] = random_weight(kFeatureSpread, random);
    }
    for (int role = 0; role < 3; ++role) {
      std::fill_n(weights + network_.role_offset(role) + unit * kNarrow, kNarrow, 0.0F);
    }
  }
  for (int role = 0; role < 3; ++role) {
    const int least = std::exchange(examples_[role], 0) / kIdle;
    for (int unit = 0; unit < kNarrow; ++unit) {
      if (std::exchange(narrow_firings_[role][unit], 0) >= least) continue;
      for (int row = 0; row < Network::kRoleRows; ++row) {
        weights[network_.role_offset(role) + row * kNarrow + unit] =
            row < kWide ? random_weight(kUnitSpread, random) : 0;
      }
    }
  }
}

void Learner::clear_unused() {
  for (int feature = 0; feature < network_.words() * 64; ++feature) {
    if (seen_[feature / 64] >> feature % 64 & 1) continue;
    std::fill_n(network_.weights() + feature * kWide, kWide, 0.0F);
  }
}

}  // namespace vmakni::doudizhu
