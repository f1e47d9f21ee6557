#include "bot/doudizhu/network.hpp"

#include "bot/driver/cpu.hpp"

namespace vmakni::doudizhu {
namespace {

/// The kernels work on vectors of the CPU's own width; wider ones would be spilled to memory.
template <int kFloats>
struct Vectors {
  typedef float Type __attribute__((vector_size(4 * kFloats), aligned(4), may_alias));
  static Type* at(float* floats) { return reinterpret_cast<Type*>(floats); }
  static const Type* at(const float* floats) { return reinterpret_cast<const Type*>(floats); }
};

template <int kFloats>
void update_wide(const Network& network, const Features& features, const Activations& from,
                 Activations& to) {
  using V = Vectors<kFloats>;
  const float* rows[kFeatureWords * 64];
  float signs[kFeatureWords * 64];
  int changes = 0;
  for (int word = 0; word < network.words(); ++word) {
    for (auto bits = features[word] ^ from.features[word]; bits; bits &= bits - 1) {
      const int bit = __builtin_ctzll(bits);
      rows[changes] = network.weights() + (word * 64 + bit) * kWide;
      signs[changes++] = 2 * static_cast<int>(features[word] >> bit & 1) - 1;
    }
  }
  constexpr int kHeld = 8;  // Sums that fit in registers.
  for (int base = 0; base < kWide / kFloats; base += kHeld) {
    typename V::Type sums[kHeld];
    for (int i = 0; i < kHeld; ++i) sums[i] = V::at(from.wide)[base + i];
    for (int change = 0; change < changes; ++change) {
      for (int i = 0; i < kHeld; ++i) sums[i] += signs[change] * V::at(rows[change])[base + i];
    }
    for (int i = 0; i < kHeld; ++i) V::at(to.wide)[base + i] = sums[i];
  }
  to.features = features;
}

template <int kFloats>
void forward(const Network& network, const Features& features, const Activations& from,
             Activations& to) {
  using V = Vectors<kFloats>;
  update_wide<kFloats>(network, features, from, to);
  constexpr int kLanes = kNarrow / kFloats;
  const typename V::Type* rows = V::at(network.weights() + network.role_offset(to.role));
  typename V::Type sums[kLanes];
  for (int i = 0; i < kLanes; ++i) sums[i] = rows[kWide * kLanes + i];
  for_each_firing(to.wide, [&](int unit) {
    for (int i = 0; i < kLanes; ++i) sums[i] += to.wide[unit] * rows[unit * kLanes + i];
  });
  for (int i = 0; i < kLanes; ++i) V::at(to.narrow)[i] = sums[i] > 0 ? sums[i] : typename V::Type{};
  for (int output = 0; output < kOutputs; ++output) {
    // Eight partial sums at either width, so that both round alike.
    alignas(32) float sum[kLaneSize] = {};
    for (int i = 0; i < kLanes; ++i) {
      V::at(sum)[i % (kLaneSize / kFloats)] +=
          V::at(to.narrow)[i] * rows[(kWide + 1 + output) * kLanes + i];
    }
    to.outputs[output] =
        sum[0] + sum[4] + (sum[1] + sum[5]) + (sum[2] + sum[6] + (sum[3] + sum[7]));
  }
}

VMAKNI_AVX2 void forward_avx2(const Network& network, const Features& features,
                              const Activations& from, Activations& to) {
  forward<kLaneSize>(network, features, from, to);
}

}  // namespace

void Network::evaluate(const Features& features, int role, const Activations& from,
                       Activations& to) const {
  to.role = role;
  (use_avx2() ? forward_avx2 : forward<kLaneSize / 2>)(*this, features, from, to);
}

}  // namespace vmakni::doudizhu
