#pragma once
// The project's only source of chance. Records depend on every number that it gives, so its
// output must never change; the standard distributions differ between libraries.

#include <cstddef>
#include <cstdint>
#include <utility>

namespace vmakni {

/// SplitMix64's finaliser: a bijection in which each input bit reaches every output bit.
constexpr std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9ULL;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebULL;
  return bits ^ (bits >> 31);
}

/// SplitMix64.
class Random {
 public:
  constexpr explicit Random(std::uint64_t seed = 0) : state_(seed) {}

  constexpr std::uint64_t next() { return mix(state_ += 0x9e3779b97f4a7c15ULL); }

  /// Uniform in [0, bound), with a bias below bound / 2^64.
  constexpr int below(std::size_t bound) { return static_cast<int>(next() % bound); }

  /// Uniform in [0, 1).
  constexpr double unit() { return static_cast<double>(next() >> 11) / 9007199254740992.0; }

  template <class Sequence>
  void shuffle(Sequence& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace vmakni
