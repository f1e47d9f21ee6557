#pragma once
// The game tree as the general searches walk it. The seat at the root is MAX, and every value, the
// opponent's too, is from its side.

#include <cstdint>
#include <limits>
#include <optional>
#include <type_traits>

#include "bot/search/effort.hpp"
#include "bot/search/toolkit.hpp"

namespace vmakni::search {

/// A whole score, except above a chance node.
using Value = float;
constexpr Value kInfinity = std::numeric_limits<Value>::infinity();

/// With these, a window can be closed round one value, whole or not.
inline Value just_above(Value value) { return std::nextafter(value, kInfinity); }
inline Value just_below(Value value) { return std::nextafter(value, -kInfinity); }

/// From who is to move, never from the depth: a seat may move twice running.
enum class NodeType { kMax, kMin, kChance };

/// Means nothing if the tree has stopped().
struct Result {
  Move move;
  double value;
};

template <class State, class = void>
constexpr bool kHasChance = false;
template <class State>
constexpr bool kHasChance<State, std::void_t<decltype(&State::probability)>> = true;

template <class Toolkit>
class Tree {
 public:
  using State = typename Toolkit::State;

  /// Call before each search.
  void begin(int max_seat, Effort effort) {
    max_seat_ = max_seat;
    effort_ = effort;
    evaluations_ = 0;
  }

  /// Counts a node; false once the budget has run out.
  bool visit() { return effort_->spend(); }  // NOLINT(bugprone-unchecked-optional-access)
  bool stopped() const { return !effort_ || effort_->stopped(); }

  int max_seat() const { return max_seat_; }
  NodeType type(const State& state) const {
    if (kHasChance<State> && state.to_move() == kNature) return NodeType::kChance;
    return state.to_move() == max_seat_ ? NodeType::kMax : NodeType::kMin;
  }

  static bool is_leaf(const State& state, int depth) { return depth == 0 || state.over(); }
  static auto moves(const State& state) { return Toolkit::moves(state); }
  static State child(State state, Move move) {
    state.play(move);
    return state;
  }
  static double probability([[maybe_unused]] const State& state, [[maybe_unused]] Move outcome) {
    if constexpr (kHasChance<State>) return state.probability(outcome);
    return 0;
  }

  /// The mean of `value_of` over the children of a chance node.
  template <class ValueOf>
  static double mean(const State& state, [[maybe_unused]] ValueOf value_of) {
    double sum = 0;
    if constexpr (kHasChance<State>) {
      for (const Move move : moves(state)) {
        sum += probability(state, move) * value_of(child(state, move));
      }
    }
    return sum;
  }

  Value evaluate(const Evaluator<State>& evaluator, const State& state, int depth) {
    ++evaluations_;
    if (!state.over()) note_guess();
    const int score = evaluator.score(state, depth);
    return static_cast<Value>(max_seat_ == 0 ? score : -score);
  }

  std::int64_t evaluations() const { return evaluations_; }
  /// Rises whenever a value rests on an unfinished game. A search that leaves it alone is a proof.
  std::int64_t guesses() const { return guesses_; }
  void note_guess() { ++guesses_; }

 private:
  std::optional<Effort> effort_;
  int max_seat_ = 0;
  std::int64_t evaluations_ = 0;
  std::int64_t guesses_ = 0;
};

}  // namespace vmakni::search
