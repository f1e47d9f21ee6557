#pragma once

#include <vector>

#include "bot/doudizhu/network.hpp"
#include "protocol/random.hpp"

namespace vmakni::doudizhu {

/// Trains one Network: back-propagation, and Adam with decoupled weight decay.
class Learner {
 public:
  explicit Learner(Network& network);

  void randomise(Random& random);
  /// Adds an example, given the loss's slope at each output. Like examples should come together.
  void add(const Activations& example, const std::array<float, kOutputs>& slopes);
  /// Moves the weights against the gradient of the examples added since the last step.
  void step(float rate, float decay);
  /// Gives a fresh start to units that hardly fired since the last call.
  void recycle_idle_units(Random& random);
  /// Zeroes the rows of features that never came up, so that they take no room.
  void clear_unused();

 private:
  void backward(const Activations& example, const std::array<float, kOutputs>& slopes);
  void switch_features(const Features& features);
  void descend(float rate, float decay);

  Network& network_;
  Network gradient_;
  Network mean_;
  Network square_;
  float square_bias_ = 1;
  // A feature's gradient is the growth of `running_` while the feature is on, so an example costs
  // only the features in which it differs from the one before.
  alignas(32) float running_[kWide] = {};
  Features on_{};
  Features seen_{};
  int wide_firings_[kWide] = {};
  int narrow_firings_[3][kNarrow] = {};
  int examples_[3] = {};  // By role.
};

}  // namespace vmakni::doudizhu
