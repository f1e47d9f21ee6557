#pragma once
// Fits the evaluation (bot/insert/evaluation.hpp) to the values that the full search finds, on the
// positions of its own games. Those values depend on no earlier weights.

#include <cmath>
#include <vector>

#include "bot/insert/search.hpp"
#include "protocol/random.hpp"

namespace vmakni::insert {

struct Sample {
  Bitboard board;
  Upcoming upcoming;
  int value;  // For the seat to move.
};

/// Every child of every position of some games. Each move is searched `depth` deep or one more,
/// so that neither side always has the last move.
inline std::vector<Sample> self_play(int games, int depth, Random& random) {
  constexpr int kMovesPerMistake = 6;  // A search also meets the positions that follow mistakes.
  constexpr int kPlies = 100;
  constexpr int kUnplayedTiles = 30;  // So that no search sees the end of the game.
  std::vector<Sample> samples;
  Search teacher(Search::Mode::kFull);
  const KernelCalls calls = kernel_calls();
  for (int game = 0; game < games; ++game) {
    std::vector<Tile> tiles(kPlies + kUnplayedTiles);
    for (Tile& tile : tiles) tile = static_cast<Tile>(random.below(kColours));
    teacher.start(tiles, 1);
    for (Node node{}; node.ply < kPlies; ++node.ply) {
      Budget budget;
      const PerMove values = teacher.move_values(node, depth + random.below(2), 1, budget);
      const double best = *std::max_element(values.begin(), values.end());
      const bool mistake = random.below(kMovesPerMistake) == 0;
      const Upcoming upcoming(tiles, node.ply + 1);
      Children children;
      calls.expand(node.board, tiles[node.ply], children);
      std::vector<Lane> choices;
      for (const Lane lane : Each{distinct_moves(node.board)}) {
        const int value = children.points[lane] - static_cast<int>(values[lane]);
        samples.push_back({children.board(lane), upcoming, value});
        if (mistake || values[lane] == best) choices.push_back(lane);
      }
      node.board = children.board(choices[random.below(choices.size())]);
    }
  }
  return samples;
}

/// A sample gives a question for each lane: is its value at most this?
struct Questions {
  /// Mostly near 0, as in a search.
  Questions(const Sample& sample, Random& random)
      : boards{kernel::Vector{} + sample.board.occupied, kernel::Vector{} + sample.board.low,
               kernel::Vector{} + sample.board.high},
        spares{-7 - random.below(9),
               -4 - random.below(3),
               -1 - random.below(2) * random.below(3),
               random.below(2) * random.below(3),
               2,
               3 + random.below(3),
               6 + random.below(3),
               9 + random.below(9)} {}

  kernel::Boards boards;
  kernel::Signed spares;
};

/// The mean cross-entropy of the answers that `weights` give.
inline double loss_of(const Weights& weights, const std::vector<Sample>& samples) {
  Random random(1);
  double sum = 0;
  for (const Sample& sample : samples) {
    const Questions questions(sample, random);
    const kernel::Signed odds = kernel::log_odds<kernel::Scalar>(questions.boards, sample.upcoming,
                                                                 questions.spares, weights);
    for (int lane = 0; lane < kernel::kWidth; ++lane) {
      const double against = sample.value <= questions.spares[lane] ? -odds[lane] : odds[lane];
      sum += std::log1p(std::exp2(against / kDoubling));
    }
  }
  return sum / kernel::kWidth / static_cast<double>(samples.size());
}

/// Stochastic gradient descent with AdaGrad steps.
class Learner {
 public:
  void fit(std::vector<Sample>& samples, int epochs, Random& random) {
    for (int epoch = 0; epoch < epochs; ++epoch) {
      random.shuffle(samples);
      for (const Sample& sample : samples) learn(sample, Questions(sample, random));
    }
  }

  Weights rounded() const {
    Weights weights{};
    for (int i = 0; i < static_cast<int>(weights.size()); ++i) {
      weights[i] =
          static_cast<std::int8_t>(std::clamp(std::lround(kDoubling * weight(i)), -127L, 127L));
    }
    return weights;
  }

 private:
  static constexpr int kPerPattern = weight_index(1, 0, 0);
  static constexpr int kFeatures = kGroups * kGroupSize;
  static constexpr double kSharedRate = 0.15;
  static constexpr double kPatternRate = 0.05;

  struct Parameter {
    double value = 0;
    double squared_slopes = 1;

    void step(double slope, double rate) {
      squared_slopes += slope * slope;
      value += rate * slope / std::sqrt(squared_slopes);
    }
  };

  /// The part that all patterns share lets the rare ones learn from the others.
  double weight(int index) const { return shared_[index % kPerPattern].value + own_[index].value; }

  void learn(const Sample& sample, const Questions& questions) {
    const kernel::Features features =
        kernel::features_of<kernel::Scalar>(questions.boards, sample.upcoming, questions.spares);
    for (int lane = 0; lane < kernel::kWidth; ++lane) {
      std::array<int, kFeatures> indexes;
      std::array<double, kFeatures> amounts;
      double score = 0;
      for (int i = 0; i < kFeatures; ++i) {
        const int group = i / kGroupSize;
        const int byte = i % kGroupSize;
        indexes[i] = weight_index(sample.upcoming.pattern, group, features.situation[lane]) + byte;
        amounts[i] = features.groups[group][lane] >> 8 * byte & 0xff;
        score += amounts[i] * weight(indexes[i]);
      }
      const double error = (sample.value <= questions.spares[lane]) - 1 / (1 + std::exp2(-score));
      for (int i = 0; i < kFeatures; ++i) {
        shared_[indexes[i] % kPerPattern].step(error * amounts[i], kSharedRate);
        own_[indexes[i]].step(error * amounts[i], kPatternRate);
      }
    }
  }

  std::array<Parameter, std::tuple_size_v<Weights>> own_;
  std::array<Parameter, kPerPattern> shared_;
};

}  // namespace vmakni::insert
