#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "protocol/games/state.hpp"

namespace vmakni::search {

/// Schaeffer's history heuristic: a move that was best elsewhere in the tree is tried early.
class History {
 public:
  void reward(int seat, Move move, int depth) { scores_[slot(seat, move)] += depth * depth; }

  /// Brings the most promising of the moves to the front: `hash_move`, if it is there.
  void promote_best(int seat, Move hash_move, Move* first, Move* last) const {
    const auto priority = [&](Move move) {
      return move == hash_move ? INT64_MAX : scores_[slot(seat, move)];
    };
    Move* best =
        std::max_element(first, last, [&](Move a, Move b) { return priority(a) < priority(b); });
    std::rotate(first, best, best + 1);
  }

 private:
  static constexpr int kSlots = 1 << 12;  // Larger moves share slots, which only blurs the order.

  static int slot(int seat, Move move) { return seat * kSlots + move % kSlots; }

  std::vector<std::int64_t> scores_ = std::vector<std::int64_t>(2 * kSlots);
};

}  // namespace vmakni::search
