#pragma once
// The network of network.hpp in floating point, forward and backward.

#include <span>

#include "bot/gomoku/train/samples.hpp"

namespace vmakni::gomoku {

/// Cross-entropies, summed over samples.
struct Loss {
  double value = 0;
  double policy = 0;
  int values = 0;
  int policies = 0;
  int hits = 0;  // How often the policy's first choice was the search's.
};

/// Adds the loss on samples of one rule to `loss`, and its gradient to `gradient`.
void add_gradient(const Weights& weights, Rule rule, std::span<const Sample* const> samples,
                  Weights& gradient, Loss& loss);

}  // namespace vmakni::gomoku
