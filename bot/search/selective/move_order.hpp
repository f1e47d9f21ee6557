#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "protocol/games/state.hpp"

namespace vmakni::search {

/// How well quiet moves have done: on their own, and after each of the last two moves played.
class QuietHistory {
 public:
  static constexpr int kLimit = 8192;  // Of each of the three parts.

  /// `last` and `before_last` are kinds of move, or `kinds` where there was none.
  struct Context {
    int seat;
    int last;
    int before_last;
  };

  explicit QuietHistory(int kinds) : kinds_(kinds), scores_(2 * kMoves + (kinds + 1) * kinds) {}

  int score(const Context& context, Move move, int kind) const {
    int sum = 0;
    for (const int place : places(context, move, kind)) sum += scores_[place];
    return sum;
  }

  /// A score moves a share of the way to its limit, so old results fade.
  void reward(const Context& context, Move move, int kind, int bonus) {
    assert(kind >= 0 && kind < kinds_ && std::abs(bonus) <= kLimit);
    for (const int place : places(context, move, kind)) {
      scores_[place] += bonus - scores_[place] * std::abs(bonus) / kLimit;
    }
  }

 private:
  static constexpr int kMoves = 1 << 12;

  std::array<int, 3> places(const Context& context, Move move, int kind) const {
    return {context.seat * kMoves + move % kMoves, 2 * kMoves + context.last * kinds_ + kind,
            2 * kMoves + context.before_last * kinds_ + kind};
  }

  int kinds_;
  std::vector<std::int16_t> scores_;
};

/// Hands out moves from the highest rank down. It sorts as it goes: most nodes need only the first.
template <class Moves>
class MovePicker {
 public:
  template <class RankOf>
  MovePicker(const Moves& moves, RankOf rank_of) {
    for (const Move move : moves) ranked_[size_++] = std::int64_t{rank_of(move)} * kShift + move;
  }

  bool empty() const { return size_ == 0; }

  Move take() {
    assert(!empty());
    std::int64_t* best = std::max_element(ranked_, ranked_ + size_);
    const auto move = static_cast<Move>(*best);
    *best = ranked_[--size_];
    return move;
  }

 private:
  static constexpr int kShift = 1 << 16;

  std::int64_t ranked_[sizeof(Moves) / sizeof(Move)];
  int size_ = 0;
};

}  // namespace vmakni::search
