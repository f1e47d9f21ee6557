#pragma once
// The search against a mix of simple models: the opponent's moves are chance nodes, as in Donkers's
// probabilistic opponent-model search. A round is an own move and the answer to it. Each node
// deepens round by round, and keeps fewer of its moves each time.

#include "bot/insert/exploit.hpp"

namespace vmakni::insert {

class Expectimax {
 public:
  /// A tile left on the board is valued at `tile_value` points.
  explicit Expectimax(double tile_value);

  Advice best_move(const ExploitTask& task, Budget& budget);

 private:
  struct Option {
    Lane lane;
    double value;
  };
  struct Options {
    std::array<Option, kMoves> best_first{};
    int size = 0;
  };
  struct CacheEntry {
    std::uint64_t key;
    float value;
    std::uint16_t ply;
    std::uint16_t rounds;
  };

  static Options to_options(LaneSet moves);
  template <class Value>
  bool rank(Options& options, int keep, Value value_of);
  PerMove chances(Prediction& prediction, const Bitboard& board) const;
  // Values are for us, and are nonsense once the budget has run out.
  double own_turn(const Node& node, int rounds);
  double opponents_turn(const Node& node, int rounds);

  KernelCalls calls_ = kernel_calls();
  double tile_value_;
  std::vector<CacheEntry> cache_;  // Of opponents_turn(), for one forecast.
  const ExploitTask* task_ = nullptr;
  Budget* budget_ = nullptr;
};

}  // namespace vmakni::insert
