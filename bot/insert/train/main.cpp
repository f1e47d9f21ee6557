// Prints bot/insert/weights.hpp.

#include <fmt/format.h>

#include <cstdio>

#include "bot/insert/train/trainer.hpp"
#include "protocol/text.hpp"

namespace vmakni::insert {
namespace {

constexpr std::uint64_t kTrainingSeed = 1;
constexpr int kTrainingGames = 700;
constexpr int kTestGames = 30;
constexpr int kTeacherDepth = 8;
constexpr int kEpochs = 3;

void train() {
  Random random(kTrainingSeed);
  std::vector<Sample> samples = self_play(kTrainingGames, kTeacherDepth, random);
  const std::vector<Sample> unseen = self_play(kTestGames, kTeacherDepth, random);
  Learner learner;
  learner.fit(samples, kEpochs, random);
  const Weights weights = learner.rounded();
  fmt::print(stderr, "{} positions, loss {:.4f}; on {} unseen positions, {:.4f}\n", samples.size(),
             loss_of(weights, samples), unseen.size(), loss_of(weights, unseen));
  std::vector<std::string> numbers;
  for (const std::int8_t weight : weights) numbers.push_back(std::to_string(weight));
  fmt::print(
      "#pragma once\n// Written by `build/tools/train-insert`; do not edit.\n\n"
      "#include \"bot/insert/evaluation.hpp\"\n\nnamespace vmakni::insert {{\n\n"
      "inline constexpr Weights kTrainedWeights = {{{}}};\n\n}}  // namespace vmakni::insert\n",
      join(numbers, ", "));
}

}  // namespace
}  // namespace vmakni::insert

int main() try { vmakni::insert::train(); } catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
