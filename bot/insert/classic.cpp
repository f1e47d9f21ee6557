#include "bot/insert/classic.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "bot/driver/state_player.hpp"

namespace vmakni::insert {
namespace {

/// Points along a line of play: [0] for the player at the root, [1] for the opponent.
using LinePoints = std::array<int, 2>;

class FullTree {
 public:
  FullTree(const State& root, const ClassicTree& shape, Budget& budget)
      : tiles_(root.deal().substr(root.played(), shape.depth)),
        opponent_move_(shape.opponent_move),
        budget_(budget) {}

  /// The points of `move`, played `level` moves below the root, and of the line that follows it.
  LinePoints after(Board board, Move move, std::size_t level) {
    const int gained = insert_tile(board, move, tiles_[level]);
    LinePoints points = budget_.spend() ? best_line(board, level + 1) : LinePoints{};
    points[level % 2] += gained;
    return points;
  }

 private:
  /// Not minimax: each mover looks at its own points only, and of equal moves takes the lowest.
  LinePoints best_line(const Board& board, std::size_t level) {
    if (level == tiles_.size()) return {};
    const std::size_t mover = level % 2;
    if (mover == 1 && opponent_move_ != kNoMove) return after(board, opponent_move_, level);

    LinePoints best = after(board, 1, level);
    for (Move move = 2; move <= kMoves; ++move) {
      const LinePoints points = after(board, move, level);
      if (points[mover] > best[mover]) best = points;
    }
    return best;
  }

  std::string tiles_;  // One for each level.
  Move opponent_move_;
  Budget& budget_;
};

class ClassicPlayer : public StatePlayer<State> {
 public:
  explicit ClassicPlayer(const Settings& settings)
      : usual_{settings.integer("depth"), settings.real("k")},
        deep_{settings.integer("deep"), usual_.k, static_cast<Move>(settings.integer("pattern"))},
        streak_needed_(settings.integer("streak")) {}

 private:
  void on_start() override { streak_ = 0; }

  void on_move(Move move) override {
    if (state().to_move() != seat()) streak_ = move == deep_.opponent_move ? streak_ + 1 : 0;
  }

  int moves_left() const override { return (state().tiles_left() + 1) / 2; }

  Decision think(Budget& budget) override {
    const bool switched = streak_needed_ > 0 && streak_ >= streak_needed_;
    ClassicTree tree = switched ? deep_ : usual_;
    tree.depth = std::clamp(budget.depth_limit(tree.depth), 1, state().tiles_left());
    std::vector<Move> candidates = classic_candidates(state(), tree, budget);
    if (candidates.empty()) {
      // Half a tree favours the low moves, so look at all of them one move deep instead.
      Budget unlimited;
      tree.depth = 1;
      candidates = classic_candidates(state(), tree, unlimited);
    }

    Decision decision = decision_for(draw_lots(state().board(), candidates, random()));
    decision.depth = tree.depth;
    if (switched) decision.text = "expects " + state().move_text(deep_.opponent_move);
    return decision;
  }

  ClassicTree usual_;
  ClassicTree deep_;
  int streak_needed_;
  int streak_ = 0;  // How many of the opponent's last moves were the pattern.
};

}  // namespace

std::vector<Move> classic_candidates(const State& state, const ClassicTree& tree, Budget& budget) {
  constexpr double kRounding = 1e-9;  // With k = 0.1, equal values differ in their last bit.
  FullTree full_tree(state, tree, budget);
  std::vector<Move> candidates;
  double best = -HUGE_VAL;
  for (const Move move : state.legal_moves()) {
    const LinePoints points = full_tree.after(state.board(), move, 0);
    if (budget.exhausted()) return {};
    const double value = points[0] - tree.k * points[1];
    if (value > best + kRounding) {
      best = value;
      candidates.clear();
    }
    if (value >= best - kRounding) candidates.push_back(move);
  }
  return candidates;
}

Move draw_lots(const Board& board, const std::vector<Move>& candidates, Random& random) {
  std::vector<Move> lots;
  for (const Move move : candidates) lots.insert(lots.end(), fills(board, move) ? 2 : 1, move);
  return lots[random.below(lots.size())];
}

PlayerType classic_player() {
  return {"classic", "the second-place bot of 2006: a small full tree and one pattern",
          with_time_settings({
              Setting::real("k", 0.5, 0, 1000, "weight of the opponent's points"),
              Setting::integer("depth", 3, 1, 7, "moves in the tree"),
              Setting::integer("streak", 5, 0, kMaxTiles, "repeats before the switch; 0 is never"),
              Setting::integer("pattern", 6, 1, kMoves, "the move that the switch watches for"),
              Setting::integer("deep", 7, 1, 13, "moves in the tree after the switch"),
          }),
          [](const Settings& settings) { return std::make_unique<ClassicPlayer>(settings); }};
}

}  // namespace vmakni::insert
