#include <gtest/gtest.h>

#include "bot/search/minimax.hpp"
#include "bot/search/mtdf.hpp"
#include "bot/search/opponent_model.hpp"
#include "tests/bot/search/explicit_tree.hpp"

namespace vmakni::search {
namespace {

constexpr int kWholeTree = 8;

Options against(std::vector<OpponentType> opponents, bool probing = true) {
  Options options;
  options.table_bits = 6;
  options.history = false;
  options.opponents = std::move(opponents);
  options.probing = probing;
  return options;
}

template <template <class> class Search, class Toolkit = TreeToolkit>
Result run(const typename Toolkit::State& root, const Options& options, int depth = kWholeTree) {
  Budget budget;
  Tree<Toolkit> tree;
  tree.begin(root.to_move(), Effort(budget));
  return Search<Toolkit>(tree, options).search(root, depth);
}

double prom(const TreeNode& root, std::vector<OpponentType> opponents, bool probing = true) {
  return run<OpponentModel>({&root}, against(std::move(opponents), probing)).value;
}

double om(const TreeNode& root, int opponent, bool probing = true) {
  return prom(root, {{opponent, 1}}, probing);
}

/// Moves A, B and C, each with two replies, each with two leaves.
TreeNode worked_tree() {
  constexpr int kScores[3][12] = {{6, 7, 6, 6, 9, 4, 1, 5, 4, 7, 2, 5},
                                  {1, 1, 5, 4, 4, 6, 3, 9, 1, 1, 1, 7},
                                  {7, 8, 5, 3, 2, 9, 3, 3, 5, 3, 4, 8}};
  TreeNode root = {0, {}, std::vector<TreeNode>(3, {1, {}, std::vector<TreeNode>(2)})};
  for (int leaf = 0; leaf < 12; ++leaf) {
    root.children[leaf / 4].children[leaf / 2 % 2].children.push_back(
        {1, {kScores[0][leaf], kScores[1][leaf], kScores[2][leaf]}, {}});
  }
  return root;
}

TEST(WorkedTree, EachSearchPicksItsOwnMove) {
  struct Case {
    std::vector<OpponentType> opponents;
    std::vector<double> by_move;
    Move move;
  };
  const TreeNode root = worked_tree();
  for (const Case& expected :
       std::vector<Case>{{{{kV0, 1}}, {6, 5, 5}, 0},
                         {{{kV1, 1}}, {7, 9, 7}, 1},
                         {{{kV2, 1}}, {6, 5, 7}, 2},
                         {{{kV0, 0.25}, {kV1, 0.25}, {kV2, 0.5}}, {6.25, 6, 6.5}, 2}}) {
    for (const bool probing : {true, false}) {
      const Result result = run<OpponentModel>({&root}, against(expected.opponents, probing));
      EXPECT_EQ(result.move, expected.move);
      EXPECT_EQ(result.value, expected.by_move[expected.move]);
      for (int move = 0; move < 3; ++move) {
        EXPECT_EQ(prom({0, {}, {root.children[move]}}, expected.opponents, probing),
                  expected.by_move[move]);
      }
    }
  }
  EXPECT_EQ(run<Minimax>({&root}, {}).value, 6);
  EXPECT_EQ(run<Minimax>({&root}, {}).move, 0);
}

TEST(WorkedTree, PruningSkipsJustWhatItShould) {
  const TreeNode root = worked_tree();
  TreeToolkit::calls = {};
  om(root, kV1, false);
  EXPECT_EQ(TreeToolkit::calls, (std::array<int, kTreeEvaluators>{10, 10}));
  TreeToolkit::calls = {};
  om(root, kV1, true);
  EXPECT_EQ(TreeToolkit::calls, (std::array<int, kTreeEvaluators>{6, 10}));
}

/// Half have extra turns, and each seat is MAX in half.
template <class Check>
void for_random_trees(bool chance, Check check) {
  constexpr int kTrees = 500;
  Random random(chance);
  for (int i = 0; i < kTrees && !testing::Test::HasFailure(); ++i) {
    SCOPED_TRACE(i);
    const int seat = i / 2 % 2;
    check(random_tree(random, seat, 1 + random.below(6), {i % 2 == 0, chance}), Definition{seat});
  }
}

const std::vector<OpponentType> kMix = {{kV0, 0.25}, {kV1, 0.25}, {kV2, 0.5}};

TEST(RandomTrees, AModelIsWorthAtLeastMinimaxAndAtMostTheBestLeaf) {
  for_random_trees(false, [](const TreeNode& root, Definition definition) {
    for (const double value : {om(root, kV1), prom(root, kMix)}) {
      EXPECT_GE(value, definition.minimax(root, kV0));
      EXPECT_LE(value, definition.best_leaf(root));
    }
  });
}

TEST(RandomTrees, ModellingOurOwnEvaluatorOrARescalingOfItIsMinimax) {
  for_random_trees(false, [](const TreeNode& root, Definition definition) {
    EXPECT_EQ(om(root, kV0), definition.minimax(root, kV0));
    EXPECT_EQ(om(root, kV0Cubed), definition.minimax(root, kV0));
  });
}

TEST(RandomTrees, AllWeightOnOneTypeIsOmOrMinimax) {
  for_random_trees(false, [](const TreeNode& root, Definition definition) {
    EXPECT_EQ(prom(root, {{kV0, 0}, {kV1, 1}, {kV2, 0}}), definition.prom(root, {{kV1, 1}}));
    EXPECT_EQ(prom(root, {{kV0, 1}, {kV1, 0}}), definition.minimax(root, kV0));
  });
}

TEST(RandomTrees, NeitherRescalingNorSplittingATypeChangesTheValue) {
  for_random_trees(false, [](const TreeNode& root, Definition) {
    EXPECT_EQ(om(root, kV1Cubed), om(root, kV1));
    EXPECT_EQ(prom(root, {{kV2, 0.125}, {kV0, 0.25}, {kV1, 0.25}, {kV2, 0.375}}), prom(root, kMix));
  });
}

void expect_unpruned_values(const TreeNode& root, Definition definition) {
  const double om_value = definition.prom(root, {{kV1, 1}});
  const double prom_value = definition.prom(root, kMix);
  for (const bool probing : {true, false}) {
    EXPECT_EQ(om(root, kV1, probing), om_value);
    EXPECT_EQ(prom(root, kMix, probing), prom_value);
  }
  Budget budget;
  Tree<TreeToolkit> tree;
  tree.begin(root.seat, Effort(budget));
  OpponentModel<TreeToolkit> search(tree, against({{kV1, 1}}, false));
  EXPECT_EQ(search.one_pass({&root}, kWholeTree, search.unbounded()).theirs[0],
            definition.minimax(root, kV1));
}

TEST(RandomTrees, PruningKeepsTheValue) { for_random_trees(false, expect_unpruned_values); }
TEST(RandomTrees, PruningKeepsTheValueAboveChanceNodes) {
  for_random_trees(true, expect_unpruned_values);
}

TEST(RandomTrees, TheMinimaxSearchesAgreeOnValueAndMove) {
  for_random_trees(true, [](const TreeNode& root, Definition definition) {
    Options options = against({});
    options.history = true;
    const Result plain = run<Minimax>({&root}, options);
    EXPECT_EQ(plain.value, definition.minimax(root, kV0));
    for (const Result pruned : {run<AlphaBeta>({&root}, options), run<Mtdf>({&root}, options)}) {
      EXPECT_EQ(pruned.value, plain.value);
      EXPECT_EQ(pruned.move, plain.move);
    }
  });
}

/// Four turns of dice. A player takes 3 points, or throws: a one scores nothing, any other face
/// scores itself, and a six earns another go as well.
struct Dice {
  static constexpr bool kScored = true;
  static constexpr Move kTake = 0;
  static constexpr Move kThrow = 1;

