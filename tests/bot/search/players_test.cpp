// The general searches as players, in every game with nothing hidden.

#include <gmock/gmock.h>

#include "protocol/error.hpp"
#include "protocol/games/game_list.hpp"
#include "tests/support/decisions.hpp"

namespace vmakni::search {
namespace {

using test::Analyst;
using test::decide;
using testing::HasSubstr;

class EveryOpenGame : public testing::TestWithParam<std::string> {
 protected:
  /// From the opening to near the end.
  std::vector<Position> positions() const {
    Random random(1);
    const Fields given = GetParam() == "gomoku" ? Fields{{"size", "7"}} : Fields{};
    const Position start = {GetParam(), find_game(GetParam()).complete(given, &random), {}};
    std::vector<Position> found;
    for (const int plies : {3, 14, 1000})
      found.push_back(test::random_position(start, plies, random));
    return found;
  }

  /// As deep as minimax goes in a moment.
  std::string depth() const {
    const std::map<std::string, int> depths = {
        {"kalah", 6}, {"connect4", 5}, {"gomoku", 2}, {"insert", 2}};
    return "depth=" + std::to_string(depths.count(GetParam()) ? depths.at(GetParam()) : 3);
  }

  std::vector<std::string> evaluators() const {
    for (const Roster& roster : rosters()) {
      for (const PlayerType& type : roster.players) {
        if (roster.game != GetParam() || type.name != "minimax") continue;
        for (const Setting& setting : type.settings) {
          if (setting.name == "eval") return setting.choices;
        }
      }
    }
    return {};
  }
};

TEST_P(EveryOpenGame, AtEqualDepthTheSearchesAgree) {
  ASSERT_GE(evaluators().size(), 2U);
  for (const std::string& evaluator : evaluators()) {
    const std::string settings = depth() + ",eval=" + evaluator;
    for (const Position& position : positions()) {
      const Decision plain = decide("minimax:" + settings, position);
      for (const std::string player : {"alphabeta:table-bits=12,", "mtdf:table-bits=12,",
                                       "alphabeta:table-bits=0,history=off,"}) {
        const Decision pruned = decide(player + settings, position);
        EXPECT_EQ(pruned.value, plain.value) << player << settings;
        EXPECT_EQ(pruned.move, plain.move) << player << settings;
      }
      EXPECT_EQ(decide("om:table-bits=12,opponent=" + evaluator + "," + settings, position).move,
                plain.move);
    }
  }
}

TEST_P(EveryOpenGame, BothWaysOfPruningPromAgree) {
  const Position position = positions()[1];
  const Decision probing = decide("prom:table-bits=12," + depth(), position);
  const Decision one_pass = decide("prom:pruning=one-pass," + depth(), position);
  EXPECT_EQ(probing.value, one_pass.value);
  EXPECT_EQ(probing.move, one_pass.move);
}

TEST_P(EveryOpenGame, AnyNodeBudgetGivesALegalMoveAndTheSameOneAgain) {
  const Position position = positions()[1];
  const auto game = first_position(position);
  play_moves(*game, position.moves);
  for (const char* player : {"minimax", "alphabeta", "mtdf", "om", "prom", "mcts", "strong"}) {
    Analyst analyst(GetParam(), player);
    EXPECT_THAT(game->legal(), testing::Contains(analyst.decide(position, 1).move)) << player;
    const Decision first = analyst.decide(position, 2000);
    const std::int64_t nodes = analyst.nodes();
    const Decision again = analyst.decide(position, 2000);
    EXPECT_EQ(std::tie(again.move, again.value, again.depth),
              std::tie(first.move, first.value, first.depth))
        << player;
    EXPECT_EQ(analyst.nodes(), nodes) << player;
  }
}

std::vector<std::string> open_games() {
  std::vector<std::string> names;
  for (const GameType& type : game_types()) {
    if (!type.hidden_information) names.push_back(type.name);
  }
  return names;
}

INSTANTIATE_TEST_SUITE_P(Games, EveryOpenGame, testing::ValuesIn(open_games()),
                         [](const auto& test) { return test.param; });

TEST(SearchPlayers, TheTableAndTheHistoryEachSaveNodes) {
  const auto nodes = [](const std::string& settings) {
    Analyst analyst("connect4", "alphabeta:depth=7,eval=centre," + settings);
    analyst.decide({"connect4", {}, {}});
    return analyst.nodes();
  };
  const std::int64_t bare = nodes("table-bits=0,history=off");
  EXPECT_LT(nodes("history=off"), bare / 2);
  EXPECT_LT(nodes("table-bits=0"), bare / 2);
}

TEST(SearchPlayers, EachDepthIsLoggedWithItsCounts) {
  testing::internal::CaptureStderr();
  const Decision decision = decide("minimax:depth=2,log=on", {"connect4", {}, {}});
  const auto lines = split(testing::internal::GetCapturedStderr(), '\n');
  ASSERT_EQ(lines.size(), 3U);
  EXPECT_THAT(lines[0], HasSubstr("nodes=8 evaluations=7 "));
  EXPECT_THAT(lines[1], HasSubstr("depth=2 move=" + decision.move));
  EXPECT_EQ(decision.extra.get("evaluations"), std::to_string(7 + 7 * 7));
}

TEST(SearchPlayers, OnlyAValueThatRestsOnFinishedGamesIsExact) {
  const Position small = {"kalah", {{"holes", "3"}, {"seeds", "2"}}, {}};
  EXPECT_FALSE(decide("mtdf:depth=3", small).exact);
  for (const char* player : {"minimax", "alphabeta", "mtdf"}) {
    EXPECT_TRUE(decide(player, small).exact) << player;
    EXPECT_EQ(decide(player, small).value, 4) << player;
  }
  EXPECT_FALSE(decide("om", small).exact);
}

TEST(SearchPlayers, AForcedEndIsCountedInMoves) {
  EXPECT_EQ(decide("alphabeta", {"connect4", {}, words("4 4 5 5")}).extra.get("mate"), "2");
  EXPECT_EQ(decide("mtdf", {"connect4", {}, words("4 4 5 5 3")}).extra.get("mate"), "-1");
}

TEST(SearchPlayers, ProbabilitiesAreScaledAndChecked) {
  const Position start = {"kalah", {}, {}};
  const auto value = [&](const std::string& player) {
    return decide(player + ",depth=5", start).value;
  };
  EXPECT_EQ(value("prom:opponents=hoard+stores,probabilities=1+3"),
            value("prom:opponents=hoard+stores,probabilities=0.25+0.75"));
  EXPECT_EQ(value("prom:opponents=hoard+stores,probabilities=1+0"), value("om:opponent=hoard"));
  EXPECT_NE(value("om:opponent=stores"), value("om:opponent=hoard"));
  EXPECT_THROW(value("prom:opponents=hoard+stores,probabilities=1"), InputError);
  EXPECT_THROW(value("prom:opponents=hoard,probabilities=0"), InputError);
  EXPECT_THROW(value("prom:opponents=home+home+home+home+home+home+home+home+home"), InputError);
}

}  // namespace
}  // namespace vmakni::search
