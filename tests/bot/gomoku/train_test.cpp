#include <gtest/gtest.h>
#include <unistd.h>

#include <cmath>

#include <fstream>
#include <sstream>

#include "bot/gomoku/learned.hpp"
#include "bot/gomoku/train/learner.hpp"
#include "protocol/error.hpp"

namespace vmakni::gomoku {
namespace {

std::vector<TrainingGame> quick_games(const Weights& weights, Rule rule, int count) {
  Random random(3);
  Network network(weights, rule);
  std::vector<TrainingGame> games(count);
  for (TrainingGame& game : games) game = play_game(network, rule, 100, random);
  return games;
}

Loss loss_on(const Weights& weights, Rule rule, const Sample& sample, Weights& gradient) {
  Loss loss;
  add_gradient(weights, rule, std::array{&sample}, gradient, loss);
  return loss;
}

/// Holds some text for the length of a test.
struct TextFile {
  explicit TextFile(const std::string& text) { std::ofstream(path) << text; }
  ~TextFile() { std::remove(path.c_str()); }

  std::string path = testing::TempDir() + "gomoku-" + std::to_string(getpid());
};

TEST(GomokuTrainer, SeesTheValueThatThePlayerSees) {
  const auto weights = decode_weights(kLearnedWeights);
  const auto unused = std::make_unique<Weights>();
  for (const Rule rule : {Rule::kFreestyle, Rule::kStandard, Rule::kRenju}) {
    Network network(*weights, rule);
    for (TrainingGame& game : quick_games(*weights, rule, 6)) {
      game.turns.resize(1);
      Sample sample = samples_of(game, 0).at(0);
      sample.target = 1;
      const double trainers = std::exp(-loss_on(*weights, rule, sample, *unused).value);

      ThreatBoard board(empty_state(rule));
      for (const Point point : game.opening) board.play(board.square(point));
      network.forget_board();
      EXPECT_NEAR(1 / (1 + std::exp(-1.0 * network.evaluate(board) / kLogit)), trainers, 0.06);
    }
  }
}

TEST(GomokuTrainer, TheGradientIsTheSlopeOfTheLoss) {
  const auto weights = decode_weights(kLearnedWeights);
  const auto gradient = std::make_unique<Weights>();
  const auto unused = std::make_unique<Weights>();
  Sample sample = samples_of(quick_games(*weights, Rule::kRenju, 1)[0], 0.7).back();
  sample.target = 1;
  sample.best = -1;
  loss_on(*weights, Rule::kRenju, sample, *gradient);

  int checked = 0;
  int agreeing = 0;  // A few weights sit on the bend of a clipped feature.
  for (int i = 0; i < kCountOf<Weights>; i += 7) {
    const float slope = numbers_of(*gradient)[i];
    if (std::abs(slope) < 0.01) continue;
    constexpr float kNudge = 0.001F;
    const auto loss_after = [&](float nudge) {
      numbers_of(*weights)[i] += nudge;
      return loss_on(*weights, Rule::kRenju, sample, *unused).value;
    };
    const double above = loss_after(kNudge);
    const double below = loss_after(-2 * kNudge);
    numbers_of(*weights)[i] += kNudge;
    ++checked;
    agreeing += std::abs((above - below) / (2 * kNudge) / slope - 1) < 0.1;
  }
  EXPECT_GT(checked, 30);
  EXPECT_GT(agreeing, 0.9 * checked);
}

TEST(GomokuTrainer, RandomWeightsLearnToPredictUnseenGames) {
  const auto games = quick_games(*decode_weights(kLearnedWeights), Rule::kFreestyle, 60);
  Random random(1);
  Learner learner(random_weights(random), 10000, 0.7);
  const Loss before = learner.add_games(std::span(games).first(50));
  Loss fitted;
  for (int step = 0; step < 20; ++step) learner.step(0.01F, random, fitted);
  const Loss after = learner.add_games(std::span(games).last(10));
  EXPECT_LT(after.policy / after.policies, 0.8 * before.policy / before.policies);
}

TEST(GomokuTrainer, WeightsSurviveTheirFile) {
  const auto weights = decode_weights(kLearnedWeights);
  const TextFile file(weights_header(*weights));
  const auto back = read_weights_header(file.path);
  for (int i = 0; i < kCountOf<Weights>; ++i) {
    ASSERT_NEAR(numbers_of(*back)[i], numbers_of(*weights)[i], 0.04) << i;
  }
}

TEST(GomokuTrainer, GamesSurviveTheirFileAndABadLineIsNamed) {
  const std::string line = "renju 7,7 8,8 6,6:6,5:-20 5,5:5,5:35\n";
  std::ostringstream written;
  write_game(written, read_games(TextFile(line).path).at(0));
  EXPECT_EQ(written.str(), line);
  try {
    read_games(TextFile(line + "renju 7,7 7,7\n").path);
    FAIL() << "no error";
  } catch (const InputError& error) {
    EXPECT_NE(std::string(error.what()).find(":2: 7,7 already"), std::string::npos);
  }
}

}  // namespace
}  // namespace vmakni::gomoku
