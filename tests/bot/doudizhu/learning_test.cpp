#include <gtest/gtest.h>

// Trainers are not in the bot's library.
#include "bot/doudizhu/train/learner.cpp"
#include "bot/doudizhu/weights.hpp"

namespace vmakni::doudizhu {
namespace {

TEST(Network, UpdatingFromAnotherInputGivesTheSameOutputs) {
  const Network& critic = trained_model().critic;
  Random random(1);
  Activations updated;
  for (int round = 0; round < 50; ++round) {
    Features features;
    for (auto& word : features) word = random.next() & random.next() & random.next();
    Activations fresh;
    critic.evaluate(features, round % 3, fresh, fresh);
    critic.evaluate(features, round % 3, updated, updated);
    EXPECT_NE(fresh.outputs[0], 0);
    EXPECT_NEAR(updated.outputs[0], fresh.outputs[0], 0.01);
  }
}

TEST(Learner, FitsWhatNoLinearModelCan) {
  Network network(1);
  Random random(1);
  Learner learner(network);
  learner.randomise(random);
  float worst = 0;
  for (int step = 0; step < 200; ++step) {
    worst = 0;
    for (std::uint64_t bits = 0; bits < 8; ++bits) {
      const int role = bits >> 2;
      const float parity = (bits ^ bits >> 1 ^ role) & 1;
      Activations example;
      network.evaluate({bits | 8}, role, example, example);
      learner.add(example, {example.outputs[0] - parity, example.outputs[1] + parity});
      worst = std::max(
          {worst, std::abs(example.outputs[0] - parity), std::abs(example.outputs[1] + parity)});
    }
    learner.step(0.005F, 0);
    if (step == 20) learner.recycle_idle_units(random);
  }
  EXPECT_LT(worst, 0.05);
}

}  // namespace
}  // namespace vmakni::doudizhu
