// The fast board, its tactics and the network, held against the plain rules on seeded positions.

#include <gtest/gtest.h>

#include <algorithm>

#include "bot/gomoku/learned.hpp"
#include "bot/gomoku/search.hpp"
#include "protocol/error.hpp"
#include "tests/support/data.hpp"

namespace vmakni::gomoku {
namespace {

const Weights& learned() {
  static const auto kWeights = decode_weights(kLearnedWeights);
  return *kWeights;
}

/// Plays random games in a 9x9 corner, where threats and edges are many, and shows `check` each
/// position.
template <class Check>
void for_random_positions(int games_per_rule, Check check) {
  Random random(7);
  for (const std::string& rule : rule_names()) {
    Network network(learned(), State({{"rule", rule}}).rule());
    for (int game = 0; game < games_per_rule; ++game) {
      const int size = std::array{9, 15, 22, 5}[game % 4];
      const int span = std::min(size, 9);
      State state({{"rule", rule}, {"size", std::to_string(size)}});
      ThreatBoard board(state);
      network.forget_board();
      while (!state.over() && state.stones() < span * span - 1) {
        const Point point = {size - 1 - random.below(span), size - 1 - random.below(span)};
        if (state.board().at(point) != Stone::kEmpty) continue;
        SCOPED_TRACE(rule + " " + state.view());
        check(state, board, network);
        if (testing::Test::HasFailure()) return;
        state.play(move_at(point));
        board.play(board.square(point));
      }
    }
  }
}

TEST(ThreatBoard, KnowsTheFivesAndFoulsOfThePlainRules) {
  for_random_positions(12, [](const State& state, ThreatBoard& board, Network&) {
    ASSERT_EQ(board.empty_squares().size(), state.empty_points().size());
    for (const Square square : board.empty_squares()) {
      const Point point = board.point(square);
      for (int colour = 0; colour < 2; ++colour) {
        ASSERT_EQ((board.threats(colour, square) & kFive) != 0,
                  state.board().wins(point, static_cast<Stone>(colour), state.rule()));
      }
      ASSERT_EQ(board.is_foul(square), state.is_foul(move_at(point))) << point_text(point);
    }
  });
}

TEST(ThreatBoard, FindsEveryFoulOfTheReferencePositions) {
  for (const auto& row : test::read_table("tests/data/gomoku/renju_forbidden.tsv")) {
    ThreatBoard board(State({{"rule", "renju"}, {"stones", join(words(row.at("moves")), ";")}}));
    std::vector<std::string> fouls;
    for (const Square square : board.empty_squares()) {
      if (board.is_foul(square)) fouls.push_back(point_text(board.point(square)));
    }
    EXPECT_EQ(fouls.empty() ? "-" : join(fouls, " "), row.at("forbidden")) << row.at("id");
  }
}

TEST(ThreatBoard, AFourLeavesAsManyWaysToFiveAsItsFlagsSay) {
  for_random_positions(12, [](const State&, ThreatBoard& board, Network&) {
    const int us = board.to_move();
    if (board.threats(us) & kFive) return;
    for (const Square square : board.empty_squares()) {
      const Threats made = board.threats(us, square);
      if (made & kMaybeFoul) continue;
      const Square block = made & kFour ? board.completion(us, square) : kNoSquare;
      board.play(square);
      const Squares fives = board.find(threats_for(us, kFive));
      board.undo();
      ASSERT_EQ(std::min(fives.size(), 2), made & kOpenFour ? 2 : made & kFour ? 1 : 0);
      ASSERT_EQ(std::count(fives.begin(), fives.end(), block), block != kNoSquare);
    }
  });
}

TEST(Tactics, EveryMoveLeftOutOfADefenceLosesToFours) {
  std::array<int, kDangers> seen{};
  for_random_positions(40, [&](const State&, ThreatBoard& board, Network& network) {
    if (((board.threats(0) | board.threats(1)) & kFive) || board.room() < 6) return;
    const Candidates candidates = find_candidates(board);
    ++seen[static_cast<int>(candidates.danger)];
    if (candidates.danger == Danger::kNone) return;
    Budget budget;
    for (const Square square : board.empty_squares()) {
      if (std::ranges::count(candidates.squares, square) || board.is_foul(square)) continue;
      board.play(square);
      ASSERT_GT(ThreatSearch(board, network, budget).by_fours(10000).plies, 0)
          << point_text(board.point(square));
      board.undo();
    }
  });
  for (const int count : seen) EXPECT_GT(count, 50);
}

TEST(ThreatSearch, AWinByFoursPlaysOutOnThePlainRules) {
  int long_wins = 0;
  for_random_positions(40, [&](State state, const ThreatBoard&, Network& network) {
    const int attacker = state.to_move();
    Budget budget;
    for (bool first = true; !state.over(); first = false) {
      ThreatBoard board(state);
      const auto win = ThreatSearch(board, network, budget).by_fours(100000);
      if (first && win.plies == 0) return;
      ASSERT_GT(win.plies, 0) << state.view();
      long_wins += first && win.plies >= 7;
      state.play(move_at(board.point(win.move)));
      board.play(win.move);
      if (state.over()) break;
      ASSERT_FALSE(board.threats(1 - attacker) & kFive);
      const Squares fives = board.find(threats_for(attacker, kFive));
      ASSERT_FALSE(fives.empty());
      state.play(move_at(board.point(fives[0])));
    }
    ASSERT_EQ(state.points(attacker), 1);
  });
  EXPECT_GT(long_wins, 20);
}

TEST(ThreatSearch, AWinByThreatsHoldsAgainstEveryReply) {
  int wins = 0;
  for_random_positions(20, [&](const State&, ThreatBoard& board, Network& network) {
    Budget budget;
    ThreatSearch search(board, network, budget);
    if (search.by_fours(10000).plies) return;
    const auto win = search.by_threats(1, 10000);
    if (win.plies == 0 || (board.threats(1 - board.to_move()) & (kFour | kFive))) return;
    ++wins;
    board.play(win.move);
    for (const Square reply : board.empty_squares()) {
      if (board.is_foul(reply)) continue;
      board.play(reply);
      ASSERT_GT(search.by_threats(1, 100000).plies, 0) << point_text(board.point(reply));
      board.undo();
    }
    board.undo();
  });
  EXPECT_GT(wins, 20);
}

TEST(Network, GivesTheSameValueAfterAnyHistoryAndInAMirror) {
  int differing = 0;
  std::optional<Network> fresh;
  for_random_positions(4, [&](const State& state, ThreatBoard& board, Network& network) {
    if (state.stones() == 0) fresh.emplace(learned(), state.rule());
    if (state.stones() % 3 == 1) return;  // Leaves updates to catch up on.
    board.play(board.empty_squares()[0]);
    const int after_a_move = network.evaluate(board);
    board.undo();

    std::vector<std::string> stones;
    for (int ago = board.stones(); ago > 0; --ago) {
      const Point point = board.point(board.move_ago(ago));
      stones.push_back(point_text({point.y, state.size() - 1 - point.x}));
    }
    const ThreatBoard turned(State({{"rule", rule_names()[static_cast<int>(state.rule())]},
                                    {"size", std::to_string(state.size())},
                                    {"stones", join(stones, ";")}}));
    fresh->forget_board();
    ASSERT_EQ(network.evaluate(board), fresh->evaluate(turned));
    differing += after_a_move != network.evaluate(board);
  });
  EXPECT_GT(differing, 100);
}

TEST(Network, RefusesWeightsOfAnotherShape) {
  EXPECT_THROW(decode_weights(std::string_view(kLearnedWeights).substr(1)), InputError);
}

TEST(Table, GrowsToItsLimitAndKeepsItsEntries) {
  Table table(9 << 20);
  Table::Entry entry{};
  for (entry.value = 0; entry.value < 1000; ++entry.value) table.store(mix(entry.value), entry);
  table.make_room(1000);
  EXPECT_EQ(table.bytes(), 2 << 20);
  for (int i = 0; i < 5; ++i) table.make_room(1000000000);
  EXPECT_EQ(table.bytes(), 8 << 20);
  for (int value = 0; value < 1000; ++value) {
    ASSERT_NE(table.find(mix(value)), nullptr);
    EXPECT_EQ(table.find(mix(value))->value, value);
  }
  EXPECT_EQ(table.find(mix(1000)), nullptr);
}

}  // namespace
}  // namespace vmakni::gomoku
