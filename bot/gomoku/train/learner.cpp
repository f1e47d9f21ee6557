#include "bot/gomoku/train/learner.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni::gomoku {
namespace {

std::string encode_block(std::span<const float> block) {
  float largest = 0;
  for (const float weight : block) largest = std::max(largest, std::abs(weight));
  int step = 0;
  while (step + 1 < std::ssize(kWeightDigits) && block_step(step) * (kZeroDigit - 1) < largest) {
    ++step;
  }
  std::string text(1, kWeightDigits[step]);
  for (const float weight : block) {
    text += kWeightDigits[kZeroDigit + std::lround(weight / block_step(step))];
  }
  return text;
}

}  // namespace

std::unique_ptr<Weights> random_weights(Random& random) {
  constexpr double kSpread = 0.15;
  auto weights = std::make_unique<Weights>();
  const auto scatter = [&](auto& numbers) {
    for (int i = 0; i < kCountOf<decltype(numbers)>; ++i) {
      numbers_of(numbers)[i] = kSpread * (2 * random.unit() - 1);
    }
  };
  // The rest starts at 0, so that a rare pattern stays close to its shape.
  scatter(weights->common.shape);
  scatter(weights->common.hidden);
  scatter(weights->common.output);
  for (auto& shapes : weights->common.shape) shapes[0] = {};
  return weights;
}

std::string weights_header(const Weights& weights) {
  constexpr int kBlocksPerLine = 5;
  std::string text =
      "#pragma once\n// Written by train-gomoku (docs/gomoku.md). Do not edit.\n\n"
      "namespace vmakni::gomoku {\n\ninline constexpr char kLearnedWeights[] =";
  for (int block = 0; block < kCountOf<Weights> / kBlockWeights; ++block) {
    if (block % kBlocksPerLine == 0) text += block == 0 ? "\n    \"" : "\"\n    \"";
    text += encode_block({numbers_of(weights) + block * kBlockWeights, kBlockWeights});
  }
  return text + "\";\n\n}  // namespace vmakni::gomoku\n";
}

std::unique_ptr<Weights> read_weights_header(const std::string& path) {
  std::ifstream file(path);
  if (!file) throw InputError("cannot read " + path);
  std::string digits;
  for (std::string line; std::getline(file, line);) {
    if (const auto pieces = split(line, '"'); pieces.size() == 3) digits += pieces[1];
  }
  return in_context(path, [&] { return decode_weights(digits); });
}

std::size_t Learner::positions() const {
  return samples_[0].size() + samples_[1].size() + samples_[2].size();
}

Loss Learner::add_games(std::span<const TrainingGame> games) {
  std::array<std::vector<const Sample*>, 3> fresh;
  for (const TrainingGame& game : games) {
    const int rule = static_cast<int>(game.rule);
    for (Sample& sample : samples_of(game, lambda_)) {
      fresh[rule].push_back(&samples_[rule].emplace_back(std::move(sample)));
    }
  }
  Loss loss;
  const auto unused = std::make_unique<Weights>();
  const double surplus = 1 - std::min(1.0, 1.0 * window_ / positions());
  for (int rule = 0; rule < 3; ++rule) {
    add_gradient(*weights_, static_cast<Rule>(rule), fresh[rule], *unused, loss);
    auto& samples = samples_[rule];
    samples.erase(samples.begin(), samples.begin() + std::lround(surplus * samples.size()));
  }
  return loss;
}

void Learner::step(float rate, Random& random, Loss& loss) {
  constexpr std::size_t kBatch = 512;
  constexpr float kMeanMemory = 0.9F;
  constexpr float kSquareMemory = 0.995F;
  constexpr float kSmallestSpread = 0.02F;  // Keeps a rare pattern from taking full-sized steps.
  constexpr float kDecay = 0.03F;
  constexpr float kLimit = 1.99F;  // A common weight plus a variant's must fit the fixed point.

  const auto gradient = std::make_unique<Weights>();
  for (int rule = 0; rule < 3; ++rule) {
    std::vector<const Sample*> batch(kBatch * samples_[rule].size() / positions());
    for (auto& sample : batch) sample = &samples_[rule][random.below(samples_[rule].size())];
    add_gradient(*weights_, static_cast<Rule>(rule), batch, *gradient, loss);
  }
  const float unbias = 1 / (1 - std::pow(kSquareMemory, static_cast<float>(++steps_)));
  for (int i = 0; i < kCountOf<Weights>; ++i) {
    const float slope = numbers_of(*gradient)[i];
    float& mean = numbers_of(*mean_gradient_)[i];
    float& square = numbers_of(*mean_square_)[i];
    float& weight = numbers_of(*weights_)[i];
    // The tiny terms keep the means of unused weights from becoming slow denormal numbers.
    mean += (1 - kMeanMemory) * (slope + 1e-20F - mean);
    square += (1 - kSquareMemory) * (slope * slope + 1e-20F - square);
    weight -= rate * (mean / (std::sqrt(square * unbias) + kSmallestSpread) + kDecay * weight);
    weight = std::clamp(weight, -kLimit, kLimit);
  }
}

}  // namespace vmakni::gomoku
