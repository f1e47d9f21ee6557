#pragma once
// Against a cycle of moves the game is a puzzle for one player, and a beam search sees long
// cascades in it. Later points count for less, by the chance that the cycle lasts until then.

#include "bot/insert/exploit.hpp"

namespace vmakni::insert {

class Beam {
 public:
  /// Looks `rounds` own moves ahead, and values a tile left on the board at `tile_value` points.
  Beam(int rounds, double tile_value);

  /// The beam is as wide as the budget allows.
  Advice best_move(const ExploitTask& task, Budget& budget);

 private:
  struct Path {
    Bitboard board;
    float points;
    float rank;                 // `points`, and what the board promises.
    std::uint32_t first_moves;  // As many own moves as fit, four bits each, the first lowest.
  };

  bool extend(const ExploitTask& task, int round, Budget& budget);
  void narrow(std::size_t width);

  KernelCalls calls_ = kernel_calls();
  int rounds_;
  double tile_value_;
  double survival_ = 1;  // The chance that the cycle has lasted until the current round.
  std::vector<Path> paths_;
  std::vector<Path> extended_;
  std::vector<std::uint32_t> seen_;  // A hash table of indexes into paths_, plus one.
};

}  // namespace vmakni::insert
