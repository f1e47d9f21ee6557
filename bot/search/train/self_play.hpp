#pragma once
// Fits a linear evaluation to the selective search's own games. Each round plays with the weights
// so far, and then fits the chance of winning, a logistic function of the evaluation, to a blend of
// each game's result and what the search saw. A trainer's main() supplies a Subject:
//
//   struct Subject {
//     using Traits = ...;                               // With a member `const Weights* weights`.
//     static constexpr const char* kGame;
//     static Weights first_weights();                  // An array of integers.
//     static Features features(const Board& board);    // evaluate() is their product with weights.
//   };

#include <fmt/format.h>

#include <cmath>
#include <cstdio>
#include <memory>
#include <vector>

#include "bot/search/selective/search.hpp"
#include "protocol/random.hpp"
#include "protocol/text.hpp"

namespace vmakni::search {

struct TrainingPlan {
  std::vector<int> games_by_round;
  int nodes_a_move;
  int random_plies;  // At the start of each game, and up to as many again.
  double ridge;      // Holds rare features near their first weights.
};

template <class Subject>
class SelfPlayTrainer {
 public:
  using Weights = decltype(Subject::first_weights());

  explicit SelfPlayTrainer(TrainingPlan plan) : plan_(std::move(plan)) {}

  /// Plays more games, fits the weights anew, and returns the mean squared error.
  double train_round(int games) {
    // The older half of the samples came from the weakest play.
    samples_.erase(samples_.begin(), samples_.begin() + samples_.size() / 2);
    for (int game = 0; game < games; ++game) play_game();
    return fit();
  }

  const Weights& weights() const { return weights_; }
  std::size_t positions() const { return samples_.size(); }

 private:
  using Traits = typename Subject::Traits;
  using State = typename Traits::State;
  using Vector = std::vector<double>;

  static constexpr std::uint64_t kSeed = 1;
  static constexpr double kLogitScale = 200;  // The score at which the odds are e to 1.
  static constexpr double kResultShare = 0.35;
  static constexpr int kAdjudicationScore = 1200;
  static constexpr int kLongestGame = 240;
  static constexpr int kTableBits = 14;
  static constexpr int kFittingSteps = 3;

  struct Sample {
    std::vector<std::pair<int, float>> features;
    int seat;
    double target;
  };

  static double chance(double score) { return 1 / (1 + std::exp(-score / kLogitScale)); }

  State random_opening() {
    State state;
    for (int left = plan_.random_plies + random_.below(plan_.random_plies);
         left > 0 && !state.over(); --left) {
      const auto moves = state.legal_moves();
      state.play(moves[random_.below(moves.size())]);
    }
    return state;
  }

  Variation think(SelectiveSearch<Traits>& search, const State& state) const {
    Allowance allowance;
    allowance.nodes = 4 * plan_.nodes_a_move;
    Budget budget(allowance);
    Effort effort(budget);
    search.set_root(state, effort);
    for (int depth = 1; depth < kMaxDepth && 2 * budget.nodes() < plan_.nodes_a_move; ++depth) {
      search.deepen(depth);
    }
    return search.best();
  }

  void play_game() {
    State state = random_opening();
    Traits traits(state);
    traits.weights = &weights_;
    const auto search = std::make_unique<SelectiveSearch<Traits>>(traits, state, kTableBits);
    const std::size_t first = samples_.size();
    double first_seat_points = 0.5;
    for (int ply = 0; ply < kLongestGame && !state.over(); ++ply) {
      const Variation best = think(*search, state);
      if (std::abs(best.score) > kAdjudicationScore) {
        first_seat_points = (best.score > 0) == (state.to_move() == 0);
        break;
      }
      const auto board = traits.board(state);
      if (!traits.in_check(board) && traits.tactical_score(board, best.line[0]) == 0) {
        add_sample(Subject::features(board), state.to_move(), chance(best.score));
      }
      state.play(best.line[0]);
    }
    if (state.over()) first_seat_points = state.points(0);
    for (std::size_t i = first; i < samples_.size(); ++i) {
      const double points = samples_[i].seat == 0 ? first_seat_points : 1 - first_seat_points;
      samples_[i].target += kResultShare * (points - samples_[i].target);
    }
  }

