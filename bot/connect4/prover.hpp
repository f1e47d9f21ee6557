#pragma once
// The exact value of a Connect Four position, as Pascal Pons scores it: 0 for a draw, and otherwise
// 22 less the stones that the winner has played. It follows the design in his tutorial (null
// windows, only safe moves, moves ordered by the threats that they make), and adds Allis's rule of
// answering in the same column as a static bound, and a look in the table at every child first.

#include "bot/connect4/board.hpp"
#include "bot/search/effort.hpp"
#include "bot/search/proof.hpp"

namespace vmakni::connect4 {

class Prover {
 public:
  Prover(const State& start, int table_bits);
  void restart(const State& /*start*/) { table_.forget(); }
  search::Proof solve(const State& state, search::Effort& effort);

 private:
  struct Child;
  using Children = std::array<Child, kColumns>;

  int test(const Board& board, int beta);
  int test_root(const Board& board, int beta, Move& move);
  int list_children(const Board& board, Cells moves, Children& children) const;

  /// 32 bits of check and at least 17 of bucket hold the whole key, so no entry is ever mistaken.
  search::ProofTable<std::uint32_t> table_;
  search::Effort* effort_ = nullptr;
};

}  // namespace vmakni::connect4
