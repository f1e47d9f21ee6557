#pragma once
// The choice of a move by the odds search. Most moves that lose nothing have the same value, so
// each is put to two tests: does it hold the value that the position seems to have, and does it
// gain more? The best move has the highest sum of the two chances.

#include "bot/insert/children.hpp"
#include "bot/insert/odds_search.hpp"

namespace vmakni::insert {

class SelectiveRoot {
 public:
  /// What it works with; all of it must outlive this.
  struct Means {
    const KernelCalls& calls;
    const std::vector<Tile>& tiles;
    OddsSearch& search;
    FullSearch& ending;
    Budget& budget;
  };

  /// `lead` is the mover's, in the points won so far.
  SelectiveRoot(const Means& means, const Node& node, int lead);

  /// Brings every test up to its share of `effort`. False if the budget ran out first.
  bool deepen(int effort);
  int value() const { return value_; }
  /// The best move, and the likeliest answers as far as the table remembers them.
  std::vector<Move> line() const;

 private:
  /// Each is the number of points by which a move must exceed the value.
  enum Goal { kHold, kGain };

  struct Test {
    int odds = 0;
    int effort = 0;
    double chance = 0;
  };
  struct Line {
    std::vector<Move> moves;
    int value = 0;
  };

  Test run(Lane lane, Goal goal, int effort) const;
  void restart_tests();
  bool run_neediest_test(int effort);
  void revise_value();
  double merit(Lane lane) const;
  Lane best_lane() const;
  int best_odds(Goal goal) const;
  Line follow(int beta) const;

  Means means_;
  Node node_;
  int lead_;
  LaneSet moves_;
  Children children_;
  int value_ = 0;
  std::array<std::array<Test, 2>, kMoves> tests_;  // By lane and goal.
  Lane chosen_ = 0;
  std::vector<Move> line_;  // Noted while it is fresh: a long search overwrites the table.
  bool restarted_ = false;  // The tests know less than those that chose `chosen_`.
};

}  // namespace vmakni::insert