  int turns_left = 4;
  int seat = 0;
  bool thrown = false;
  std::array<int, 2> scores{};

  int to_move() const { return thrown ? kNature : seat; }
  bool over() const { return turns_left == 0; }
  double points(int of_seat) const { return scores[of_seat]; }
  double probability(Move /*face*/) const { return 1.0 / 6; }
  std::uint64_t hash() const {
    return mix(mix(scores[0] - scores[1]) + turns_left) + 2 * seat + thrown;
  }

  MoveList<6> legal_moves() const {
    MoveList<6> moves;
    for (int move = thrown ? 1 : kTake; move <= (thrown ? 6 : kThrow); ++move)
      moves.push_back(move);
    return moves;
  }

  void play(Move move) {
    const bool is_face = std::exchange(thrown, !thrown && move == kThrow);
    if (thrown) return;
    scores[seat] += !is_face ? 3 : move == 1 ? 0 : move;
    if (move != 6) seat = 1 - seat;
    --turns_left;
  }
};

struct DiceToolkit : BasicToolkit<Dice> {
  static int margin(const Dice& dice) { return dice.scores[0] - dice.scores[1]; }
  /// Of an opponent who will not gamble.
  static int wary(const Dice& dice, int /*depth*/) {
    return dice.scores[1] % 3 == 0 ? -dice.scores[1] : 1000;
  }
  static std::vector<Evaluator<Dice>> evaluators() {
    return {{"margin", result_or<DiceToolkit, margin>}, {"wary", wary}};
  }
};

TEST(DiceGame, ValuesAreExpectations) {
  constexpr double kThrow = 20.0 / 6;
  const Result last_turn = run<Mtdf, DiceToolkit>(Dice{1}, against({}));
  EXPECT_EQ(last_turn.move, Dice::kThrow);
  EXPECT_NEAR(last_turn.value, kThrow, 1e-5);
  // The second throw is ours after a six, and otherwise theirs; a wary opponent takes 3 instead.
  EXPECT_NEAR((run<AlphaBeta, DiceToolkit>(Dice{2}, against({})).value),
              kThrow + kThrow / 6 - 5 * kThrow / 6, 1e-5);
  EXPECT_NEAR((run<OpponentModel, DiceToolkit>(Dice{2}, against({{1, 1}})).value),
              kThrow + kThrow / 6 - 5 * 3.0 / 6, 1e-5);
}

TEST(DiceGame, AllFiveSearchesAgreeAtEveryDepth) {
  for (int depth = 1; depth <= kWholeTree; ++depth) {
    const double value = run<Minimax, DiceToolkit>({}, {}, depth).value;
    EXPECT_EQ((run<AlphaBeta, DiceToolkit>({}, {}, depth).value), value);
    EXPECT_EQ((run<Mtdf, DiceToolkit>({}, {}, depth).value), value);
    EXPECT_NEAR((run<OpponentModel, DiceToolkit>({}, against({{0, 1}}), depth).value), value, 1e-5);
    EXPECT_NEAR(
        (run<OpponentModel, DiceToolkit>({}, against({{0, 0.5}, {0, 0.5}}, false), depth).value),
        value, 1e-5);
  }
}

TEST(TranspositionTable, ANewEntryReplacesTheOldAndTheKeyTellsThemApart) {
  constexpr std::uint64_t kOld = 0x8000'0000'0000'0003;
  constexpr std::uint64_t kNew = 0x8100'0000'0000'0003;
  for (const int key_bits : {32, 4}) {
    TranspositionTable table(4, key_bits);
    table.store(kOld, {0, 1, 1, Bound::kExact, 9, false});
    table.store(kNew, {0, 2, 2, Bound::kLower, 1, false});
    ASSERT_NE(table.find(kNew), nullptr);
    EXPECT_EQ(table.find(kNew)->move, 2);
    EXPECT_EQ(table.find(kOld) == nullptr, key_bits == 32);
  }
}

}  // namespace
}  // namespace vmakni::search
