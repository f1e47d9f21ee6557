#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "protocol/games/state.hpp"

namespace vmakni::search {

/// Schaeffer's history heuristic: a move that was best elsewhere in the tree is tried early.
class History {
 public:
  void credit(int seat, Move move, int depth) { credits_[slot(seat, move)] += depth * depth; }

  /// Brings the most promising of the moves to the front: `favourite`, if it is there.
  void promote_best(int seat, Move favourite, Move* first, Move* last) const {
    const auto promise = [&](Move move) {
      return move == favourite ? INT64_MAX : credits_[slot(seat, move)];
    };
    Move* best =
        std::max_element(first, last, [&](Move a, Move b) { return promise(a) < promise(b); });
    std::rotate(first, best, best + 1);
  }

 private:
  static constexpr int kSlots = 1 << 12;  // Larger moves share slots, which only blurs the order.

  static int slot(int seat, Move move) { return seat * kSlots + move % kSlots; }

  std::vector<std::int64_t> credits_ = std::vector<std::int64_t>(2 * kSlots);
};

}  // namespace vmakni::search
