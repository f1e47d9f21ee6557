#pragma once
// Fits the weights to the latest games, by Adam.

#include <deque>
#include <memory>
#include <string>

#include "bot/gomoku/train/gradient.hpp"

namespace vmakni::gomoku {

std::unique_ptr<Weights> random_weights(Random& random);
/// The text of learned.hpp, and back.
std::string weights_header(const Weights& weights);
std::unique_ptr<Weights> read_weights_header(const std::string& path);

class Learner {
 public:
  /// It keeps about `window` positions, the newest.
  Learner(std::unique_ptr<Weights> weights, std::size_t window, double lambda)
      : weights_(std::move(weights)), window_(window), lambda_(lambda) {}

  const Weights& weights() const { return *weights_; }
  std::size_t positions() const;
  /// Adds games, and returns the loss on them: a fair test, as long as they are new to it.
  Loss add_games(std::span<const TrainingGame> games);
  /// One step on a random batch.
  void step(float rate, Random& random, Loss& loss);

 private:
  std::unique_ptr<Weights> weights_;
  std::size_t window_;
  double lambda_;
  std::array<std::deque<Sample>, 3> samples_;  // By rule.
  std::unique_ptr<Weights> mean_gradient_ = std::make_unique<Weights>();
  std::unique_ptr<Weights> mean_square_ = std::make_unique<Weights>();
  int steps_ = 0;
};

}  // namespace vmakni::gomoku
