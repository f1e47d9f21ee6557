#include "bot/kalah/endgame_database.hpp"

#include <algorithm>
#include <cassert>

namespace vmakni::kalah {

void EndgameDatabase::restart(int holes) {
  assert(holes >= 1 && holes <= kMaxHoles);
  holes_ = holes;
  std::fill(layouts_[0].begin() + 1, layouts_[0].end(), 1);
  for (int row = 1; row <= 2 * holes; ++row) {
    for (int seeds = 1; seeds <= kMostSeeds + 1; ++seeds) {
      layouts_[row][seeds] = layouts_[row][seeds - 1] + layouts_[row - 1][seeds];
    }
  }
  levels_.clear();
  set_next_level_cost();
}

void EndgameDatabase::set_next_level_cost() {
  constexpr int kNodesPerPosition = 2;
  const std::size_t seeds = levels_.size();
  const bool fits = seeds <= kMostSeeds && layouts_[2 * holes_][seeds + 1] <= most_bytes_;
  next_level_cost_ =
      fits ? static_cast<std::int64_t>(layouts_[2 * holes_][seeds + 1] * kNodesPerPosition)
           : search::Effort::kEndless;
}

void EndgameDatabase::grow() {
  levels_.emplace_back(layouts_[2 * holes_ - 1][levels_.size() + 1], kUnsolved);
  set_next_level_cost();
}

int EndgameDatabase::final_lead(const Board& board, search::Effort& effort) {
  if (board.over()) return board.final_lead();
  assert(covers(board));
  std::int8_t& to_come = levels_[board.seeds_left()][index(board)];
  if (to_come != kUnsolved) return board.lead + to_come;
  if (!effort.spend()) return 0;

  int best = board.lead - board.seeds_left();
  for (int hole = 0; hole < holes_; ++hole) {
    if (!board.own[hole]) continue;
    Board next = board;
    next.play(hole);
    best = std::max(best, (next.to_move == board.to_move ? 1 : -1) * final_lead(next, effort));
  }
  if (!effort.stopped()) to_come = static_cast<std::int8_t>(best - board.lead);
  return best;
}

}  // namespace vmakni::kalah
