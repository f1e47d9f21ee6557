#pragma once
// The exact difference of the final stores, by null-window searches to the end of the game, as in
// "Solving Kalah" by Irving, Donkers and Uiterwijk. A line ends as soon as the seeds left cannot
// change the answer, and the table holds what is still to come, so that positions which differ only
// in their stores share an entry. Large subtrees get their move order from a shallow search.

#include "bot/kalah/endgame_database.hpp"
#include "bot/search/effort.hpp"
#include "bot/search/proof.hpp"

namespace vmakni::kalah {

class Prover {
 public:
  Prover(const State& start, int table_bits)
      : sowings_(start),
        table_(table_bits, 64),
        endgames_(start.holes(), sizeof(BoundsTable::Entry) << table_bits) {}
  void restart(const State& start);
  search::Proof solve(const State& state, search::Effort& effort);

 private:
  using BoundsTable = search::ProofTable<std::uint64_t>;
  struct Child;
  struct Children;

  int test(const Board& board, int beta);
  int test_children(const Board& board, int beta, Move& move);
  void list_children(const Board& board, Children& children) const;
  int known_lower_bound(const Child& child) const;
  int shallow_search(const Board& board, int depth, int alpha, int beta);
  int shallow_search_child(const Board& board, const Board& next, int depth, int alpha, int beta);

  Sowings sowings_;
  BoundsTable table_;
  EndgameDatabase endgames_;
  std::int64_t first_node_ = 0;  // Of this call of solve().
  search::Effort* effort_ = nullptr;
};

}  // namespace vmakni::kalah
