// What every game must satisfy. A game that is added to game_types() is tested here at once.

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "protocol/error.hpp"
#include "protocol/games/chess/state.hpp"
#include "protocol/games/connect4.hpp"
#include "protocol/games/game_list.hpp"
#include "protocol/games/gomoku/state.hpp"
#include "protocol/games/insert.hpp"
#include "protocol/games/kalah.hpp"
#include "protocol/games/loa.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

constexpr int kGames = 6;
constexpr int kLongestGame = 5000;

class EveryGame : public testing::TestWithParam<std::string> {
 protected:
  const GameType& type() const { return find_game(GetParam()); }

  /// Calls `check(game, move)` before each move of some random games; returns how they ended.
  template <class Check>
  std::vector<std::unique_ptr<Game>> play_randomly(Check check) const {
    std::vector<std::unique_ptr<Game>> games;
    for (int seed = 0; seed < kGames; ++seed) {
      Random random(seed);
      Game& game = *games.emplace_back(type().start(type().complete({}, &random)));
      for (int ply = 0; ply < kLongestGame && !game.over() && !HasFailure(); ++ply) {
        const auto legal = game.legal();
        const std::string& move = legal.at(random.below(legal.size()));
        check(game, move);
        game.play(move);
      }
    }
    return games;
  }
};

TEST_P(EveryGame, RandomPlayEndsWithAResultAndNoMoves) {
  const auto check = [&](const Game& game, const std::string&) {
    EXPECT_GE(game.to_move(), 0);
    EXPECT_LT(game.to_move(), type().seats);
  };
  for (const auto& game : play_randomly(check)) {
    ASSERT_TRUE(game->over());
    EXPECT_TRUE(game->legal().empty());
    EXPECT_EQ(static_cast<int>(game->points().size()), type().seats);
    EXPECT_EQ(words(game->reason()).size(), 1U);
    EXPECT_THROW(game->play("1"), InputError);
  }
}

TEST_P(EveryGame, MoveTextRoundTrips) {
  play_randomly([](const Game& game, const std::string& move) {
    EXPECT_EQ(words(move).size(), 1U);
    EXPECT_EQ(game.clone()->play(move), move);
    EXPECT_EQ(game.clone()->play(" " + upper(move) + "\r"), move);
  });
}

TEST_P(EveryGame, LegalMovesAreDistinctAndCountedByPerft) {
  play_randomly([](const Game& game, const std::string&) {
    const auto legal = game.legal();
    EXPECT_EQ(std::set<std::string>(legal.begin(), legal.end()).size(), legal.size());
    EXPECT_EQ(game.perft(1), legal.size());
  });
}

TEST_P(EveryGame, NeitherACloneNorARefusedMoveChangesTheGame) {
  Random random(1);
  play_randomly([&](Game& game, const std::string& move) {
    const std::string before = game.view(kSpectator);
    game.clone()->play(move);
    const std::vector<std::string> nonsense = {"", "-1", "z9z9", move + "?",
                                               "99999999999999999999"};
    EXPECT_THROW(game.play(nonsense[random.below(nonsense.size())]), InputError);
    EXPECT_EQ(game.view(kSpectator), before);
  });
}

TEST_P(EveryGame, ACompleteSetupStaysAsItIsAndAnUnknownKeyIsRefused) {
  Random dealer(1);
  const Fields setup = type().complete({}, &dealer);
  EXPECT_EQ(type().complete(Fields::parse(setup.wire_text()), nullptr).wire_text(),
            setup.wire_text());
  EXPECT_THROW(type().complete({{"colour", "red"}}, &dealer), InputError);
}

std::vector<std::string> game_names() {
  std::vector<std::string> names;
  for (const GameType& type : game_types()) names.push_back(type.name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(Games, EveryGame, testing::ValuesIn(game_names()),
                         [](const auto& test) { return test.param; });

template <class State>
class EveryState : public testing::Test {};
using States = testing::Types<insert::State, gomoku::State, connect4::State, kalah::State,
                              loa::State, chess::State>;
TYPED_TEST_SUITE(EveryState, States);

TYPED_TEST(EveryState, ACopyRestoresTheHashAndUnlikePositionsHashApart) {
  for (int seed = 0; seed < kGames; ++seed) {
    Random random(seed);
    std::map<std::uint64_t, std::string> views;
    for (TypeParam state(TypeParam::complete({}, &random)); !state.over();) {
      const TypeParam saved = state;
      const std::uint64_t before = state.hash();
      const auto moves = state.legal_moves();
      const Move move = moves[random.below(moves.size())];
      ASSERT_EQ(state.parse_move(state.move_text(move)), move);

      state.play(move);
      const std::uint64_t after = state.hash();
      state = saved;
      ASSERT_EQ(state.hash(), before);
      state.play(move);
      ASSERT_EQ(state.hash(), after);

      ASSERT_NE(after, before);
      ASSERT_EQ(views.emplace(after, state.view()).first->second, state.view());
    }
  }
}

}  // namespace
}  // namespace vmakni
