#include "bot/search/mcts.hpp"

#include <gmock/gmock.h>

#include "bot/connect4/toolkit.hpp"
#include "tests/bot/search/explicit_tree.hpp"
#include "tests/support/decisions.hpp"

namespace vmakni::search {
namespace {

/// A written-out tree whose leaves are finished games.
struct FinishedTreeState : TreeState {
  double points(int seat) const { return seat == 0 ? node->scores[0] : 0; }
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
  double probability(Move outcome) const { return TreeState::probability(outcome); }
};
using FinishedTrees = BasicToolkit<FinishedTreeState>;

template <class Toolkit>
auto run_playouts(Mcts<Toolkit>& mcts, const typename Toolkit::State& state, int playouts) {
  Budget budget;
  Effort effort(budget);
  Random random(1);
  mcts.begin(state);
  for (int i = 0; i < playouts && !mcts.solved(); ++i) mcts.iterate(state, effort, random);
  return mcts.summary();
}

TreeNode finished(int margin) { return {0, {margin, 0, 0}, {}}; }
int sign_of(double value) { return (value > 0) - (value < 0); }

TEST(Mcts, ProvesTheResultOfMinimaxWithExtraTurns) {
  Random random(2);
  for (int i = 0; i < 300; ++i) {
    const TreeNode root = random_tree(random, i % 2, 5, {true, false});
    Mcts<FinishedTrees> mcts({1, 100, 1 << 16});

    const auto summary = run_playouts(mcts, {{&root}}, 100'000);

    const Definition definition{root.seat};
    ASSERT_EQ(summary.result, sign_of(definition.minimax(root, kV0)));
    ASSERT_EQ(summary.result, sign_of(definition.minimax(root.children[summary.line[0]], kV0)));
  }
}

TEST(Mcts, WeighsTheOutcomesOfChanceByTheirProbabilities) {
  // The first of three outcomes has the chance 1/2: the bets are worth -1/4 and 1/4.
  const TreeNode poor = {kNature, {}, {finished(-1), finished(1), finished(0)}};
  const TreeNode good = {kNature, {}, {finished(1), finished(-1), finished(0)}};
  const TreeNode root = {0, {}, {poor, finished(0), good}};
  Mcts<FinishedTrees> mcts({});

  const auto summary = run_playouts(mcts, {{&root}}, 5000);

  EXPECT_EQ(summary.line[0], 2);
  EXPECT_NEAR(summary.reward, 0.25, 0.05);
  EXPECT_FALSE(summary.result);
}

TEST(Mcts, ChanceIsProvenOnlyIfEveryOutcomeAgrees) {
  const TreeNode likely = {kNature, {}, {finished(5), finished(5), finished(-1)}};
  const TreeNode certain = {kNature, {}, {finished(1), finished(2)}};
  const TreeNode root = {0, {}, {likely, certain}};
  Mcts<FinishedTrees> mcts({});

  const auto summary = run_playouts(mcts, {{&root}}, 1000);

  EXPECT_EQ(summary.line[0], 1);
  EXPECT_EQ(summary.result, 1);
}

TEST(Mcts, ASmallTreeLastsAWholeGameAndKeepsItsPlayouts) {
  constexpr std::size_t kBytes = 1 << 13;
  Mcts<connect4::Toolkit> mcts({1, 100, kBytes});
  connect4::State state;
  for (bool first = true; !state.over(); first = false) {
    const auto kept = run_playouts(mcts, state, 0);
    const auto summary = run_playouts(mcts, state, 300);
    ASSERT_LE(mcts.bytes_used(), kBytes);
    if (!summary.result) {
      ASSERT_EQ(summary.playouts, kept.playouts + 300);
      ASSERT_EQ(kept.playouts == 0, first);
    }
    connect4::State later = state;
    for (const Move move : summary.line) {
      const auto legal = later.legal_moves();
      ASSERT_EQ(std::count(legal.begin(), legal.end(), move), 1);
      later.play(move);
    }
    state.play(summary.line[0]);
    mcts.advance(summary.line[0]);
  }
}

TEST(MctsPlayer, ProvesAWinAndALoss) {
  const Decision win = test::decide("mcts", {"connect4", {}, words("4 4 5 5")});
  EXPECT_THAT(win.move, testing::AnyOf("3", "6"));
  EXPECT_EQ(win.extra.get("proven"), "win");
  EXPECT_TRUE(win.exact);
  EXPECT_EQ(test::decide("mcts", {"connect4", {}, words("4 4 5 5 3")}).value, -1);
}

TEST(MctsPlayer, BeatsRandomPlayInAGameOfPointsFromBothSeats) {
  const Position start = {"kalah", {}, {}};
  EXPECT_GT(test::play_out("mcts", "random", start, 3000)->points()[0], 24);
  EXPECT_GT(test::play_out("random", "mcts", start, 3000)->points()[1], 24);
}

TEST(MctsPlayer, PlaysTheNumberOfPlayoutsThatIsSet) {
  EXPECT_EQ(test::decide("mcts:playouts=50", {"kalah", {}, {}}).extra.get("playouts"), "50");
}

}  // namespace
}  // namespace vmakni::search
