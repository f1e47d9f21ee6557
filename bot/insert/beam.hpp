#pragma once
// Against a cycle of moves the game is a puzzle for one player, and a beam search sees long
// cascades in it. Later points count for less, by the chance that the cycle lasts until then.

#include <optional>

#include "bot/insert/exploit.hpp"

namespace vmakni::insert {

class Beam {
 public:
  /// Looks `rounds` own moves ahead, and values a tile left on the board at `tile_value` points.
  Beam(int rounds, double tile_value);

  /// The beam is as wide as the budget allows.
  Advice best_move(const ExploitTask& task, Budget& budget);
  /// For a new game.
  void forget() { plan_ = {}; }

 private:
  struct Path {
    std::uint64_t first_moves;  // As many own moves as fit, four bits each, the first lowest.
    Bitboard board;
    int margin;    // Won since the root.
    float points;  // The same, less the risk.
    float rank;    // `points`, and what the board promises.
  };

  /// The rest of the last search's best path. It is kept in the beam whatever its rank, since a
  /// long cascade shows its worth only at its end, and might not be found again.
  struct Plan {
    std::uint64_t moves = 0;
    int rounds = 0;
    int ply = 0;
  };

  bool extend(const ExploitTask& task, int round, std::size_t width, Budget& budget);
  bool is_affordable(const ExploitTask& task, const Path& path, const Children& children, Lane lane,
                     int ply) const;
  void keep_best(std::size_t width);
  void narrow(std::size_t width);

  KernelCalls calls_ = kernel_calls();
  int rounds_;
  float tile_value_;
  double survival_ = 1;  // The chance that the cycle has lasted until the current round.
  Plan plan_;
  std::optional<Path> planned_;  // How far the plan has been followed; the last of paths_.
  std::vector<Path> paths_;
  std::vector<Path> extended_;
  float least_rank_ = 0;             // That may still join extended_.
  std::vector<std::uint32_t> seen_;  // A hash table of indexes into paths_, plus one.
};

}  // namespace vmakni::insert
