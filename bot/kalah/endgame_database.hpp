#pragma once
// An endgame database that is filled as it is read: one byte for each way to lay out a few seeds.
// Nine tenths of a proof's nodes would otherwise be such positions. It takes in one more seed each
// time the proof has done enough work to pay for that, so a quick proof never waits for it.

#include <array>

#include "bot/kalah/board.hpp"
#include "bot/search/effort.hpp"

namespace vmakni::kalah {

class EndgameDatabase {
 public:
  static constexpr std::int8_t kUnsolved = INT8_MIN;

  EndgameDatabase(int holes, std::size_t most_bytes) : most_bytes_(most_bytes) { restart(holes); }
  /// Forgets everything.
  void restart(int holes);

  void grow_if_worthwhile(std::int64_t nodes_spent) {
    if (nodes_spent >= next_level_cost_) grow();
  }

  bool covers(const Board& board) const {
    return board.seeds_left() < static_cast<int>(levels_.size());
  }

  /// Where the lead still to come is kept, for a position that it covers.
  const std::int8_t* slot(const Board& board) const {
    return &levels_[board.seeds_left()][index(board)];
  }

  /// Of a position that it covers. Means nothing if the effort runs out.
  int final_lead(const Board& board, search::Effort& effort);

 private:
  static constexpr int kMostSeeds = 40;

  void grow();
  void set_next_level_cost();

  /// The position's rank among those with as many seeds, in the combinatorial number system.
  std::size_t index(const Board& board) const {
    std::size_t rank = 0;
    int seeds = 0;
    for (int hole = 0; hole < holes_; ++hole) rank += layouts_[hole + 1][seeds += board.own[hole]];
    for (int hole = 0; hole + 1 < holes_; ++hole)
      rank += layouts_[holes_ + hole + 1][seeds += board.other[hole]];
    return rank;
  }

  /// By holes and seeds: the ways to lay out fewer than that many seeds in that many holes.
  std::array<std::array<std::uint64_t, kMostSeeds + 2>, 2 * kMaxHoles + 1> layouts_{};
  std::vector<std::vector<std::int8_t>> levels_;  // By seeds.
  std::size_t most_bytes_;
  std::int64_t next_level_cost_ = 0;  // In nodes, of the next level.
  int holes_ = 0;
};

}  // namespace vmakni::kalah