  template <class Features>
  void add_sample(const Features& features, int seat, double target) {
    Sample sample = {{}, seat, target};
    for (int i = 0; i < size(); ++i) {
      if (features[i] != 0) sample.features.emplace_back(i, features[i]);
    }
    samples_.push_back(std::move(sample));
  }

  /// Gauss-Newton steps on the squared error, which it returns.
  double fit() {
    const auto first = Subject::first_weights();
    Vector weights(weights_.begin(), weights_.end());
    double squared_error = 0;
    for (int step = 0; step < kFittingSteps; ++step) {
      std::vector<Vector> system(size(), Vector(size() + 1));
      squared_error = 0;
      for (const Sample& sample : samples_) squared_error += accumulate(sample, weights, system);
      for (int i = 0; i < size(); ++i) {
        system[i][i] += plan_.ridge;
        system[i][size()] += plan_.ridge * (first[i] - weights[i]);
      }
      const Vector change = solve(system);
      for (int i = 0; i < size(); ++i) weights[i] += change[i];
    }
    for (int i = 0; i < size(); ++i) weights_[i] = static_cast<int>(std::lround(weights[i]));
    return squared_error / static_cast<double>(samples_.size());
  }

  double accumulate(const Sample& sample, const Vector& weights,
                    std::vector<Vector>& system) const {
    double score = 0;
    for (const auto& [i, amount] : sample.features) score += weights[i] * amount;
    const double predicted = chance(score);
    const double slope = predicted * (1 - predicted) / kLogitScale;
    const double error = sample.target - predicted;
    for (const auto& [i, amount] : sample.features) {
      for (const auto& [j, other] : sample.features) system[i][j] += slope * slope * amount * other;
      system[i][size()] += slope * amount * error;
    }
    return error * error;
  }

  /// Gauss-Jordan elimination; the matrix is positive definite, so it needs no pivoting.
  Vector solve(std::vector<Vector>& system) const {
    for (int pivot = 0; pivot < size(); ++pivot) {
      for (int row = 0; row < size(); ++row) {
        if (row == pivot) continue;
        const double factor = system[row][pivot] / system[pivot][pivot];
        for (int i = pivot; i <= size(); ++i) system[row][i] -= factor * system[pivot][i];
      }
    }
    Vector solution(size());
    for (int i = 0; i < size(); ++i) solution[i] = system[i][size()] / system[i][i];
    return solution;
  }

  int size() const { return static_cast<int>(weights_.size()); }

  TrainingPlan plan_;
  Weights weights_ = Subject::first_weights();
  std::vector<Sample> samples_;
  Random random_{kSeed};
};

/// A trainer's main(). It prints the game's weights.hpp.
template <class Subject>
int train(const TrainingPlan& plan) try {
  SelfPlayTrainer<Subject> trainer(plan);
  for (const int games : plan.games_by_round) {
    const double error = trainer.train_round(games);
    fmt::print(stderr, "{} games, {} positions kept, mean squared error {:.5f}\n", games,
               trainer.positions(), error);
  }
  std::vector<std::string> numbers;
  for (const int weight : trainer.weights()) numbers.push_back(std::to_string(weight));
  fmt::print(
      "#pragma once\n// Written by `build/tools/train-{0}`; do not edit.\n\n"
      "#include \"bot/{0}/evaluation.hpp\"\n\nnamespace vmakni::{0} {{\n\n"
      "inline constexpr Weights kTrainedWeights = {{{1}}};\n\n}}  // namespace vmakni::{0}\n",
      Subject::kGame, join(numbers, ", "));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}

}  // namespace vmakni::search
