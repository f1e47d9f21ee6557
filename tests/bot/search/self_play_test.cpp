#include "bot/search/train/self_play.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "bot/chess/train/subject.hpp"
#include "bot/chess/weights.hpp"
#include "bot/connect4/train/subject.hpp"
#include "bot/connect4/weights.hpp"
#include "bot/loa/train/subject.hpp"
#include "bot/loa/weights.hpp"

namespace vmakni::search {
namespace {

/// Visits the first positions of some games of random moves.
template <class Subject, class Visit>
void for_random_boards(int games, Visit visit) {
  Random random(9);
  for (int game = 0; game < games; ++game) {
    typename Subject::Traits::State state;
    for (int ply = 0; ply < 30 && !state.over(); ++ply) {
      visit(typename Subject::Traits(state).board(state));
      const auto moves = state.legal_moves();
      state.play(moves[random.below(moves.size())]);
    }
  }
}

template <class Subject, class Weights>
void expect_linear(const Weights& weights) {
  for_random_boards<Subject>(5, [&](const auto& board) {
    const auto features = Subject::features(board);
    EXPECT_NEAR(std::inner_product(features.begin(), features.end(), weights.begin(), 0.0),
                evaluate(board, weights), 1.5);
  });
}

TEST(SelfPlayTrainer, FitsTheEvaluationThatEachPlayerUses) {
  expect_linear<chess::Subject>(chess::kTrainedWeights);
  expect_linear<connect4::Subject>(connect4::kTrainedWeights);
  expect_linear<loa::Subject>(loa::kTrainedWeights);
}

template <class Subject>
auto weights_after(int games) {
  SelfPlayTrainer<Subject> trainer({{}, 100, 5, 4e-4});
  trainer.train_round(games);
  return trainer.weights();
}

TEST(SelfPlayTrainer, GivesTheSameWeightsEachTime) {
  EXPECT_EQ(weights_after<loa::Subject>(2), weights_after<loa::Subject>(2));
  EXPECT_NE(weights_after<loa::Subject>(2), loa::Subject::first_weights());
}

TEST(SelfPlayTrainer, AShortRunComesCloserToTheFullRun) {
  const auto distance = [](const connect4::Weights& weights) {
    double sum = 0;
    for_random_boards<connect4::Subject>(40, [&](const connect4::Board& board) {
      sum += std::abs(evaluate(board, weights) - evaluate(board, connect4::kTrainedWeights));
    });
    return sum;
  };

  EXPECT_LT(distance(weights_after<connect4::Subject>(150)),
            0.8 * distance(connect4::Subject::first_weights()));
}

}  // namespace
}  // namespace vmakni::search
