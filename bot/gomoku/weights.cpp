#include "bot/gomoku/weights.hpp"

#include <cmath>

#include "protocol/error.hpp"

namespace vmakni::gomoku {

Variant whole_variant(const Weights& weights, Rule rule, int colour) {
  Variant whole = weights.common;
  const float* own = numbers_of(weights.variants[variant_index(rule, colour)]);
  for (int i = 0; i < kCountOf<Variant>; ++i) numbers_of(whole)[i] += own[i];
  return whole;
}

Row line_row(const Weights& weights, const std::array<Variant, 2>& variants, const LineKind& kind) {
  Row row{};
  for (int side = 0; side < 2; ++side) {
    for (int other = 0; other < 2; ++other) {
      const SideRow& pattern = weights.pattern[other][kind.pattern[side ^ other]];
      const SideRow& shape =
          variants[side].shape[other][static_cast<int>(kind.shape[side ^ other])];
      for (int i = 0; i < kSideWidth; ++i) row[side * kSideWidth + i] += pattern[i] + shape[i];
    }
  }
  return row;
}

float block_step(int digit) {
  // Four steps to each doubling, from 2^-16.
  return std::ldexp(static_cast<float>(4 + digit % 4), digit / 4 - 18);
}

std::unique_ptr<Weights> decode_weights(std::string_view text) {
  static_assert(kCountOf<Weights> % kBlockWeights == 0);
  if (text.size() != kCountOf<Weights> / kBlockWeights * (kBlockWeights + 1) ||
      text.find_first_not_of(kWeightDigits) != std::string_view::npos) {
    throw InputError("these are not weights of this network; make them with train-gomoku");
  }
  auto weights = std::make_unique<Weights>();
  float* next = numbers_of(*weights);
  for (; !text.empty(); text.remove_prefix(kBlockWeights + 1)) {
    const float step = block_step(kWeightDigits.find(text[0]));
    for (const char digit : text.substr(1, kBlockWeights)) {
      *next++ = step * static_cast<float>(static_cast<int>(kWeightDigits.find(digit)) - kZeroDigit);
    }
  }
  return weights;
}

}  // namespace vmakni::gomoku
